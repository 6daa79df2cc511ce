#include "socket/tab.h"

#include "http/response.h"
#include "kit/base/text.h"
#include "socket/lobby.h"

#include <parlor/hosting.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BEHIND = 1 << 20,
    COMMANDS_WAIT_BEHIND = 1 << 16, /* which bounds the replies that a stalled tab can pile up */
    FLEETING_BEHIND = 1 << 15,      /* from here on, lines that later ones replace are dropped */
    UNAWAITED_SILENCES = 12, /* how much longer a program that holds no seat may fail to answer */
};

/* The dialect of `parlor join`: the lines of the TCP socket and nothing else, so a room has no
 * message to make for it. */
static const dialect LINES = DIALECTS;

static uint64_t now(const tab *t) {
    return uv_now(t->web->host->loop);
}

static void make_due(tab *t) {
    if (!t->due)
        TAILQ_INSERT_TAIL(&t->web->tabs.due, t, in_due);
    t->due = true;
}

static void cancel_due(tab *t) {
    if (t->due)
        TAILQ_REMOVE(&t->web->tabs.due, t, in_due);
    t->due = false;
}

static void queue(tab *t, frame *f) {
    backlog_push(&t->backlog, f);
    make_due(t);
}

static void queue_error(tab *t, const char *code, const char *why) {
    queue(t, frame_of_json(json_error_reply(code, why)));
}

static void enter(tab *t, const parlor_table *table) {
    if (t->room)
        LIST_REMOVE(t, in_room);
    t->room = table ? room_of(&t->web->tabs.rooms, table) : NULL;
    if (t->room)
        LIST_INSERT_HEAD(&t->room->tabs, t, in_room);
    t->told.version = 0;
}

/* From here on it only sends what is left. */
static void finish(tab *t) {
    enter(t, NULL);
    if (t->client)
        t->web->host->disconnect(t->client);
    t->client = NULL;
}

/* libwebsockets then finds the socket closed, whether or not it was waiting to write. */
static void cut_off(tab *t) {
    finish(t);
    backlog_free(&t->backlog);
    shutdown(lws_get_socket_fd(t->wsi), SHUT_RDWR);
}

void tab_dismiss(tab *t) {
    if (!t->client)
        return;
    queue(t, frame_of_json(json_pack("{ss}", "event", "bye")));
    finish(t);
}

/* Returns what follows the command's first word if that is `word`, else NULL. */
static char *operand_of(char *command, const char *word) {
    size_t length = strcspn(command, " \t");
    bool matches = length == strlen(word) && strncasecmp(command, word, length) == 0;
    return matches ? text_trim(command + length) : NULL;
}

/* No more than one is taken in a turn of the loop, so a flood of them delays others by one. */
static void take_command(tab *t) {
    if (!t->client || !t->ready || !t->commands.length || t->backlog.bytes >= COMMANDS_WAIT_BEHIND)
        return;
    char command[PARLOR_MAX_COMMAND + 1];
    PRINT(command, "%s", buffer_text(&t->commands));
    buffer_consume(&t->commands, strlen(command) + 1);
    const char *page = t->dialect == LINES ? NULL : operand_of(command, "lobby");
    char listing[LOBBY_COMMAND];
    t->asked_for_lobby = page != NULL;
    const char *submitted = page ? lobby_command(page, listing) : command;
    t->ready = t->web->host->submit(t->client, submitted, strlen(submitted)) < 0;
}

static frame *frame_for(const tab *t, const parlor_event *event) {
    if (t->dialect != LINES)
        return room_event(t->room, event, t->dialect);
    frame *f = frame_of_text(event->line, event->length);
    f->skippable = event->shared;
    return f;
}

static void pass_on_shared(tab *t, const parlor_event *event) {
    queue(t, frame_for(t, event));
    if (t->backlog.bytes <= MOST_BEHIND)
        return;
    t->web->host->skip(t->client, backlog_thin(&t->backlog));
    t->skipping = true;
}

static void add_summary(tab *t) {
    if (t->dialect == LINES)
        return;
    viewpoint from = viewpoint_of(t->web->host, t->client, t->dialect);
    frame *news = room_summary(t->room, &t->told, &from, now(t));
    if (news)
        backlog_push(&t->backlog, news);
}

static void pass_on_fleeting(tab *t, const parlor_event *event) {
    if (!t->blocked && t->backlog.bytes < FLEETING_BEHIND)
        queue(t, frame_reused(&t->web->tabs.fleeting, event->line, event->length));
}

/* A reply is read in the light of the table as it then stands, so that goes first. Only a command
 * can have changed the table without an event. */
static void pass_on_reply(tab *t, const parlor_event *event) {
    const web *w = t->web;
    if (t->room && !t->ready)
        t->room->stale = true;
    if (event->type == PARLOR_EVENT_REPLY)
        add_summary(t);
    if (t->asked_for_lobby && str_equal(event->name, "tables"))
        queue(t, lobby_message(event, &w->tabs.rooms, w->games, t->dialect));
    else
        queue(t, frame_for(t, event));
    if (str_equal(event->name, "bye"))
        finish(t);
}

static void on_event(void *user, const parlor_event *event) {
    tab *t = user;
    for (size_t i = 0; !t->greeted && i < WARNINGS_KEPT; i++)
        if (t->web->tabs.warnings[i])
            tab_warn(t, t->web->tabs.warnings[i]);
    t->greeted = true;
    make_due(t);
    if (event->fleeting && event->line)
        pass_on_fleeting(t, event);
    else if (event->shared)
        pass_on_shared(t, event);
    else if (event->type == PARLOR_EVENT_MOVED)
        enter(t, event->table);
    else if (event->type == PARLOR_EVENT_READY)
        t->ready = true;
    else if (event->line)
        pass_on_reply(t, event);
}

static void begin_upload(tab *t, const char *title) {
    parlor_error error;
    if (!(t->web->host->allowed(t->client) & PARLOR_MAY_BROWSE))
        queue_error(t, "not-allowed", "only the player of a local game can open a log");
    else if (upload_begin(&t->upload, title, t->web->max_upload, &error) < 0)
        queue_error(t, "unavailable", error.message);
}

static void end_upload(tab *t) {
    parlor_error error;
    int fd = upload_end(&t->upload, &error);
    if (fd < 0 || t->web->host->replay(t->client, t->upload.title, fd, &error) < 0)
        queue_error(t, fd == PARLOR_EFULL ? "limit" : "unavailable", error.message);
}

static void receive_binary(tab *t, const char *bytes, size_t length, bool last) {
    if (t->upload.fd < 0) {
        queue_error(t, "not-allowed", "a binary message must follow an accepted `upload NAME`");
        finish(t);
        return;
    }
    upload_add(&t->upload, bytes, length);
    if (last)
        end_upload(t);
}

static void take_message(tab *t) {
    char text[PARLOR_MAX_COMMAND + 1];
    PRINT(text, "%s", buffer_text(&t->message));
    bool whole = strlen(text) == t->message.length;
    buffer_free(&t->message);
    char *command = text_trim(text);
    const char *title = operand_of(command, "upload");
    if (!whole || strpbrk(command, "\r\n\v\f"))
        queue_error(t, "unknown-command", "a message is one line of text");
    else if (title)
        begin_upload(t, title);
    else if (*command && (t->dialect != LINES || !choice_has("pong", command)))
        buffer_append(&t->commands, command, strlen(command) + 1);
    make_due(t);
}

static bool is_flooded(const tab *t) {
    return t->client && (t->commands.length > PARLOR_MAX_COMMAND || t->backlog.bytes > MOST_BEHIND);
}

void tab_receive_pong(tab *t) {
    if (t->client)
        liveness_heard(&t->liveness, now(t));
}

void tab_receive(tab *t, const char *bytes, size_t length) {
    if (!t->client)
        return;
    liveness_heard(&t->liveness, now(t));
    bool last = lws_is_final_fragment(t->wsi) && !lws_remaining_packet_payload(t->wsi);
    if (lws_frame_is_binary(t->wsi)) {
        receive_binary(t, bytes, length, last);
    } else if (t->message.length + length > PARLOR_MAX_COMMAND) {
        queue_error(t, "limit", "a command has at most 4096 bytes");
        finish(t);
    } else {
        buffer_append(&t->message, length ? bytes : "", length);
        if (last)
            take_message(t);
    }
    if (is_flooded(t)) {
        t->paused = true;
        lws_rx_flow_control(t->wsi, 0);
    }
}

/* Asking libwebsockets for a callback before each write costs three more system calls, so that is
 * kept for a socket that is full. What only tells of the present waits until there is room for it,
 * and so never piles up. */
static void send_all(tab *t) {
    while (!(t->blocked = lws_partial_buffered(t->wsi))) {
        if (t->client && t->skipping && !t->backlog.bytes) {
            t->skipping = false;
            t->web->host->refresh(t->client);
        }
        if (t->client && t->greeted && !t->skipping && t->backlog.bytes < SEND_PIECE)
            add_summary(t);
        if (!t->backlog.bytes)
            return;
        if (!backlog_send_some(&t->backlog, t->wsi)) {
            cut_off(t);
            return;
        }
    }
}

void tab_flush(tab *t) {
    if (!t->blocked) {
        send_all(t);
        if (t->blocked)
            lws_callback_on_writable(t->wsi);
    }
    cancel_due(t);
    take_command(t);
    if (!t->blocked && (!t->client || (t->paused && !is_flooded(t))))
        lws_callback_on_writable(t->wsi);
}

/* Closing, and reading on, only work from inside the library's callbacks. */
bool tab_writable(tab *t) {
    if (!t->client && !t->backlog.bytes) {
        lws_close_reason(t->wsi, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return false;
    }
    if (t->blocked) /* its pongs may be far behind, but it is reading */
        tab_receive_pong(t);
    t->blocked = false;
    make_due(t);
    if (t->paused && !is_flooded(t)) {
        t->paused = false;
        lws_rx_flow_control(t->wsi, 1);
    }
    return true;
}

/* Libraries hide the WebSocket's own ping, and `parlor join` must hear that the link is alive. */
static void ping(tab *t) {
    queue(t, frame_of_ping());
    if (t->dialect == LINES)
        queue(t, frame_of_json(json_pack("{ss}", "event", "ping")));
}

/* A browser answers pings by itself, but a program may do so only while it reads. Unless it keeps
 * an opponent waiting, it is given longer. */
void tab_check_life(tab *t) {
    const parlor_host *host = t->web->host;
    bool prompt = !t->client || t->dialect != FULL || (host->serving && host->seat(t->client) >= 0);
    uint64_t limit = t->web->tabs.silence_seconds * 1000 * (prompt ? 1 : UNAWAITED_SILENCES);
    if (t->paused && !t->blocked) /* it is we who are not listening */
        tab_receive_pong(t);
    liveness_verdict verdict = liveness_check(&t->liveness, now(t), limit);
    if (verdict == LIVENESS_GONE)
        cut_off(t);
    else if (verdict == LIVENESS_PING && t->client)
        ping(t);
}

/* Warnings may name files, so watchers do not get them. */
void tab_warn(tab *t, frame *warning) {
    if (t->client && t->backlog.bytes < MOST_BEHIND && t->web->host->allowed(t->client))
        queue(t, frame_hold(warning));
}

static frame *hello(const web *w) {
    bool club = w->host->serving && w->host->extension(w->host, PARLOR_CLUB);
    return frame_of_json(json_pack("{ss sb so* sO sO? sI}", "event", "hello", "serving",
                                   w->host->serving, "club", club ? json_true() : NULL, "themes",
                                   w->theme_css.names, "theme", w->theme_css.chosen, "max_upload",
                                   (json_int_t)w->max_upload));
}

/* Any word in the query but `lean` and `lines` makes a watcher. As on the TCP socket, `lines`
 * can only watch a local game. */
static uint32_t read_query(tab *t) {
    uint32_t flags = PARLOR_CLIENT_PLAYS;
    char word[MOST_HEAD];
    for (int i = 0;
         lws_hdr_copy_fragment(t->wsi, word, sizeof word, WSI_TOKEN_HTTP_URI_ARGS, i) >= 0; i++) {
        if (str_equal(word, "lean"))
            t->dialect = LEAN;
        else if (str_equal(word, "lines"))
            t->dialect = LINES;
        else if (*word)
            flags = 0;
    }
    if (t->dialect != LINES)
        return flags;
    return flags && t->web->host->serving ? flags | PARLOR_CLIENT_PATIENT : 0;
}

void tab_open(connection *c) {
    const parlor_host *host = c->web->host;
    tab *t = c->tab = mem_alloc(1, sizeof *t);
    *t = (tab){.web = c->web, .wsi = c->wsi, .upload = {.fd = -1}};
    LIST_INSERT_HEAD(&c->web->tabs.all, t, in_all);
    liveness_heard(&t->liveness, now(t));
    parlor_error error;
    t->client = host->admit(host, c->peer, read_query(t), on_event, t, &error);
    if (!t->client)
        queue_error(t, "limit", error.message);
    else if (t->dialect != LINES)
        queue(t, hello(c->web));
}

void tab_free(tab *t) {
    finish(t);
    cancel_due(t);
    LIST_REMOVE(t, in_all);
    upload_cancel(&t->upload);
    backlog_free(&t->backlog);
    buffer_free(&t->message);
    buffer_free(&t->commands);
    free(t);
}
