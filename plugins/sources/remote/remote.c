/* Feeds a table from another host, passes commands on to it, and finds its way back to the same
 * table and seat when the link drops. Its argument is the host's address, perhaps followed by the
 * command that finds the table. */
#include "remote.h"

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

void remote_send(remote *r, purpose why, parlor_request *request, const char *command) {
    struct exchanges one = STAILQ_HEAD_INITIALIZER(one);
    exchanges_add(&one, why, request, command);
    exchanges_send(&one, &r->sent, r->link);
}

static void send_name(remote *r) {
    char command[PARLOR_NAME + 8];
    PRINT(command, "name %s", r->host->setting(r->host, "name"));
    remote_send(r, FOR_NAMING, NULL, command);
}

void remote_feed(remote *r, json_t *event) {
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

void remote_finish(remote *r, const char *trouble) {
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
        remote_finish(r, error.message);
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
        remote_send(r, FOR_POLLING, NULL, "list");
}

void remote_fail(remote *r, const json_t *event) {
    parlor_error error;
    set_error(&error, "%s says: %.200s", r->title, json_text_at(event, "message"));
    remote_finish(r, error.message);
}

/* A host speaks first, and that tells what it is. Returns whether the greeting is worth showing. */
static bool on_greeting(remote *r, const json_t *event) {
    r->greeted = r->has_greeted = true;
    r->serves = str_equal(json_text_at(event, "event"), "tables");
    r->lost_at = 0;
    r->retry_ms = FIRST_RETRY_MS;
    r->host->set_note(r->host, "");
    if (r->has_refused)
        remote_feed(r, json_pack("{ss ss}", "event", "ok", "message", "The link is back."));
    r->has_refused = false;
    if (!r->serves && r->opening && !is_command(r->opening, "watch")) {
        parlor_error error;
        set_error(&error, "%s is a local game, which can only be watched; use parlor watch",
                  r->title);
        remote_finish(r, error.message);
        return false;
    }
    char again[2 * PARLOR_NAME];
    PRINT(again, *r->token ? "rejoin %s" : "watch %s", *r->token ? r->token : r->table);
    const char *opening = r->opening ? r->opening : r->serves && *r->table ? again : NULL;
    r->wants_pongs = r->serves;
    if (r->serves) {
        remote_send(r, FOR_PROMISING, NULL, "pong");
        send_name(r);
        uv_timer_start(&r->poll, poll_tables, POLL_MS, POLL_MS);
    }
    if (r->opening && r->serves)
        opening_begin(r);
    else if (opening && (r->serves || !choice_has(json_text_at(event, "table"), opening + 6)))
        remote_send(r, FOR_OPENING, NULL, opening);
    exchanges_send(&r->unsent, &r->sent, r->link);
    return !opening || !r->serves;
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
    if (str_equal(name, "tables")) {
        json_decref(r->known);
        r->known = json_incref(event);
    }
    if (str_equal(name, "bye") && (r->host->lingers || *r->token)) {
        retry_later(r, "The host has left; waiting for it to return");
    } else if (str_equal(name, "bye")) {
        remote_finish(r, NULL);
    } else if (refused && !r->greeted && r->lost_at) {
        retry_later(r, "");
    } else if (refused && !r->greeted) {
        remote_fail(r, event);
    } else if (refused && answering == FOR_PROMISING) {
        r->wants_pongs = false;
    } else if (r->greeted && str_equal(name, "ping")) {
        if (r->wants_pongs && answering != FOR_PROMISING)
            link_send(r->link, "pong");
    } else if (answering == FOR_BEST && choice_has("best|error", name)) {
        if (!refused)
            place_show_best(r, MAX(json_number_at(event, "best"), 0));
    } else if (refused && answering == FOR_RETURNING) {
        opening_seat_gone(r, event);
    } else if (refused && answering == FOR_OPENING) {
        opening_table_gone(r, event);
    } else if (str_equal(name, "pong")) {
        exchanges_settle(&r->sent, r->host, NULL);
    } else if (*r->token && str_equal(name, "closed") &&
               json_is_true(json_object_get(event, "asleep"))) {
        return place_sleep(r, event);
    } else if (r->greeted || on_greeting(r, event)) {
        opening_follow_player(r, event);
        place_track(r, event);
        if (*r->token)
            place_follow_game(r, event);
        if (str_equal(name, "tables"))
            return (list_has_changed(r, event) && !r->dozing) || answering != FOR_POLLING;
        return answering != FOR_NAMING ||
               (!str_equal(name, "ok") &&
                !str_equal(json_text_at(event, "code"), "unknown-command"));
    }
    return false;
}

static void on_received(void *user, const line *next) {
    remote *r = user;
    json_t *event =
        next->length > PARLOR_MAX_LINE ? NULL : json_loadb(next->text, next->length, 0, NULL);
    parlor_error error;
    if (choice_has("seats|start|state", json_text_at(event, "event")) &&
        opening_check_game(r, json_text_at(event, "game"), &error) < 0) {
        remote_finish(r, error.message);
    } else if ((!*json_text_at(event, "event") || on_event(r, event)) &&
               r->host->feed(r->host, next->text, next->length, true, &error) < 0) {
        set_error(&error, "%s:%" PRIu64 ": %s", r->title, next->number, error.message);
        remote_finish(r, error.message);
    } else if (str_equal(json_text_at(event, "event"), "closed") && !r->host->lingers &&
               !r->dozing) {
        remote_finish(r, NULL);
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
        remote_send(r, FOR_OPENING, NULL, wake);
    parlor_error error;
    if (opening_check_table(r, command, &error) < 0) {
        remote_feed(r, json_error_reply("unavailable", error.message));
        if (request)
            r->host->answer(request, NULL, NULL);
    } else if (r->greeted) {
        if (r->serves && (strncmp(command, "new", 3) == 0 || strncmp(command, "join", 4) == 0))
            send_name(r);
        remote_send(r, is_command(command, "rename") ? FOR_NAMING : FOR_CLIENT, request, command);
    } else if (request) {
        exchanges_add(&r->unsent, FOR_CLIENT, request, command);
        if (r->finished)
            exchanges_fail(&r->unsent, r->host, "the host has gone");
    } else {
        r->has_refused = r->has_greeted;
        remote_feed(r, json_error_reply("unavailable", "the link to the host is down"));
    }
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    remote *r = *instance = mem_alloc(1, sizeof *r);
    *r = (remote){.host = host,
                  .address = {"localhost", "2048"},
                  .asked = "",
                  .ticket = {.fd = -1},
                  .best = -1,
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
    json_decref(r->known);
    free(r);
    host->stopped(host);
}

static void stop(void *instance) {
    remote *r = instance;
    if (r->ticket.facts && *r->token)
        place_keep_ticket(r, NULL); /* the name may have changed */
    ticket_put_aside(&r->ticket);
    hang_up(r);
    exchanges_fail(&r->unsent, r->host, "the host has gone");
    handles_close(&r->handles, on_closed, r);
}

static const parlor_service service = {.start = start, .stop = stop, .relay = relay};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "remote", .version = PARLOR_VERSION,
              .summary = "the source behind parlor watch and parlor join", .service = &service);
