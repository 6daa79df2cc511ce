#include "basic/cookies.h"
#include "basic/fields.h"
#include "basic/news.h"
#include "basic/page.h"
#include "basic/tickets.h"
#include "http/response.h"
#include "kit/base/text.h"
#include "web.h"

#include <stdlib.h>
#include <string.h>

/* One that has sent no form lasts only for its request, so mere visits take up no room. */
typedef struct session {
    web *web;
    parlor_client *client;
    char visitor[SECRET_TEXT];
    bool kept;
    bool watching; /* it is read-only, and has no cookies */
    bool named;    /* the guest has given a name */
    uint64_t heard_at;
    const parlor_table *table;
    char stamp[SECRET_TEXT]; /* of its latest page, on a site */
    tickets tickets;
    json_t *listing;      /* the latest `tables` */
    const char *question; /* shown once; or NULL */
    bool undecided;       /* the host has yet to be asked for one */
    buffer questioned;    /* the command that waits for a yes */
    bool naming;          /* the command under way is `name` */
    bool restoring;       /* the name in the cookie has yet to be acknowledged */
    news news;
    LIST_HEAD(, connection) waiting;
    TAILQ_ENTRY(session) in_all;
} session;

static void stop_waiting(connection *c) {
    LIST_REMOVE(c, in_session);
    c->session = NULL;
}

static void session_free(session *s) {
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

void basic_abandon(connection *c) {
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

static void send_page(session *s, connection *c) {
    const web *w = s->web;
    const parlor_host *host = w->host;
    char token[TOKEN_TEXT];
    if (w->is_one_of_many)
        secret_draw(s->stamp);
    form_token(&w->origin_check, w->is_one_of_many ? s->stamp : s->visitor, token);
    buffer html = {0};
    basic_page_add(&html, &(basic_page){.token = token,
                                        .table = s->table,
                                        .allowed = host->allowed(s->client),
                                        .seat = host->seat(s->client),
                                        .name = host->name(s->client),
                                        .named = s->named,
                                        .watching = s->watching,
                                        .invitation = c->invitation,
                                        .ticket = s->tickets.latest,
                                        .earlier_ticket = s->tickets.earlier,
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

/* On a site, the request that follows a redirect may go to a host that knows nothing of this one.
 */
static void answer_all(session *s) {
    for (connection *c; (c = LIST_FIRST(&s->waiting));) {
        stop_waiting(c);
        if (c->form.length && !s->web->is_one_of_many)
            send_onward(s, c);
        else
            send_page(s, c);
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

static void on_expiry(uv_timer_t *timer) {
    sessions *all = timer->data;
    uint64_t now = uv_now(timer->loop);
    for (session *s = TAILQ_FIRST(&all->by_age), *next; s; s = next) {
        uint64_t due = s->heard_at + all->idle_seconds * 1000;
        if (due > now) {
            uv_timer_start(timer, on_expiry, due - now, 0);
            return;
        }
        next = TAILQ_NEXT(s, in_all);
        session_free(s);
    }
}

static bool submit(session *s, const char *command) {
    s->naming = strncmp(command, "name ", strlen("name ")) == 0;
    return s->web->host->submit(s->client, command, strlen(command)) == 0;
}

static session *session_open(connection *c, bool watching) {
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
    char command[PARLOR_NAME + PARLOR_WORD];
    PRINT(command, "name %s", c->name);
    s->restoring = s->named = *c->name && host->submit(s->client, command, strlen(command)) == 0;
    return s;
}

/* The guest's last page came from another host, and says where they were. */
static void follow_guest(session *s, const connection *c) {
    char command[2 * SECRET_TEXT];
    bool is_token = strlen(c->place) == SECRET_TEXT - 1;
    PRINT(command, "%s %s", is_token ? "rejoin" : "watch", c->place);
    s->web->host->submit(s->client, command, strlen(command));
    s->web->sessions.kept++;
    s->kept = true;
}

/* Returns NULL if it has refused the request. */
static session *session_of(connection *c, bool watching) {
    sessions *all = &c->web->sessions;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    session *s = (session *)(uintptr_t)json_number_at(all->by_visitor, c->visitor);
    if (s && *c->stamp && !str_equal(s->stamp, c->stamp) && LIST_EMPTY(&s->waiting)) {
        session_free(s);
        s = NULL;
    }
    bool follows = !s && !watching && *c->place;
    if ((c->form.length || follows) && !(s && s->kept) && all->kept >= all->capacity) {
        http_refuse(c, 503, "The host has no room for more guests at /basic.");
        return NULL;
    }
    if (s)
        TAILQ_REMOVE(&all->by_age, s, in_all);
    else if (!(s = session_open(c, watching)))
        return NULL;
    if (follows)
        follow_guest(s, c);
    TAILQ_INSERT_TAIL(&all->by_age, s, in_all);
    s->heard_at = uv_now(all->handles.loop);
    if (!uv_is_active((uv_handle_t *)&all->expiry))
        uv_timer_start(&all->expiry, on_expiry, all->idle_seconds * 1000, 0);
    return s;
}

static void answer_after(session *s, connection *c, const char *command) {
    if (*command && !submit(s, command)) {
        http_refuse(c, 503, "The host takes no more commands just now.");
        return;
    }
    c->session = s;
    LIST_INSERT_HEAD(&s->waiting, c, in_session);
}

void basic_show(connection *c) {
    cookies_read(c);
    session *s = session_of(c, false);
    if (s && s->kept && s->table)
        send_page(s, c);
    else if (s)
        answer_after(s, c, s->kept ? "list" : "");
}

/* Each look has a client of its own, which cannot play and leaves the guest's own seat alone. */
void basic_watch(connection *c, const char *table) {
    char command[2 * PARLOR_WORD] = "";
    if (*table && c->web->host->serving)
        PRINT(command, "watch %s", table);
    secret_draw(c->visitor);
    session *s = session_of(c, true);
    if (s)
        answer_after(s, c, command);
}

/* Looking takes no seat, for chat programs fetch the links that they are given. */
void basic_invite(connection *c, const char *table) {
    cookies_read(c);
    session *s = session_of(c, false);
    if (!s)
        return;
    bool seated = s->web->host->seat(s->client) >= 0 && strcasecmp(s->table->name, table) == 0;
    if (c->web->host->serving && !seated)
        PRINT(c->invitation, "%s", table);
    char command[2 * PARLOR_WORD];
    PRINT(command, "list table=%s", c->invitation); /* which finds a private table too */
    if (*c->invitation) {
        json_decref(s->listing);
        s->listing = NULL;
    }
    answer_after(s, c, *c->invitation ? command : "ping");
}

static void run(connection *c, const char *command, bool pressed) {
    if (!*command) {
        http_refuse(c, 400, "The form holds no command.");
        return;
    }
    session *s = session_of(c, false);
    if (!s)
        return;
    c->web->sessions.kept += !s->kept;
    s->kept = true;
    s->question = NULL;
    s->undecided = pressed || *c->invitation;
    buffer_clear(&s->questioned);
    if (*c->invitation)
        buffer_print(&s->questioned, "join %s", c->invitation);
    else
        buffer_add(&s->questioned, command);
    bool nameless = *c->invitation && str_equal(command, "name");
    answer_after(s, c, pressed || nameless ? "ping" : command);
}

static void refuse_old_form(connection *c) {
    char *html =
        str_format("<!DOCTYPE html>\n<html lang=\"en\"><head><title>Parlor</title></head><body>\n"
                   "<p>Nothing was done, because that page was too old. Parlor may have been "
                   "restarted.%s</p>\n"
                   "<p><a href=\"/basic\">Back to your game</a></p></body></html>\n",
                   c->web->host->serving ? " If this happens every time, allow cookies." : "");
    http_respond(c, &(response){403, "text/html", "", html, strlen(html), CACHE_NEVER});
    free(html);
}

void basic_submit(connection *c) {
    buffer fields = {0};
    bool pressed = false;
    bool genuine = fields_read(c, &fields, &pressed);
    char *command = str_copy(buffer_text(&fields));
    if (genuine)
        run(c, text_trim(command), pressed);
    else
        refuse_old_form(c);
    free(command);
    buffer_free(&fields);
}

void sessions_init(web *w) {
    sessions *all = &w->sessions;
    TAILQ_INIT(&all->by_age);
    all->by_visitor = json_object();
    all->handles.loop = w->host->loop;
    handles_timer(&all->handles, &all->expiry, all);
}

void sessions_close(web *w, void (*closed)(void *web)) {
    for (session *s = TAILQ_FIRST(&w->sessions.by_age), *next; s; s = next) {
        next = TAILQ_NEXT(s, in_all);
        session_free(s);
    }
    json_decref(w->sessions.by_visitor);
    handles_close(&w->sessions.handles, closed, w);
}
