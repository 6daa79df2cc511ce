#include "basic/sessions.h"

#include "basic/cookies.h"
#include "basic/fields.h"
#include "basic/session.h"
#include "http/response.h"
#include "kit/base/text.h"

#include <stdlib.h>
#include <string.h>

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

/* Returns NULL if it has refused the request. */
static session *session_of(connection *c, bool watching) {
    sessions *all = &c->web->sessions;
    session *s = session_find(c);
    if (s && *c->stamp && !str_equal(s->stamp, c->stamp) && LIST_EMPTY(&s->waiting)) {
        session_free(s);
        s = NULL;
    }
    bool follows = !s && !watching && *c->place;
    if ((c->form.length || follows) && !(s && s->kept) && all->kept >= all->capacity) {
        http_refuse(c, 503, "The host has no room for more guests at /basic.");
        return NULL;
    }
    if (!s && !(s = session_open(c, watching)))
        return NULL;
    if (follows)
        session_follow_guest(s, c);
    TAILQ_REMOVE(&all->by_age, s, in_all);
    TAILQ_INSERT_TAIL(&all->by_age, s, in_all);
    s->heard_at = uv_now(all->handles.loop);
    if (!uv_is_active((uv_handle_t *)&all->expiry))
        uv_timer_start(&all->expiry, on_expiry, all->idle_seconds * 1000, 0);
    return s;
}

void basic_show(connection *c) {
    cookies_read(c);
    session *s = session_of(c, false);
    if (s && s->kept && s->table)
        session_send_page(s, c);
    else if (s)
        session_answer_after(s, c, s->kept ? "list" : "");
}

/* Each look has a client of its own, which cannot play and leaves the guest's own seat alone. */
void basic_watch(connection *c, const char *table) {
    char command[2 * PARLOR_WORD] = "";
    if (*table && c->web->host->serving)
        PRINT(command, "watch %s", table);
    secret_draw(c->visitor);
    session *s = session_of(c, true);
    if (s)
        session_answer_after(s, c, command);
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
    session_answer_after(s, c, *c->invitation ? command : "ping");
}

static void run(connection *c, const char *command, bool pressed) {
    if (!*command) {
        http_refuse(c, 400, "The form holds no command.");
        return;
    }
    session *s = session_of(c, false);
    if (!s)
        return;
    session_keep(s);
    s->question = NULL;
    s->undecided = pressed || *c->invitation;
    buffer_clear(&s->questioned);
    if (*c->invitation)
        buffer_print(&s->questioned, "join %s", c->invitation);
    else
        buffer_add(&s->questioned, command);
    bool nameless = *c->invitation && str_equal(command, "name");
    session_answer_after(s, c, pressed || nameless ? "ping" : command);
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
