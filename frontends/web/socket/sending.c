#include "socket/sending.h"

#include "http/response.h"
#include "socket/lobby.h"

enum { FLEETING_BEHIND = 1 << 15 }; /* from here on, lines that later ones replace are dropped */

void tab_make_due(tab *t) {
    if (!t->due)
        TAILQ_INSERT_TAIL(&t->web->tabs.due, t, in_due);
    t->due = true;
}

void tab_cancel_due(tab *t) {
    if (t->due)
        TAILQ_REMOVE(&t->web->tabs.due, t, in_due);
    t->due = false;
}

void tab_queue(tab *t, frame *f) {
    backlog_push(&t->backlog, f);
    tab_make_due(t);
}

void tab_queue_error(tab *t, const char *code, const char *why) {
    tab_queue(t, frame_of_json(json_error_reply(code, why)));
}

static void enter(tab *t, const parlor_table *table) {
    if (t->room)
        LIST_REMOVE(t, in_room);
    t->room = table ? room_of(&t->web->tabs.rooms, table) : NULL;
    if (t->room)
        LIST_INSERT_HEAD(&t->room->tabs, t, in_room);
    t->told.version = 0;
}

void tab_finish(tab *t) {
    enter(t, NULL);
    if (t->client)
        t->web->host->disconnect(t->client);
    t->client = NULL;
}

void tab_cut_off(tab *t) {
    tab_finish(t);
    backlog_free(&t->backlog);
    shutdown(lws_get_socket_fd(t->wsi), SHUT_RDWR);
}

void tab_dismiss(tab *t) {
    if (!t->client)
        return;
    tab_queue(t, frame_of_json(json_pack("{ss}", "event", "bye")));
    tab_finish(t);
}

/* Warnings may name files, so watchers do not get them. */
void tab_warn(tab *t, frame *warning) {
    if (t->client && t->backlog.bytes < MOST_BEHIND && t->web->host->allowed(t->client))
        tab_queue(t, frame_hold(warning));
}

static frame *frame_for(const tab *t, const parlor_event *event) {
    if (t->dialect != LINES)
        return room_event(t->room, event, t->dialect);
    frame *f = frame_of_text(event->line, event->length);
    f->skippable = event->shared;
    return f;
}

static void pass_on_shared(tab *t, const parlor_event *event) {
    tab_queue(t, frame_for(t, event));
    if (t->backlog.bytes <= MOST_BEHIND)
        return;
    t->web->host->skip(t->client, backlog_thin(&t->backlog));
    t->skipping = true;
}

static void add_summary(tab *t) {
    if (t->dialect == LINES)
        return;
    viewpoint from = viewpoint_of(t->web->host, t->client, t->dialect);
    frame *news = room_summary(t->room, &t->told, &from, tab_now(t));
    if (news)
        backlog_push(&t->backlog, news);
}

static void pass_on_fleeting(tab *t, const parlor_event *event) {
    if (!t->blocked && t->backlog.bytes < FLEETING_BEHIND)
        tab_queue(t, frame_reused(&t->web->tabs.fleeting, event->line, event->length));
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
        tab_queue(t, lobby_message(event, &w->tabs.rooms, w->games, t->dialect));
    else
        tab_queue(t, frame_for(t, event));
    if (str_equal(event->name, "bye"))
        tab_finish(t);
}

void tab_hear(void *user, const parlor_event *event) {
    tab *t = user;
    for (size_t i = 0; !t->greeted && i < WARNINGS_KEPT; i++)
        if (t->web->tabs.warnings[i])
            tab_warn(t, t->web->tabs.warnings[i]);
    t->greeted = true;
    tab_make_due(t);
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

/* Asking libwebsockets for a callback before each write costs three more system calls, so that is
 * kept for a socket that is full. What only tells of the present waits until there is room for it,
 * and so never piles up. */
void tab_send_all(tab *t) {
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
            tab_cut_off(t);
            return;
        }
    }
}
