#include "basic/page.h"
#include "http/response.h"
#include "kit/base/text.h"
#include "web.h"

#include <stdlib.h>
#include <string.h>

#define VISITOR_COOKIE "parlor="
#define TICKET_COOKIE "parlor_seat="

enum { LONGEST_NOTICE = 8192, TICKET_SECONDS = 365 * 24 * 3600 };

/* One that has sent no form lasts only for its request, so mere visits take up no room. */
typedef struct session {
    web *web;
    parlor_client *client;
    char visitor[SECRET_TEXT];
    bool kept;
    uint64_t heard_at;
    const parlor_table *table;
    char ticket[SECRET_TEXT]; /* its seat's token, which a cookie keeps for longer than the session
                               */
    char ticket_table[PARLOR_NAME]; /* "" if only the cookie has told of it */
    json_t *listing;                /* the latest `tables` */
    buffer notice;                  /* shown once */
    const char *question;           /* likewise; or NULL */
    bool undecided;                 /* the host has yet to be asked for one */
    buffer questioned;              /* the command that waits for a yes */
    narrator narrator;
    buffer story; /* what the last two moves did */
    size_t last_move_length;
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
    buffer_free(&s->notice);
    buffer_free(&s->story);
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

/* A game that has ended is nothing to come back to. */
static void add_cookies(buffer *out, const session *s, const connection *c) {
    const char *terms = s->web->origin_check.secure ? "Path=/basic; HttpOnly; SameSite=Lax; Secure"
                                                    : "Path=/basic; HttpOnly; SameSite=Lax";
    bool ended =
        s->web->host->seat(s->client) >= 0 && s->table->game && s->table->standing.turn < 0;
    const char *ticket = ended ? "" : s->ticket;
    buffer_print(out, "Set-Cookie: " VISITOR_COOKIE "%s; %s\r\n", s->visitor, terms);
    if (!str_equal(ticket, c->ticket))
        buffer_print(out, "Set-Cookie: " TICKET_COOKIE "%s; Max-Age=%d; %s\r\n", ticket,
                     *ticket ? TICKET_SECONDS : 0, terms);
}

static void send_page(session *s, connection *c) {
    const web *w = s->web;
    const parlor_host *host = w->host;
    char token[TOKEN_TEXT];
    form_token(&w->origin_check, s->visitor, token);
    buffer html = {0};
    basic_page_add(&html, &(basic_page){.token = token,
                                        .table = s->table,
                                        .allowed = host->allowed(s->client),
                                        .seat = host->seat(s->client),
                                        .name = host->name(s->client),
                                        .ticket = s->ticket,
                                        .notice = buffer_text(&s->notice),
                                        .question = s->question,
                                        .questioned = buffer_text(&s->questioned),
                                        .story = buffer_text(&s->story),
                                        .games = w->games,
                                        .tables = json_object_get(s->listing, "tables")});
    buffer cookies = {0};
    if (host->serving)
        add_cookies(&cookies, s, c);
    http_respond(
        c, &(response){200, "text/html", buffer_text(&cookies), buffer_text(&html), html.length});
    buffer_free(&cookies);
    buffer_free(&html);
    buffer_clear(&s->notice);
    s->question = NULL;
}

/* Browsers from before HTTP/1.1 do not know 303, and all of them follow a 302 with GET. */
static void answer_all(session *s) {
    for (connection *c; (c = LIST_FIRST(&s->waiting));) {
        stop_waiting(c);
        if (c->form.length)
            http_respond(c, &(response){302, "text/plain", "Location: /basic\r\n", NULL, 0});
        else
            send_page(s, c);
    }
    if (!s->kept)
        session_free(s);
}

static void note_step(session *s, const parlor_event *event) {
    bool is_move = event->type == PARLOR_EVENT_MOVE;
    bool keeps_last = is_move && event->table->game->game->seats > 1;
    buffer_consume(&s->story, s->story.length - (keeps_last ? s->last_move_length : 0));
    size_t before = s->story.length;
    if (is_move)
        sentence_add_event(&s->story, &s->narrator, event);
    s->last_move_length = s->story.length - before;
}

static void note_ticket(session *s, const parlor_event *event) {
    json_t *line = json_loadb(event->line, event->length, 0, NULL);
    bool left = *s->ticket_table && str_equal(json_text_at(line, "left"), s->ticket_table);
    if (str_equal(event->name, "seat")) {
        PRINT(s->ticket, "%s", json_text_at(line, "token"));
        PRINT(s->ticket_table, "%s", json_text_at(line, "table"));
    } else if ((left && !json_is_true(json_object_get(line, "asleep"))) ||
               str_equal(json_text_at(line, "code"), "bad-token")) {
        s->ticket[0] = '\0';
    }
    json_decref(line);
}

static void note_reply(session *s, const parlor_event *event) {
    if (s->web->host->serving && choice_has("seat|closed|ok|error", event->name))
        note_ticket(s, event);
    if (str_equal(event->name, "tables")) {
        json_decref(s->listing);
        s->listing = json_loadb(event->line, event->length, 0, NULL);
        return;
    }
    if (!choice_has("seat|seats|pong", event->name)) {
        char notice[LONGEST_NOTICE];
        PRINT(notice, "%.*s", (int)sizeof notice, event->text);
        buffer_clear(&s->notice);
        buffer_add(&s->notice, notice);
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
    if (event->type == PARLOR_EVENT_READY) {
        on_ready(s);
    } else if (event->type == PARLOR_EVENT_MOVED) {
        s->table = event->table;
        note_step(s, event);
    } else if (parlor_event_has_position(event) && event->type != PARLOR_EVENT_OVER) {
        note_step(s, event);
    } else if (event->type == PARLOR_EVENT_REPLY || str_equal(event->name, "closed")) {
        note_reply(s, event);
    }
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

static session *session_open(connection *c) {
    const parlor_host *host = c->web->host;
    session *s = mem_alloc(1, sizeof *s);
    *s = (session){.web = c->web};
    PRINT(s->visitor, "%s", c->visitor);
    PRINT(s->ticket, "%s", c->ticket);
    parlor_error error;
    s->client = host->admit(host, c->peer, PARLOR_CLIENT_PLAYS | PARLOR_CLIENT_PATIENT, on_event, s,
                            &error);
    if (s->client) {
        json_put(c->web->sessions.by_visitor, s->visitor, json_integer((json_int_t)(uintptr_t)s));
        return s;
    }
    http_refuse(c, 503, error.message);
    free(s);
    return NULL;
}

/* Returns NULL if it has refused the request. */
static session *session_of(connection *c) {
    sessions *all = &c->web->sessions;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    session *s = (session *)(uintptr_t)json_number_at(all->by_visitor, c->visitor);
    if (c->form.length && !(s && s->kept) && all->kept >= all->capacity) {
        http_refuse(c, 503, "The host has no room for more guests at /basic.");
        return NULL;
    }
    if (s)
        TAILQ_REMOVE(&all->by_age, s, in_all);
    else if (!(s = session_open(c)))
        return NULL;
    TAILQ_INSERT_TAIL(&all->by_age, s, in_all);
    s->heard_at = uv_now(all->handles.loop);
    if (!uv_is_active((uv_handle_t *)&all->expiry))
        uv_timer_start(&all->expiry, on_expiry, all->idle_seconds * 1000, 0);
    return s;
}

static void answer_after(session *s, connection *c, const char *command) {
    if (*command && s->web->host->submit(s->client, command, strlen(command)) < 0) {
        http_refuse(c, 503, "The host takes no more commands just now.");
        return;
    }
    c->session = s;
    LIST_INSERT_HEAD(&s->waiting, c, in_session);
}

static void read_secret(const char *cookie, const char *name, char *secret) {
    if (!*secret && strncmp(cookie, name, strlen(name)) == 0 &&
        strspn(cookie + strlen(name), "0123456789abcdef") == SECRET_TEXT - 1)
        print_into(secret, SECRET_TEXT, "%s", cookie + strlen(name));
}

/* Local play has one player, and so needs no cookie. */
void basic_identify(connection *c) {
    if (!c->web->host->serving)
        return;
    char cookies[MOST_HEAD];
    http_header(c, WSI_TOKEN_HTTP_COOKIE, cookies);
    char *rest;
    for (char *one = strtok_r(cookies, "; ", &rest); one; one = strtok_r(NULL, "; ", &rest)) {
        read_secret(one, VISITOR_COOKIE, c->visitor);
        read_secret(one, TICKET_COOKIE, c->ticket);
    }
    if (!*c->visitor)
        draw_secret(c->visitor);
}

void basic_show(connection *c) {
    basic_identify(c);
    session *s = session_of(c);
    if (s && s->kept && s->table)
        send_page(s, c);
    else if (s)
        answer_after(s, c, s->kept ? "list" : "");
}

static void add_field(buffer *command, const char *key, const char *value, bool *pressed) {
    if (strncmp(key, "do ", 3) == 0) {
        *pressed = true;
        buffer_join(command, " ", key + 3);
    } else if (str_equal(key, "do")) {
        buffer_join(command, " ", value);
    } else {
        buffer_join(command, " ", key);
        buffer_print(command, "=%s", value);
    }
}

/* Puts the fields together as a command; page.h tells how. Returns the token's verdict. */
static bool read_form(const connection *c, buffer *command, bool *pressed) {
    char form[MOST_FORM + 1];
    PRINT(form, "%s", buffer_text(&c->form));
    bool genuine = false;
    char *rest;
    for (char *key = strtok_r(form, "&", &rest); key; key = strtok_r(NULL, "&", &rest)) {
        char *value = strchr(key, '=');
        if (!value)
            continue;
        *value++ = '\0';
        if (lws_urldecode(key, key, MOST_FORM) < 0 || lws_urldecode(value, value, MOST_FORM) < 0)
            return false;
        if (str_equal(key, "token"))
            genuine = is_form_token(&c->web->origin_check, c->visitor, value);
        else
            add_field(command, key, value, pressed);
    }
    return genuine;
}

static void run(connection *c, const char *command, bool pressed) {
    if (!*command) {
        http_refuse(c, 400, "The form holds no command.");
        return;
    }
    session *s = session_of(c);
    if (!s)
        return;
    c->web->sessions.kept += !s->kept;
    s->kept = true;
    s->question = NULL;
    if (pressed) {
        s->undecided = true;
        buffer_clear(&s->questioned);
        buffer_add(&s->questioned, command);
    }
    answer_after(s, c, pressed ? "ping" : command);
}

void basic_submit(connection *c) {
    buffer fields = {0};
    bool pressed = false;
    bool genuine = read_form(c, &fields, &pressed);
    char *command = str_copy(buffer_text(&fields));
    if (genuine)
        run(c, text_trim(command), pressed);
    else
        http_refuse(c, 403,
                    c->web->host->serving
                        ? "The form's token is missing or old. Allow cookies and load /basic again."
                        : "The form's token is missing or old. Load /basic again.");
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
