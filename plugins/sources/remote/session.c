/* What goes to the host and to the table, and how the link is ended or tried again. */
#include "remote.h"

#include <stdlib.h>

enum { LAST_RETRY_MS = 2000 };

void remote_send(remote *r, purpose why, parlor_request *request, const char *command) {
    struct exchanges one = STAILQ_HEAD_INITIALIZER(one);
    exchanges_add(&one, why, request, command);
    exchanges_send(&one, &r->sent, r->link);
}

static void release_held(remote *r) {
    parlor_error unused;
    r->has_shown = true;
    while (r->held.length) {
        size_t length = strcspn(buffer_text(&r->held), "\n");
        r->host->feed(r->host, buffer_text(&r->held), length, true, &unused);
        buffer_consume(&r->held, length + 1);
    }
    buffer_free(&r->held);
}

/* A script's first command is taken once the table has heard anything but `seat`. So the `account`
 * line of signing in must not get there before the game does. */
int remote_pass(remote *r, const char *name, const char *text, size_t length, parlor_error *error) {
    if (!r->has_shown && r->held.length < PARLOR_MAX_LINE &&
        (str_equal(name, "account") || (r->held.length && str_equal(name, "seat")))) {
        buffer_append(&r->held, text, length);
        buffer_add(&r->held, "\n");
        return 0;
    }
    release_held(r);
    return r->host->feed(r->host, text, length, true, error);
}

void remote_feed(remote *r, json_t *event) {
    buffer text = {0};
    parlor_error unused;
    json_add(&text, json_incref(event), 0);
    remote_pass(r, json_text_at(event, "event"), buffer_text(&text), text.length, &unused);
    json_decref(event);
    buffer_free(&text);
}

static void dial(uv_timer_t *timer) {
    link_dial(((remote *)timer->data)->link);
}

void remote_dial_after(remote *r, uint64_t milliseconds) {
    uv_timer_start(&r->retry, dial, milliseconds, 0);
}

void remote_hang_up(remote *r) {
    if (r->link)
        link_drop(r->link);
    r->greeted = r->arrived = false;
    r->account.name[0] = '\0';
    uv_timer_stop(&r->poll);
    exchanges_fail(&r->sent, r->host, "the link dropped before the host answered");
}

void remote_retry_later(remote *r, const char *note) {
    remote_hang_up(r);
    if (!r->lost_at) {
        r->lost_at = uv_now(r->host->loop);
        r->host->set_note(r->host, note);
    }
    remote_dial_after(r, r->retry_ms);
    r->retry_ms = MIN(r->retry_ms * 2, LAST_RETRY_MS);
}

void remote_give_up(remote *r) {
    exchanges_fail(&r->postponed, r->host, "the host has gone");
    exchanges_fail(&r->unsent, r->host, "the host has gone");
}

/* They are a line each, after the first of its message. */
void remote_add_endings(buffer *out, const json_t *event) {
    const char *next = strchr(json_text_at(event, "message"), '\n');
    for (size_t i = 0; next && i < json_array_size(json_object_get(event, "ended")); i++) {
        buffer_append(out, next, 1 + strcspn(next + 1, "\n"));
        next = strchr(next + 1, '\n');
    }
}

/* A host tells of these only once, and a screen that closes at once would take them along. */
static void warn_of_endings(remote *r) {
    buffer text = {0};
    remote_add_endings(&text, r->account.with_endings);
    char *copy = str_copy(buffer_text(&text));
    for (char *rest = copy, *sentence; (sentence = strsep(&rest, "\n"));)
        if (*sentence)
            r->host->warn(r->host, sentence);
    free(copy);
    buffer_free(&text);
}

void remote_finish(remote *r, const char *trouble) {
    if (!r->has_shown && r->host->lingers)
        warn_of_endings(r);
    release_held(r);
    remote_hang_up(r);
    remote_give_up(r);
    r->finished = true;
    r->host->finish(r->host, trouble);
}

void remote_fail(remote *r, const json_t *event) {
    parlor_error error;
    set_error(&error, "%s says: %.200s", r->site.title, json_text_at(event, "message"));
    remote_finish(r, error.message);
}
