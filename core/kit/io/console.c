#include "kit/io/console.h"

#include "kit/base/text.h"

#include <errno.h>
#include <parlor/coaching.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATIENCE_MS = 200 };

/* Commands stop at any backlog, the table only at this one: so the answer to a command that is
 * already on its way to another host still finds room. */
enum { HOLD_BACKLOG = 2 * PARLOR_MAX_LINE };

static void leave(console *c) {
    c->leaving = true;
    c->host->quit(c->host);
}

/* A question is at no table, so there is no game to ask. These are the moves that any view can
 * offer: a direction, or a cell by its name or number. Others need `answer` before them. */
static bool looks_like_a_move(const char *command, size_t length) {
    char text[PARLOR_WORD];
    PRINT(text, "%.*s", (int)MIN(length, sizeof text), command);
    char *word = text_trim(text);
    text_lower(word);
    const char *number =
        word + (strncmp(word, "cell ", strlen("cell ")) == 0 ? strlen("cell ") : *word >= 'a');
    uint64_t unused;
    return length < sizeof text &&
           (choice_has("left|right|up|down|?", word) || parse_number(number, &unused));
}

void console_submit(console *c, const char *command, size_t length) {
    char answer[2 * PARLOR_WORD];
    if (c->is_asked && looks_like_a_move(command, length)) {
        PRINT(answer, "answer %.*s", (int)length, command);
        command = answer;
        length = strlen(answer);
    }
    c->ready = c->host->submit(c->client, command, length) < 0;
    c->leaving |= c->ready;
}

/* Under `parlor drill` one question follows another, until there is none to be had. */
static void follow_drill(console *c, const parlor_event *event) {
    bool is_answered = str_equal(event->name, "answered");
    if (*c->drills && !c->is_asked && str_equal(event->name, "error")) {
        c->host->fail(c->host, event->text);
        leave(c);
    }
    c->is_asked = str_equal(event->name, "drill") ||
                  (c->is_asked && !is_answered && !parlor_event_has_position(event));
    if (*c->drills && is_answered)
        console_submit(c, c->drills, strlen(c->drills));
}

/* A table that plays on by itself is not cut short by the end of input. Another host's lobby is no
 * such table, unless its note says that something is awaited there. */
static bool runs_by_itself(const console *c) {
    const parlor_table *t = c->table;
    if (!t || t != c->host->table || !t->timeline)
        return t && t->autoplaying;
    if (t->timeline->live && !t->game && !*t->note)
        return false;
    return !t->timeline->paused && !(c->host->allowed(c->client) & PARLOR_MAY_MOVE);
}

static void take_lines(void *user) {
    console *c = user;
    if (c->host->input_taken)
        return;
    for (line next; c->ready && !c->behind && !c->leaving;) {
        if (!input_next(&c->input, &next)) {
            if (c->input.lines.ended && !runs_by_itself(c))
                leave(c);
            return;
        }
        if (!c->style->intercept || !c->style->intercept(c, &next))
            console_submit(c, next.text, next.length);
    }
}

static void on_event(void *user, const parlor_event *event) {
    console *c = user;
    c->table = event->table;
    /* Another host can send news without end, and a reader that is behind must not pay for it. */
    if (!c->broken && !(c->holding && event->type == PARLOR_EVENT_NEWS))
        c->style->show(c, event);
    follow_drill(c, event);
    if (event->type == PARLOR_EVENT_REPLY && str_equal(event->name, "bye"))
        leave(c);
    if (event->type == PARLOR_EVENT_READY)
        c->ready = true;
    bool may_end_wait = event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_STATE ||
                        event->type == PARLOR_EVENT_REPLY;
    if (event->type == PARLOR_EVENT_READY || event->type == PARLOR_EVENT_OVER ||
        (may_end_wait && c->table && c->table->timeline && c->table->timeline->live))
        take_lines(c);
}

static void write_what_fits(console *c) {
    while (c->output.length) {
        ssize_t written = output_write(&c->destination, buffer_text(&c->output), c->output.length);
        if (written < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        if (written < 0) {
            parlor_error error;
            set_error(&error, "cannot write to standard output: %s", strerror(errno));
            c->host->fail(c->host, error.message);
            c->broken = true;
            leave(c);
        }
        buffer_consume(&c->output, written < 0 ? c->output.length : (size_t)written);
    }
}

static void on_closed(void *user) {
    console *c = user;
    const parlor_host *host = c->host;
    lines_free(&c->input.lines);
    buffer_free(&c->output);
    output_close(&c->destination);
    free(c);
    host->stopped(host);
}

static void flush(console *c);

static void on_writable(uv_poll_t *poll, int status, int events) {
    flush(poll->data);
}

static void flush(console *c) {
    write_what_fits(c);
    bool behind = c->output.length > 0;
    if (!c->client && !behind) {
        handles_close(&c->handles, on_closed, c);
        return;
    }
    bool holding = c->output.length > (c->holding ? 0 : HOLD_BACKLOG);
    if (c->client && holding != c->holding)
        c->host->hold(c->client, c->holding = holding);
    if (behind == c->behind)
        return;
    c->behind = behind;
    if (c->pollable)
        uv_poll_start(&c->writable, behind ? UV_WRITABLE : 0, on_writable);
    if (c->client)
        take_lines(c);
}

static void before_waiting(uv_prepare_t *prepare) {
    flush(prepare->data);
}

console *console_start(const parlor_host *host, const console_style *style, size_t size) {
    console *c = mem_alloc(1, size);
    *c = (console){.host = host, .style = style, .handles = {.loop = host->loop}};
    if (!host->input_taken)
        input_open(&c->input, &c->handles, STDIN_FILENO, PARLOR_MAX_COMMAND, take_lines, c);
    c->destination = output_open(STDOUT_FILENO);
    c->pollable = handles_poll(&c->handles, &c->writable, c->destination.fd, c);
    handles_prepare(&c->handles, &c->flush, before_waiting, c);
    handles_timer(&c->handles, &c->patience, c);
    c->client = host->connect(host, PARLOR_CLIENT_PLAYS | PARLOR_CLIENT_PATIENT, on_event, c);
    if (host->setting(host, PARLOR_DRILL_SETTING)) {
        PRINT(c->drills, "drill %s", host->setting(host, PARLOR_DRILL_SETTING));
        console_submit(c, c->drills, strlen(c->drills));
    }
    return c;
}

static void check_patience(uv_timer_t *timer) {
    console *c = timer->data;
    if (c->host->hurried)
        handles_close(&c->handles, on_closed, c);
}

void console_stop(void *instance) {
    console *c = instance;
    c->leaving = true;
    c->host->disconnect(c->client);
    c->client = NULL;
    uv_timer_start(&c->patience, check_patience, PATIENCE_MS, PATIENCE_MS);
    flush(c);
}
