/* Feeds a table from another host, passes commands on to it, and finds its way back to the same
 * table and seat when the link drops. Its argument is the host's address, perhaps followed by the
 * command that finds the table. */
#include "exchange.h"
#include "kit/base/json.h"
#include "kit/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_RETRY_MS = 100,
    LAST_RETRY_MS = 2000,
    POLL_MS = 1000,
    PLAYER_PATIENCE_MS = 120000, /* after which a script that holds a seat gives the host up */
};

typedef struct remote {
    const parlor_host *host;
    address address;
    char title[300];
    const char *opening; /* the user's own, until it has found a table; or NULL */
    char table[PARLOR_NAME];
    char token[PARLOR_NAME];
    char sleeping_token[PARLOR_NAME]; /* of a game that the host has put to sleep, or "" */
    bool dozing;    /* that game is still at our table, and the next command wakes it */
    json_t *tables; /* the list that was shown last */

    host_link *link;
    bool greeted;     /* on this link */
    bool has_greeted; /* on any */
    bool serves;      /* the host is `parlor serve` */
    bool wants_pongs; /* the host has not refused them on this link */
    bool finished;    /* no link will come back */
    uint64_t lost_at; /* 0 while the link is up */
    uint64_t retry_ms;
    struct exchanges unsent;
    struct exchanges sent;

    handles handles;
    uv_timer_t retry;
    uv_timer_t poll;
} remote;

static void send_command(remote *r, purpose why, parlor_request *request, const char *command) {
    struct exchanges one = STAILQ_HEAD_INITIALIZER(one);
    exchanges_add(&one, why, request, command);
    exchanges_send(&one, &r->sent, r->link);
}

static void send_name(remote *r) {
    char command[PARLOR_NAME + 8];
    PRINT(command, "name %s", r->host->setting(r->host, "name"));
    send_command(r, FOR_NAMING, NULL, command);
}

static void feed_json(remote *r, json_t *event) {
    buffer text = {0};
    parlor_error unused;
    json_add_line(&text, event, 0);
    r->host->feed(r->host, buffer_text(&text), text.length, true, &unused);
    buffer_free(&text);
}

static void hang_up(remote *r) {
    if (r->link)
        link_drop(r->link);
    r->link = NULL;
    r->greeted = false;
    uv_timer_stop(&r->poll);
    exchanges_fail(&r->sent, r->host, "the link dropped before the host answered");
}

static void finish(remote *r, const char *trouble) {
    hang_up(r);
    exchanges_fail(&r->unsent, r->host, "the host has gone");
    r->finished = true;
    r->host->finish(r->host, trouble);
}

static void dial(uv_timer_t *timer);

static void retry_later(remote *r, const char *note) {
    hang_up(r);
    if (!r->lost_at) {
        r->lost_at = uv_now(r->host->loop);
        r->host->set_note(r->host, note);
    }
    uv_timer_start(&r->retry, dial, r->retry_ms, 0);
    r->retry_ms = MIN(r->retry_ms * 2, LAST_RETRY_MS);
}

static void on_lost(void *user, const char *cause) {
    remote *r = user;
    const parlor_host *host = r->host;
    parlor_error error;
    r->link = NULL;
    bool weary = *r->token && !host->lingers && r->lost_at &&
                 uv_now(host->loop) - r->lost_at > PLAYER_PATIENCE_MS;
    if (!r->has_greeted || weary) {
        set_error(&error,
                  "cannot connect to %s: %s; is parlor running there, with serve or --listen?",
                  r->title, cause);
        finish(r, error.message);
        return;
    }
    set_error(&error, "lost the link to %s (%s); reconnecting", r->title, cause);
    if (!host->lingers && !r->lost_at)
        host->warn(host, error.message);
    retry_later(r, "Connection lost; reconnecting");
}

/* This also keeps the host from closing the link as idle. */
static void poll_tables(uv_timer_t *timer) {
    remote *r = timer->data;
    if ((!*r->table || r->dozing) && STAILQ_EMPTY(&r->sent))
        send_command(r, FOR_POLLING, NULL, "list");
}

static void fail_with_answer(remote *r, const json_t *event) {
    parlor_error error;
    set_error(&error, "%s says: %.200s", r->title, json_text_at(event, "message"));
    finish(r, error.message);
}

/* A host speaks first, and that tells what it is. Returns whether the greeting is worth showing. */
static bool on_greeting(remote *r, const json_t *event) {
    r->greeted = r->has_greeted = true;
    r->serves = str_equal(json_text_at(event, "event"), "tables");
    r->lost_at = 0;
    r->retry_ms = FIRST_RETRY_MS;
    r->host->set_note(r->host, "");
    if (!r->serves && r->opening && strncmp(r->opening, "watch ", 6) != 0) {
        parlor_error error;
        set_error(&error, "%s is a local game, which can only be watched; use parlor watch",
                  r->title);
        finish(r, error.message);
        return false;
    }
    char again[2 * PARLOR_NAME];
    PRINT(again, *r->token ? "rejoin %s" : "watch %s", *r->token ? r->token : r->table);
    const char *opening = r->opening ? r->opening : r->serves && *r->table ? again : NULL;
    r->wants_pongs = r->serves;
    if (r->serves) {
        send_command(r, FOR_PROMISING, NULL, "pong");
        send_name(r);
        uv_timer_start(&r->poll, poll_tables, POLL_MS, POLL_MS);
    }
    if (opening && (r->serves || !choice_has(json_text_at(event, "table"), opening + 6)))
        send_command(r, FOR_OPENING, NULL, opening);
    exchanges_send(&r->unsent, &r->sent, r->link);
    return !opening || !r->serves;
}

static void on_table_gone(remote *r, const json_t *event) {
    if (r->opening || !r->host->lingers) {
        fail_with_answer(r, event);
        return;
    }
    static const char text[] = "The table closed while the link was down.";
    feed_json(r, json_pack("{ss ss ss}", "event", "closed", "left", r->table, "message", text));
    r->table[0] = r->token[0] = '\0';
}

static bool awaits_player(const json_t *event) {
    const json_t *seats = json_object_get(event, "seats");
    for (size_t i = 0; i < json_array_size(seats); i++)
        if (str_equal(json_text_at(json_array_get(seats, i), "presence"), "vacant"))
            return true;
    return false;
}

/* What is kept here is sent back as part of a command, so it must be one harmless word. */
static void keep_word(char word[PARLOR_NAME], const char *text) {
    static const char allowed[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    print_into(word, PARLOR_NAME, "%.*s", (int)strspn(text, allowed), text);
}

static void keep_track(remote *r, const json_t *event) {
    const char *name = json_text_at(event, "event");
    if (json_object_get(event, "left")) {
        r->table[0] = r->token[0] = '\0';
        json_object_clear(r->tables);
    } else if (choice_has("seat|seats|start|state", name)) {
        keep_word(r->table, json_text_at(event, "table"));
        r->opening = NULL;
    } else {
        return;
    }
    if (str_equal(name, "seat")) {
        keep_word(r->token, json_text_at(event, "token"));
        r->dozing = false;
        if (str_equal(r->token, r->sleeping_token))
            r->sleeping_token[0] = '\0';
    }
    char note[sizeof r->title + PARLOR_NAME + 64] = "";
    if (awaits_player(event))
        PRINT(note, "To take the free seat: parlor join %s %s", r->title, r->table);
    if (!str_equal(note, r->host->table->note))
        r->host->set_note(r->host, note);
}

/* A person is shown the list of tables, and may continue the game. A script is told without `left`,
 * so it keeps its seat here and can simply move on. Returns whether the line is for the table. */
static bool on_sleep(remote *r, json_t *closed) {
    PRINT(r->sleeping_token, "%s", r->token);
    r->dozing = !r->host->lingers;
    if (r->dozing) {
        json_object_del(closed, "left");
        feed_json(r, json_incref(closed));
    } else {
        keep_track(r, closed);
    }
    return !r->dozing;
}

static bool list_has_changed(remote *r, json_t *event) {
    bool changed = !json_equal(event, r->tables);
    json_decref(r->tables);
    r->tables = json_deep_copy(event);
    return changed;
}

/* Returns whether the line is for the table as well. */
static bool on_event(remote *r, json_t *event) {
    const char *name = json_text_at(event, "event");
    purpose answering = STAILQ_EMPTY(&r->sent) ? FOR_CLIENT : STAILQ_FIRST(&r->sent)->purpose;
    bool refused = str_equal(name, "error");
    if (str_equal(name, "bye") && (r->host->lingers || *r->token)) {
        retry_later(r, "The host has left; waiting for it to return");
    } else if (str_equal(name, "bye")) {
        finish(r, NULL);
    } else if (refused && !r->greeted && r->lost_at) {
        retry_later(r, "");
    } else if (refused && !r->greeted) {
        fail_with_answer(r, event);
    } else if (refused && answering == FOR_PROMISING) {
        r->wants_pongs = false;
    } else if (r->greeted && str_equal(name, "ping")) {
        if (r->wants_pongs && answering != FOR_PROMISING)
            link_send(r->link, "pong");
    } else if (refused && answering == FOR_OPENING) {
        on_table_gone(r, event);
    } else if (str_equal(name, "pong")) {
        exchanges_settle(&r->sent, r->host, NULL);
    } else if (*r->token && str_equal(name, "closed") &&
               json_is_true(json_object_get(event, "asleep"))) {
        return on_sleep(r, event);
    } else if (r->greeted || on_greeting(r, event)) {
        keep_track(r, event);
        if (str_equal(name, "tables"))
            return (list_has_changed(r, event) && !r->dozing) || answering != FOR_POLLING;
        return answering != FOR_NAMING || !str_equal(name, "ok");
    }
    return false;
}

static void on_received(void *user, const line *next) {
    remote *r = user;
    json_t *event =
        next->length > PARLOR_MAX_LINE ? NULL : json_loadb(next->text, next->length, 0, NULL);
    parlor_error error;
    if ((!*json_text_at(event, "event") || on_event(r, event)) &&
        r->host->feed(r->host, next->text, next->length, true, &error) < 0) {
        set_error(&error, "%s:%" PRIu64 ": %s", r->title, next->number, error.message);
        finish(r, error.message);
    } else if (str_equal(json_text_at(event, "event"), "closed") && !r->host->lingers &&
               !r->dozing) {
        finish(r, NULL);
    }
    json_decref(event);
}

static void dial(uv_timer_t *timer) {
    static const link_callbacks callbacks = {on_received, on_lost};
    remote *r = timer->data;
    r->link = link_dial(r->host->loop, &r->address, &callbacks, r);
}

/* A script's command waits for the link to come back; a key that was pressed meanwhile does not. */
static void relay(void *instance, parlor_request *request, const char *command) {
    remote *r = instance;
    char wake[2 * PARLOR_NAME];
    PRINT(wake, "rejoin %s", r->sleeping_token);
    if (*r->sleeping_token && choice_has("continue", command))
        command = wake; /* the host would know `continue` only on the link that it slept on */
    else if (r->dozing && r->greeted)
        send_command(r, FOR_OPENING, NULL, wake);
    if (r->greeted) {
        if (r->serves && (strncmp(command, "new", 3) == 0 || strncmp(command, "join", 4) == 0))
            send_name(r);
        send_command(r, FOR_CLIENT, request, command);
    } else if (request) {
        exchanges_add(&r->unsent, FOR_CLIENT, request, command);
        if (r->finished)
            exchanges_fail(&r->unsent, r->host, "the host has gone");
    } else {
        feed_json(r, json_error_reply("unavailable", "the link to the host is down"));
    }
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    remote *r = *instance = mem_alloc(1, sizeof *r);
    *r = (remote){.host = host,
                  .address = {"localhost", "2048"},
                  .retry_ms = FIRST_RETRY_MS,
                  .handles = {.loop = host->loop}};
    STAILQ_INIT(&r->unsent);
    STAILQ_INIT(&r->sent);
    handles_timer(&r->handles, &r->retry, r);
    handles_timer(&r->handles, &r->poll, r);
    const char *space = strchr(host->argument, ' ');
    r->opening = space ? space + 1 : NULL;
    PRINT(r->title, "%.*s", (int)strcspn(host->argument, " "), host->argument);
    if (strpbrk(host->argument, "\r\n"))
        return INVALID(error, "a host or a table cannot have a line break in its name");
    if (address_parse(r->title, &r->address, error) < 0)
        return PARLOR_EINVAL;
    PRINT(r->title, strchr(r->address.host, ':') ? "[%s]:%s" : "%s:%s", r->address.host,
          r->address.port);
    uv_timer_start(&r->retry, dial, 0, 0);
    return 0;
}

static void on_closed(void *instance) {
    remote *r = instance;
    const parlor_host *host = r->host;
    json_decref(r->tables);
    free(r);
    host->stopped(host);
}

static void stop(void *instance) {
    remote *r = instance;
    hang_up(r);
    exchanges_fail(&r->unsent, r->host, "the host has gone");
    handles_close(&r->handles, on_closed, r);
}

static const parlor_service service = {.start = start, .stop = stop, .relay = relay};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "remote", .version = PARLOR_VERSION,
              .summary = "the source behind parlor watch and parlor join", .service = &service);
