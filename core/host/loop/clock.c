#include "host/loop/clock.h"

uint64_t clock_now(const host_clock *c) {
    return uv_now(c->loop) + c->advanced;
}

int64_t clock_date(const host_clock *c) {
    return unix_milliseconds() + (int64_t)c->advanced + c->date_shift;
}

void host_timer_open(host_timer *t, host_clock *c, handles *group, void (*ring)(void *user),
                     void *user) {
    *t = (host_timer){.clock = c, .ring = ring, .user = user};
    handles_timer(group, &t->handle, t);
}

void host_timer_stop(host_timer *t) {
    if (!t->is_set)
        return;
    t->is_set = false;
    LIST_REMOVE(t, in_clock);
    uv_timer_stop(&t->handle);
}

static void on_due(uv_timer_t *handle) {
    host_timer *t = handle->data;
    host_timer_stop(t);
    t->ring(t->user);
}

static void wind(host_timer *t) {
    uv_timer_start(&t->handle, on_due, t->due - MIN(t->due, clock_now(t->clock)), 0);
}

void host_timer_at(host_timer *t, uint64_t due) {
    if (!t->is_set)
        LIST_INSERT_HEAD(&t->clock->set, t, in_clock);
    t->is_set = true;
    t->due = due;
    wind(t);
}

void host_timer_after(host_timer *t, uint64_t milliseconds) {
    host_timer_at(t, clock_now(t->clock) + milliseconds);
}

static uint64_t tell_now(const parlor_clock *self) {
    return clock_now((const host_clock *)self);
}

static int64_t tell_date(const parlor_clock *self) {
    return clock_date((const host_clock *)self);
}

static void advance(parlor_clock *self, uint64_t milliseconds) {
    host_clock *c = (host_clock *)self;
    c->advanced += milliseconds;
    host_timer *t;
    LIST_FOREACH (t, &c->set, in_clock)
        wind(t);
}

static void shift_date(parlor_clock *self, int64_t milliseconds) {
    ((host_clock *)self)->date_shift += milliseconds;
}

void clock_open(host_clock *c, uv_loop_t *loop) {
    *c = (host_clock){.offered = {tell_now, tell_date, advance, shift_date}, .loop = loop};
}
