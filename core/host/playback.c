#include "host/playback.h"

#include "host/mirror.h"
#include "host/service.h"
#include "protocol/follow.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum {
    LONGEST_PAUSE_MS = 1000,
    SHORTEST_PAUSE_MS = 20, /* on a screen, so that a bot's game can be followed at all */
    BATCH = 256,
};

struct playback {
    parlor_timeline timeline;
    follower follower;
    size_t next;    /* the entry to show next */
    size_t reached; /* entries below this have been shown, and logged, before */
    uint64_t shown_at;
    bool halted;
    uv_timer_t timer;
    uv_idle_t idle;
    handles handles;
};

void playback_open(table *t, double speed) {
    playback *p = t->playback = mem_alloc(1, sizeof *p);
    p->timeline.speed = speed;
    p->follower.plugins = t->core->plugins;
    p->handles.loop = &t->core->loop;
    handles_timer(&p->handles, &p->timer, t);
    handles_idle(&p->handles, &p->idle, t);
    t->shown.timeline = &p->timeline;
}

int playback_for_client(parlor_client *client, const char *title, int fd, parlor_error *error) {
    core *c = client->core;
    const parlor_plugin *source = catalog_find(c->plugins, "replay", PARLOR_SERVICE, error);
    bool full = c->table_count >= c->limits.tables || c->phase > RUNNING;
    if (full)
        set_error(error, "the host has no room for another table");
    if (!source || full) {
        close(fd);
        return full ? PARLOR_EFULL : PARLOR_EFAIL;
    }
    table *t = table_open(c, "replay");
    playback_open(t, 1);
    if (source_start(source, t, title, fd, error) < 0) {
        table_close(t);
        return PARLOR_EFAIL;
    }
    client_move(client, t);
    return 0;
}

void playback_close(table *t) {
    playback *p = t->playback;
    if (t->source)
        service_stop(t->source);
    if (!p)
        return;
    follower_free(&p->follower);
    handles_close(&p->handles, free, p);
    t->playback = NULL;
    t->shown.timeline = NULL;
}

void playback_end(table *t) {
    if (!t->playback)
        return;
    playback_close(t);
    match_free(&t->match);
    tape_free(&t->tape);
    t->match.setup.game = NULL;
    t->latest.seq = 0;
    t->remote_seat = -1;
    PRINT(t->name, "main");
    table_set_note(t, "");
}

static void update_timeline(table *t) {
    playback *p = t->playback;
    p->timeline.position = p->next ? p->next - 1 : 0;
    p->timeline.length = t->tape.length;
    p->timeline.marks = t->tape.marks;
    p->timeline.mark_count = t->tape.mark_count;
    table_changed(t);
}

void playback_clear(table *t) {
    playback *p = t->playback;
    tape_free(&t->tape);
    p->follower.match.setup.game = t->match.setup.game = t->shown.game = NULL;
    p->next = p->reached = 0;
    p->timeline.paused = false;
    t->shown.view = NULL;
    t->shown.seats[0] = t->shown.seats[1] = (parlor_seat){0};
    update_timeline(t);
}

/* Moves the playhead, and returns who should hear of it. */
static int arrive_at(table *t, size_t position) {
    playback *p = t->playback;
    int audience = position >= p->reached ? TO_ALL : TO_CLIENTS;
    p->next = position + 1;
    p->reached = MAX(p->reached, p->next);
    p->shown_at = uv_now(&t->core->loop);
    update_timeline(t);
    return audience;
}

static void show_next(table *t) {
    playback *p = t->playback;
    step s = t->tape.entries[p->next].step;
    parlor_effects effects;
    effects.count = 0;
    tape_advance(&t->tape, p->next, &t->match, &effects);
    table_publish(t, &s, &effects, arrive_at(t, p->next));
}

static void jump_to(table *t, size_t position) {
    tape_restore(&t->tape, position, &t->match);
    t->latest = t->tape.entries[position].step;
    table_publish_state(t, arrive_at(t, position));
}

static bool can_advance(const table *t) {
    const playback *p = t->playback;
    return !p->halted && !t->holds && p->next < t->tape.length && (!p->timeline.paused || !p->next);
}

static uint64_t milliseconds_to_next(const table *t) {
    const playback *p = t->playback;
    if (!p->next || p->timeline.live || p->timeline.speed == 0)
        return 0;
    const tape_entry *next = &t->tape.entries[p->next];
    int64_t shortest = t->core->lingers ? SHORTEST_PAUSE_MS : 0;
    if (t->core->lingers && next->step.type == PARLOR_EVENT_START)
        shortest = LONGEST_PAUSE_MS;
    int64_t pause = CLAMP(next->step.time - next[-1].step.time, shortest, LONGEST_PAUSE_MS);
    uint64_t due = p->shown_at + (uint64_t)((double)pause / p->timeline.speed);
    return due - MIN(due, uv_now(&t->core->loop));
}

static void show_due(table *t) {
    for (int i = 0; i < BATCH && can_advance(t) && !milliseconds_to_next(t); i++)
        show_next(t);
    playback_schedule(t);
}

static void on_timer(uv_timer_t *timer) {
    show_due(timer->data);
}

static void on_idle(uv_idle_t *idle) {
    show_due(idle->data);
}

void playback_schedule(table *t) {
    playback *p = t->playback;
    uv_timer_stop(&p->timer);
    uv_idle_stop(&p->idle);
    if (can_advance(t) && milliseconds_to_next(t))
        uv_timer_start(&p->timer, on_timer, milliseconds_to_next(t), 0);
    else if (can_advance(t))
        uv_idle_start(&p->idle, on_idle);
    bool ended = p->timeline.complete && p->next == t->tape.length;
    if (ended && t == t->core->main && (!t->core->lingers || !t->tape.length))
        core_quit(t->core);
}

void playback_halt(table *t) {
    t->playback->halted = true;
    playback_schedule(t);
}

static void forget_oldest(table *t) {
    playback *p = t->playback;
    size_t count = t->tape.length / 2;
    bool overrun = p->next <= count;
    tape_trim(&t->tape, count);
    p->next -= MIN(p->next, count);
    p->reached -= MIN(p->reached, count);
    if (overrun)
        jump_to(t, 0);
}

static int feed_event(table *t, json_t *event, parlor_error *error) {
    playback *p = t->playback;
    const follower *f = &p->follower;
    int status = follow_event(&p->follower, event, error);
    if (status == FOLLOWED_OTHER && p->timeline.live)
        mirror_hear(t, event);
    if (status == FOLLOWED_REPEAT && p->timeline.live && p->next == t->tape.length && !t->holds)
        table_publish_state(t, TO_CLIENTS);
    if (status != FOLLOWED_STEP)
        return MIN(status, 0);
    if (p->timeline.live || !t->tape.length)
        PRINT(t->name, "%s", f->table);
    tape_append(&t->tape, &f->step, &f->match, f->view.milestone);
    if (p->timeline.live && t->tape.length > LIVE_MEMORY)
        forget_oldest(t);
    update_timeline(t);
    if (p->timeline.live)
        show_due(t);
    else
        playback_schedule(t);
    return 0;
}

int playback_feed(table *t, const char *line, size_t length, bool live, parlor_error *error) {
    t->playback->timeline.live = live;
    json_t *event;
    int status = decode_line(line, length, &event, error);
    if (status < 0)
        return status;
    status = feed_event(t, event, error);
    t->has_heard |=
        !str_equal(json_text_at(event, "event"), "seat"); /* its position is still to come */
    json_decref(event);
    clients_wake(t);
    return status;
}

/* If there is nothing to show, they go back to where they came from. */
static void tell_viewers(table *t, const char *trouble) {
    table_set_note(t, trouble);
    for (parlor_client *client = TAILQ_FIRST(&t->clients), *next; client; client = next) {
        next = TAILQ_NEXT(client, at_table);
        if (!t->tape.length) {
            client_move(client, t->core->main);
            client_refresh(client);
        }
        reply_error(client, "bad-log", "%s", trouble);
    }
}

void playback_finish(table *t, const char *trouble) {
    if (trouble && t == t->core->main)
        core_fail(t->core, trouble);
    else if (trouble)
        tell_viewers(t, trouble);
    t->playback->timeline.complete = true;
    table_changed(t);
    playback_schedule(t);
}

int speed_parse(const char *text, double *speed, parlor_error *error) {
    *speed = 0;
    if (strcasecmp(text, "max") == 0)
        return 0;
    *speed = parse_decimal(text);
    if (*speed >= 0.01 && *speed <= 1e6)
        return 0;
    return INVALID(error, "the speed must be a number from 0.01 up, or max; not '%.40s'", text);
}

void playback_set_speed(table *t, double speed) {
    t->playback->timeline.speed = speed;
    table_changed(t);
    playback_schedule(t);
}

void playback_pause(table *t, bool paused) {
    t->playback->timeline.paused = paused;
    table_changed(t);
    playback_schedule(t);
}

void playback_show_finished(table *t) {
    t->playback->timeline.complete = t->playback->timeline.paused = true;
    jump_to(t, t->tape.length - 1);
}

void playback_seek(table *t, size_t position) {
    if (position == t->playback->next)
        show_next(t);
    else
        jump_to(t, position);
    playback_schedule(t);
}
