/* One peer: its commands on their way to the host, and its socket from opening to closing. */
#include "kit/base/json.h"
#include "kit/base/text.h"
#include "kit/present/board.h"
#include "spectator.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { SEATED_SILENCE_MS = 20000 };

static void on_poll(uv_poll_t *poll, int status, int events);

static bool wants_input(const connection *c) {
    return !c->input.ended && (c->shut || (c->client && c->ready && !c->blocked));
}

/* With nothing else to wait for it waits for urgent data, which never comes: that keeps the socket
 * watched, so a reset is noticed. Most peers are silent while their command runs, so reading is
 * only switched off for one that `presses`. */
static void update_poll(connection *c, bool presses) {
    bool reading = wants_input(c) || (c->polled == UV_READABLE && !c->blocked && !presses);
    int events = (reading ? UV_READABLE : 0) | (c->blocked ? UV_WRITABLE : 0);
    if (!events)
        events = UV_PRIORITIZED;
    if (events != c->polled)
        uv_poll_start(&c->poll, c->polled = events, on_poll);
}

static void make_due(connection *c) {
    if (!c->due)
        TAILQ_INSERT_TAIL(&c->owner->due, c, in_due);
    c->due = true;
}

/* Commands are only taken while the socket has room, so what this copies is seldom much. */
static buffer *own_output(connection *c) {
    make_due(c);
    return outbox_end(c);
}

static void tune_in(connection *c) {
    make_due(c);
    if (c->table && !c->skipping)
        outbox_follow(c, channel_of(c->owner, c->table, c->as_text));
    else
        outbox_leave(c);
}

void connection_say(connection *c, const char *event, const char *text) {
    if (c->as_text)
        buffer_add(own_output(c), text);
    else
        buffer_print(own_output(c), "{\"event\":\"%s\"}\n", event);
}

/* From here on it only sends what is left. */
static void finish(connection *c) {
    make_due(c);
    outbox_leave(c);
    c->owner->host->disconnect(c->client);
    c->client = NULL;
    c->active_at = uv_now(c->poll.loop);
    sweep_soon(c->owner);
}

static void on_closed(uv_handle_t *handle) {
    connection *c = handle->data;
    spectator *owner = c->owner;
    lines_free(&c->input);
    free(c);
    if (--owner->count == 0 && owner->emptied)
        owner->emptied(owner);
}

void connection_close(connection *c) {
    outbox_free(c);
    if (c->client)
        c->owner->host->disconnect(c->client);
    if (c->due)
        TAILQ_REMOVE(&c->owner->due, c, in_due);
    TAILQ_REMOVE(&c->owner->all, c, in_all);
    uv_close((uv_handle_t *)&c->poll, on_closed);
    close(c->fd);
}

static bool is_word(const line *l, const char *word) {
    char typed[PARLOR_MAX_COMMAND + 2];
    PRINT(typed, "%.*s", (int)l->length, l->text);
    return choice_has(word, text_trim(typed));
}

static void submit_line(connection *c, const char *text, size_t length) {
    c->ready = false;
    c->owner->host->submit(c->client, text, length);
}

void connection_refuse(connection *c, const char *code, const char *why) {
    if (c->as_text)
        buffer_print(own_output(c), "%s\n", why);
    else
        json_add_line(own_output(c), json_error_reply(code, why), 0);
    finish(c);
}

/* Any web page can make a browser post lines here, and they must not count as commands. */
static bool is_http(const line *l) {
    return l->length > 9 && memcmp(l->text + l->length - 9, " HTTP/1.", 8) == 0;
}

/* Pings go unacknowledged on a half-open connection, and the kernel then ends it. An opponent
 * should learn of that sooner than anyone needs to of a watcher. */
static void set_patience(const connection *c) {
    const spectator *s = c->owner;
    uint64_t longest = s->idle_seconds * 1000;
    unsigned milliseconds =
        (unsigned)(s->host->seat(c->client) < 0 ? longest : MIN(longest, SEATED_SILENCE_MS));
    if (s->host->serving)
        setsockopt(c->fd, IPPROTO_TCP, TCP_USER_TIMEOUT, &milliseconds, sizeof milliseconds);
}

static void switch_form(connection *c, bool as_text) {
    c->as_text = as_text;
    tune_in(c);
    const char *first_look = c->table && c->table->game ? "state" : "list";
    if (as_text)
        submit_line(c, first_look, strlen(first_look));
    else
        connection_say(c, "ok", "");
}

static void take_commands(connection *c) {
    for (line next; c->client && c->ready && !c->blocked && lines_next(&c->input, &next);) {
        if (next.length <= c->input.limit && is_word(&next, "pong")) {
            c->answers_pings = true;
            continue;
        }
        c->heard_at = uv_now(c->poll.loop);
        if (next.length > c->input.limit) {
            char why[64];
            PRINT(why, "a command line has at most %zu bytes", c->input.limit);
            connection_refuse(c, "limit", why);
        } else if (is_http(&next)) {
            connection_refuse(c, "unknown-command", "this port takes Parlor's commands, not HTTP");
        } else if (is_word(&next, "text|json")) {
            switch_form(c, is_word(&next, "text"));
        } else {
            submit_line(c, next.text, next.length);
        }
    }
    make_due(c);
}

static void on_event(void *user, const parlor_event *event) {
    connection *c = user;
    if (event->shared)
        return;
    if (event->type == PARLOR_EVENT_MOVED) {
        c->table = event->table;
        c->heard_at = uv_now(c->poll.loop);
        set_patience(c);
        tune_in(c);
    } else if (event->type == PARLOR_EVENT_READY) {
        c->ready = true;
        take_commands(c);
    } else if (event->line && !(event->fleeting && (c->blocked || c->skipping))) {
        if (c->ready) /* what comes unasked, such as a race's standings, is what it is here for */
            c->heard_at = uv_now(c->poll.loop);
        if (c->as_text)
            board_add_event(own_output(c), event);
        else
            buffer_append(own_output(c), event->line, event->length);
        /* Else the next commands would pile more such replies on it before any was sent. */
        c->blocked |= event->length > SEND_BUFFER;
        if (str_equal(event->name, "seat"))
            set_patience(c);
        if (str_equal(event->name, "bye"))
            finish(c);
    }
}

static void skip_ahead(connection *c) {
    c->skipping = !c->outbox.draining;
    uint64_t missed = outbox_skip(c);
    if (c->skipping)
        c->owner->host->skip(c->client, missed);
}

static void catch_up(connection *c) {
    c->skipping = false;
    tune_in(c);
    c->owner->host->refresh(c->client);
}

void connection_flush(connection *c) {
    if (!c->blocked && !outbox_send(c)) {
        connection_close(c);
        return;
    }
    if (c->client && c->owner->host->serving) /* a replay there is for this reader alone */
        c->owner->host->hold(c->client, c->blocked && c->table && c->table->timeline);
    if (outbox_is_overrun(c))
        skip_ahead(c);
    if (!c->client && outbox_is_empty(c) && !c->shut) {
        /* Closing with input unread would reset the link, and the peer might lose our last line. */
        c->shut = true;
        if (c->input.ended || shutdown(c->fd, SHUT_WR) < 0 ||
            (c->owner->emptied && recv(c->fd, &(char){0}, 1, MSG_PEEK) < 0)) {
            connection_close(c);
            return;
        }
    }
    update_poll(c, false);
}

/* Returns false if the connection is over. */
static bool receive(connection *c) {
    char bytes[4096];
    ssize_t count = recv(c->fd, bytes, sizeof bytes, 0);
    if (count < 0)
        return errno == EAGAIN || errno == EINTR;
    if (c->shut)
        return count > 0;
    lines_add(&c->input, bytes, (size_t)count);
    c->input.ended = count == 0;
    if (c->input.ended)
        sweep_soon(c->owner);
    return true;
}

static void on_poll(uv_poll_t *poll, int status, int events) {
    connection *c = poll->data;
    liveness_heard(&c->liveness, uv_now(poll->loop)); /* it has written, or it has read */
    if (events == UV_READABLE && status >= 0 && !wants_input(c)) {
        update_poll(c, true);
        return;
    }
    if (events & UV_WRITABLE)
        c->blocked = false;
    if (status < 0 || !events || (events & UV_PRIORITIZED) ||
        ((events & UV_WRITABLE) && !outbox_send(c)) || ((events & UV_READABLE) && !receive(c))) {
        connection_close(c);
        return;
    }
    if (c->skipping && c->client && !c->blocked)
        catch_up(c);
    take_commands(c);
}

int connection_open(spectator *s, int fd, const char *peer, parlor_error *error) {
    connection *c = mem_alloc(1, sizeof *c);
    *c = (connection){.owner = s, .fd = fd, .input = {.limit = s->longest_line}};
    uint32_t flags = s->host->serving ? PARLOR_CLIENT_PLAYS | PARLOR_CLIENT_PATIENT : 0;
    c->client = s->host->admit(s->host, peer, flags, on_event, c, error);
    if (!c->client) {
        free(c);
        return PARLOR_EFULL;
    }
    uv_poll_init_socket(s->host->loop, &c->poll, fd);
    c->poll.data = c;
    c->active_at = c->heard_at = uv_now(s->host->loop);
    TAILQ_INSERT_TAIL(&s->all, c, in_all);
    s->count++;
    return 0;
}

void connection_dismiss(connection *c) {
    if (!c->client)
        return;
    if (c->skipping)
        catch_up(c);
    outbox_leave(c);
    connection_say(c, "bye", "The host has left.\n");
    finish(c);
}
