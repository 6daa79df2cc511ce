#include "basic/session.h"

#include "basic/cookies.h"
#include "basic/page.h"
#include "http/response.h"
#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>

static void stop_waiting(connection *c) {
    LIST_REMOVE(c, in_session);
    c->session = NULL;
}

void session_free(session *s) {
    for (connection *c; (c = LIST_FIRST(&s->waiting));) {
        stop_waiting(c);
        http_refuse(c, 503, "The session has ended.");
    }
    s->web->host->disconnect(s->client);
    s->web->sessions.kept -= s->kept;
    TAILQ_REMOVE(&s->web->sessions.by_age, s, in_all);
    json_object_del(s->web->sessions.by_visitor, s->visitor);
    json_decref(s->listing);
    buffer_free(&s->questioned);
    news_free(&s->news);
    free(s);
}

void session_abandon(connection *c) {
    session *s = c->session;
    if (!s)
        return;
    stop_waiting(c);
    if (!s->kept && LIST_EMPTY(&s->waiting))
        session_free(s);
}

static void note_place(buffer *out, const session *s, const connection *c) {
    bool is_seated = s->web->host->seat(s->client) >= 0;
    cookies_add_place(out, c, s->stamp,
                      is_seated                      ? s->tickets.latest
                      : s->table && s->table->hosted ? s->table->name
                                                     : "");
}

/* A game that has ended is nothing to come back to. */
static void add_cookies(buffer *out, const session *s, const connection *c) {
    if (s->web->is_one_of_many)
        note_place(out, s, c);
    bool ended =
        s->web->host->seat(s->client) >= 0 && s->table->game && s->table->standing.turn < 0;
    cookies_add(out, c, ended ? "" : s->tickets.latest, s->tickets.earlier,
                s->named ? s->web->host->name(s->client) : "");
}

void session_send_page(session *s, connection *c) {
    const web *w = s->web;
    const parlor_host *host = w->host;
    char token[TOKEN_TEXT];
    if (w->is_one_of_many)
        secret_draw(s->stamp);
    form_token(&w->origin_check, w->is_one_of_many ? s->stamp : s->visitor, token);
    buffer html = {0};
    basic_page_add(
        &html,
        &(basic_page){.token = token,
                      .table = s->table,
                      .allowed = host->allowed(s->client),
                      .seat = host->seat(s->client),
                      .name = host->name(s->client),
                      .named = s->named,
                      .watching = s->watching,
                      .invitation = c->invitation,
                      .ticket = s->tickets.latest_is_unknown ? "" : s->tickets.latest,
                      .earlier_ticket = s->tickets.earlier_is_unknown ? "" : s->tickets.earlier,
                      .notice = buffer_text(&s->news.notice),
                      .question = s->question,
                      .questioned = buffer_text(&s->questioned),
                      .story = buffer_text(&s->news.story),
                      .games = w->games,
                      .listing = s->listing});
    buffer cookies = {0};
    if (host->serving && !s->watching)
        add_cookies(&cookies, s, c);
    http_respond(c, &(response){200, "text/html", buffer_text(&cookies), buffer_text(&html),
                                html.length, CACHE_NEVER});
    buffer_free(&cookies);
    buffer_free(&html);
    buffer_clear(&s->news.notice);
    s->question = NULL;
}

/* A guest whose name was refused is asked for it again. */
static void send_onward(const session *s, connection *c) {
    char path[2 * PARLOR_WORD] = "/basic";
    if (*c->invitation && s->naming)
        PRINT(path, "/basic/join/%s", c->invitation);
    http_redirect(c, path);
}

/* On a site, the request after a redirect may go to a host that knows nothing of this one. */
static void answer_all(session *s) {
    for (connection *c; (c = LIST_FIRST(&s->waiting));) {
        stop_waiting(c);
        if (c->form.length && !s->web->is_one_of_many)
            send_onward(s, c);
        else
            session_send_page(s, c);
    }
    if (!s->kept)
        session_free(s);
}

static void note_reply(session *s, const parlor_event *event) {
    if (str_equal(event->name, "tables")) {
        json_decref(s->listing);
        s->listing = json_loadb(event->line, event->length, 0, NULL);
    } else if (s->naming && str_equal(event->name, "ok")) {
        s->named = true;
        s->naming = false;
        if (s->undecided) /* the seat that follows says it */
            buffer_clear(&s->news.notice);
    } else if (s->naming && str_equal(event->name, "error")) {
        s->undecided = false;
    }
}

/* A new client is at no table until its first command has run, so a button's command waits behind a
 * `ping` before the host is asked about it. */
static void on_ready(session *s) {
    const parlor_host *host = s->web->host;
    const char *command = buffer_text(&s->questioned);
    bool submitted = s->undecided && !(s->question = host->question(s->client, command)) &&
                     host->submit(s->client, command, s->questioned.length) == 0;
    s->undecided = false;
    if (!submitted)
        answer_all(s);
}

static void on_event(void *user, const parlor_event *event) {
    session *s = user;
    if (s->restoring && event->type == PARLOR_EVENT_REPLY && choice_has("ok|error", event->name)) {
        s->restoring = false;
        s->named = str_equal(event->name, "ok"); /* an account may have claimed the name since */
        return;
    }
    news_hear(&s->news, event, s->web->host->seat(s->client));
    if (s->web->host->serving)
        tickets_hear(&s->tickets, event, s->web->host->seat(s->client),
                     buffer_text(&s->questioned));
    if (event->type == PARLOR_EVENT_READY)
        on_ready(s);
    else if (event->type == PARLOR_EVENT_MOVED)
        s->table = event->table;
    else if (event->type == PARLOR_EVENT_REPLY || str_equal(event->name, "closed"))
        note_reply(s, event);
}

static bool submit(session *s, const char *command) {
    s->naming = strncmp(command, "name ", strlen("name ")) == 0;
    return s->web->host->submit(s->client, command, strlen(command)) == 0;
}

session *session_open(connection *c, bool watching) {
    const parlor_host *host = c->web->host;
    session *s = mem_alloc(1, sizeof *s);
    *s = (session){.web = c->web, .watching = watching};
    PRINT(s->visitor, "%s", c->visitor);
    tickets_open(&s->tickets, c);
    parlor_error error;
    uint32_t flags = watching ? 0 : PARLOR_CLIENT_PLAYS | PARLOR_CLIENT_PATIENT;
    s->client = host->admit(host, c->peer, flags, on_event, s, &error);
    if (!s->client) {
        http_refuse(c, 503, error.message);
        free(s);
        return NULL;
    }
    json_put(c->web->sessions.by_visitor, s->visitor, json_integer((json_int_t)(uintptr_t)s));
    TAILQ_INSERT_TAIL(&c->web->sessions.by_age, s, in_all);
    char command[PARLOR_NAME + PARLOR_WORD];
    PRINT(command, "name %s", c->name);
    s->restoring = s->named = *c->name && host->submit(s->client, command, strlen(command)) == 0;
    return s;
}

session *session_find(const connection *c) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (session *)(uintptr_t)json_number_at(c->web->sessions.by_visitor, c->visitor);
}

void session_keep(session *s) {
    s->web->sessions.kept += !s->kept;
    s->kept = true;
}

void session_follow_guest(session *s, const connection *c) {
    char command[2 * SECRET_TEXT];
    bool is_token = strlen(c->place) == SECRET_TEXT - 1;
    PRINT(command, "%s %s", is_token ? "rejoin" : "watch", c->place);
    s->web->host->submit(s->client, command, strlen(command));
    session_keep(s);
}

void session_answer_after(session *s, connection *c, const char *command) {
    if (*command && !submit(s, command)) {
        http_refuse(c, 503, "The host takes no more commands just now.");
        return;
    }
    c->session = s;
    LIST_INSERT_HEAD(&s->waiting, c, in_session);
}
