#include "host/tables/playback.h"

#include "host/loop/services.h"
#include "host/tables/keeping.h"
#include "host/tables/publish.h"

#include <stdlib.h>
#include <strings.h>

enum {
    LONGEST_PAUSE_MS = 1000,
    SHORTEST_PAUSE_MS = 20, /* on a screen, so that a bot's game can be followed at all */
    BATCH = 256,
};

static void show_due(void *user);

void playback_open(table *t, double speed) {
    playback *p = t->playback = mem_alloc(1, sizeof *p);
    p->timeline.speed = speed;
    p->follower.plugins = t->core->plugins;
    p->handles.loop = &t->core->loop;
    host_timer_open(&p->timer, &t->core->clock, &p->handles, show_due, t);
    handles_idle(&p->handles, &p->idle, t);
    t->shown.timeline = &p->timeline;
}

void playback_close(table *t) {
    playback *p = t->playback;
    if (p->source)
        service_stop(p->source);
    host_timer_stop(&p->timer);
    follower_free(&p->follower);
    handles_close(&p->handles, free, p);
    t->playback = NULL;
    t->shown.timeline = NULL;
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
    keeping_end(t, false);
    tape_free(&t->tape);
    t->match.setup.id[0] = '\0';
    p->follower.match.setup.game = t->match.setup.game = t->shown.game = NULL;
    p->next = p->reached = 0;
    p->timeline.paused = false;
    t->shown.view = NULL;
    t->shown.ticking = PARLOR_NOBODY;
    t->match.setup.terms = (parlor_terms){0};
    t->shown.seats[0] = t->shown.seats[1] = (parlor_seat){0};
    update_timeline(t);
}

/* Moves the playhead, and returns who should hear of it. */
static int arrive_at(table *t, size_t position) {
    playback *p = t->playback;
    int audience = position >= p->reached ? TO_ALL : TO_CLIENTS;
    p->next = position + 1;
    p->reached = MAX(p->reached, p->next);
    p->shown_at = clock_now(&t->core->clock);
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
    return due - MIN(due, clock_now(&t->core->clock));
}

static void show_due(void *user) {
    table *t = user;
    for (int i = 0; i < BATCH && can_advance(t) && !milliseconds_to_next(t); i++)
        show_next(t);
    playback_schedule(t);
}

static void on_idle(uv_idle_t *idle) {
    show_due(idle->data);
}

void playback_schedule(table *t) {
    playback *p = t->playback;
    host_timer_stop(&p->timer);
    uv_idle_stop(&p->idle);
    if (can_advance(t) && milliseconds_to_next(t))
        host_timer_after(&p->timer, milliseconds_to_next(t));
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

static void rename_players(table *t, const setup *s) {
    tape_rename(&t->tape, s);
    if (t->shown.game && str_equal(t->match.setup.id, s->id))
        for (int seat = 0; seat < match_game(&t->match)->seats; seat++)
            table_rename(t, seat, s->players[seat]);
}

void playback_take(table *t, followed what) {
    playback *p = t->playback;
    const follower *f = &p->follower;
    if (what == FOLLOWED_REPEAT && f->match.setup.renamed)
        rename_players(t, &f->match.setup);
    if (what == FOLLOWED_REPEAT && p->timeline.live && p->next == t->tape.length && !t->holds)
        table_publish_state(t, TO_CLIENTS);
    if (what != FOLLOWED_STEP)
        return;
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
}

void playback_shift(table *t, size_t count) {
    t->playback->next += count;
    t->playback->reached += count;
    update_timeline(t);
}

void playback_complete(table *t) {
    t->playback->timeline.complete = true;
    clients_wake(&t->waiting);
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

void playback_show_start(table *t) {
    jump_to(t, 0);
}

void playback_seek(table *t, size_t position) {
    if (position == t->playback->next)
        show_next(t);
    else
        jump_to(t, position);
    playback_schedule(t);
}
