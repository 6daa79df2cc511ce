#include "socket/tab.h"

#include "http/response.h"
#include "kit/base/text.h"
#include "socket/messages.h"
#include "socket/upload.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BEHIND = 1 << 20,
    COMMANDS_WAIT_BEHIND = 1 << 16, /* which bounds the replies that a stalled tab can pile up */
    FRAMES_PER_TURN = 256,
    FAREWELL_SECONDS = 5,
};

struct tab {
    web *web;
    struct lws *wsi;
    parlor_client *client; /* NULL once its last message has been queued */
    room *room;
    LIST_ENTRY(tab) in_room;
    char name[PARLOR_NAME];

    buffer message;  /* the text that is arriving */
    buffer commands; /* those that wait their turn, each with its NUL */
    upload upload;
    bool ready; /* its last command has been answered */
    bool asked_for_lobby;
    char asked_name[PARLOR_NAME];

    backlog backlog;
    frame *summary; /* the last `table` message */
    bool changed;   /* which may be out of date */
    bool skipping;  /* fell too far behind, and gets a fresh `state` when it has caught up */
};

static void queue(tab *t, frame *f) {
    backlog_push(&t->backlog, f);
    lws_callback_on_writable(t->wsi);
}

static void queue_error(tab *t, const char *code, const char *why) {
    queue(t, frame_of_json(json_error_reply(code, why)));
}

static void notice_change(tab *t) {
    t->changed = true;
    lws_callback_on_writable(t->wsi);
}

static void enter(tab *t, const parlor_table *table) {
    if (t->room)
        LIST_REMOVE(t, in_room);
    t->room = table ? room_of(&t->web->rooms, table) : NULL;
    if (t->room)
        LIST_INSERT_HEAD(&t->room->tabs, t, in_room);
}

static void disconnect(tab *t) {
    enter(t, NULL);
    if (t->client)
        t->web->host->disconnect(t->client);
    t->client = NULL;
}

/* From here on it only sends what is left. */
static void finish(tab *t) {
    disconnect(t);
    lws_set_timeout(t->wsi, PENDING_TIMEOUT_USER_OK, FAREWELL_SECONDS);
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

static void run(tab *t, char *command) {
    const char *name = operand_of(command, "name");
    PRINT(t->asked_name, "%s", name ? name : "");
    t->asked_for_lobby = operand_of(command, "lobby") != NULL;
    const char *submitted = t->asked_for_lobby ? "list" : command;
    t->ready = t->web->host->submit(t->client, submitted, strlen(submitted)) < 0;
}

static void take_commands(tab *t) {
    while (t->client && t->ready && t->commands.length && t->backlog.bytes < COMMANDS_WAIT_BEHIND) {
        char command[PARLOR_MAX_COMMAND + 1];
        PRINT(command, "%s", buffer_text(&t->commands));
        buffer_consume(&t->commands, strlen(command) + 1);
        run(t, command);
    }
}

static void pass_on_shared(tab *t, const parlor_event *event) {
    queue(t, room_event(room_of(&t->web->rooms, event->table), event));
    if (t->backlog.bytes <= MOST_BEHIND)
        return;
    t->web->host->skip(t->client, backlog_thin(&t->backlog));
    t->skipping = true;
}

static void queue_summary(tab *t) {
    const parlor_host *host = t->web->host;
    const char *name = host->serving ? t->name : host->setting(host, "name");
    viewpoint from = {.allowed = host->allowed(t->client), .seat = host->seat(t->client)};
    PRINT(from.name, "%s", name);
    frame *fresh = t->room ? room_summary(t->room, &from) : message_table(NULL, &from);
    if (!frames_equal(fresh, t->summary))
        backlog_push(&t->backlog, frame_hold(fresh));
    frame_release(t->summary);
    t->summary = fresh;
    t->changed = false;
}

/* A reply is read in the light of the table as it then stands, so that goes first. */
static void pass_on_reply(tab *t, const parlor_event *event) {
    if (*t->asked_name && str_equal(event->name, "ok"))
        PRINT(t->name, "%s", t->asked_name);
    if (event->type == PARLOR_EVENT_REPLY)
        queue_summary(t);
    if (t->asked_for_lobby && str_equal(event->name, "tables"))
        queue(t, message_lobby(t->web, event));
    else
        queue(t, message_event(event, &(narrator){0}));
    if (str_equal(event->name, "bye"))
        finish(t);
}

static void on_event(void *user, const parlor_event *event) {
    tab *t = user;
    notice_change(t);
    if (event->shared) {
        pass_on_shared(t, event);
    } else if (event->type == PARLOR_EVENT_MOVED) {
        enter(t, event->table);
    } else if (event->type == PARLOR_EVENT_READY) {
        t->ready = true;
        take_commands(t);
    } else if (event->line) {
        pass_on_reply(t, event);
    }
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
    else if (*command)
        buffer_append(&t->commands, command, strlen(command) + 1);
    take_commands(t);
}

static bool is_flooded(const tab *t) {
    return t->client && (t->commands.length > PARLOR_MAX_COMMAND || t->backlog.bytes > MOST_BEHIND);
}

void tab_receive(tab *t, const char *bytes, size_t length) {
    if (!t->client)
        return;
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
    if (is_flooded(t))
        lws_rx_flow_control(t->wsi, 0);
}

/* What only tells of the present waits until all else has gone, so it never piles up. */
static frame *next_frame(tab *t) {
    if (t->client && !t->backlog.bytes && t->skipping) {
        t->skipping = false;
        t->web->host->refresh(t->client);
    }
    if (t->client && !t->backlog.bytes && t->changed)
        queue_summary(t);
    return backlog_pop(&t->backlog);
}

bool tab_send_some(tab *t) {
    if (!t->client && !t->backlog.bytes) {
        lws_close_reason(t->wsi, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return false;
    }
    int sent = 0;
    for (frame *f; sent < FRAMES_PER_TURN && (f = next_frame(t));) {
        bool alive = frame_send(f, t->wsi);
        frame_release(f);
        if (!alive)
            return false;
        sent = lws_partial_buffered(t->wsi) ? FRAMES_PER_TURN : sent + 1;
    }
    if (sent == FRAMES_PER_TURN || !t->client)
        lws_callback_on_writable(t->wsi);
    take_commands(t);
    if (!is_flooded(t))
        lws_rx_flow_control(t->wsi, 1);
    return true;
}

void tab_open(connection *c) {
    const parlor_host *host = c->web->host;
    tab *t = c->tab = mem_alloc(1, sizeof *t);
    *t = (tab){.web = c->web, .wsi = c->wsi, .name = "guest", .upload = {.fd = -1}};
    bool watches = lws_hdr_total_length(c->wsi, WSI_TOKEN_HTTP_URI_ARGS) > 0;
    parlor_error error;
    t->client = host->admit(host, c->peer, watches ? 0 : PARLOR_CLIENT_PLAYS, on_event, t, &error);
    if (t->client) {
        queue(t, message_hello(c->web));
    } else {
        queue_error(t, "limit", error.message);
        finish(t);
    }
}

void tab_free(tab *t) {
    disconnect(t);
    upload_cancel(&t->upload);
    backlog_free(&t->backlog);
    frame_release(t->summary);
    buffer_free(&t->message);
    buffer_free(&t->commands);
    free(t);
}

void tabs_notice_change(room *r) {
    tab *t;
    LIST_FOREACH (t, &r->tabs, in_room)
        notice_change(t);
}

/* Warnings may name files, so watchers do not get them. */
void tabs_warn(web *w, const char *text) {
    frame *f =
        frame_of_json(json_pack("{ss so}", "event", "warning", "message", json_safe_string(text)));
    const connection *c;
    LIST_FOREACH (c, &w->server.connections, in_server) {
        tab *t = c->tab;
        if (t && t->client && t->backlog.bytes < MOST_BEHIND && w->host->allowed(t->client))
            queue(t, frame_hold(f));
    }
    frame_release(f);
}
