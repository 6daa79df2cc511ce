/* The one clock of the host, and timers on it. Nothing else in the host asks for the time, so a
 * test that moves this clock need not wait for a hold to run out. */
#ifndef HOST_CLOCK_H
#define HOST_CLOCK_H

#include "kit/io/handles.h"

#include <parlor/clock.h>
#include <sys/queue.h>

typedef struct host_clock {
    parlor_clock offered; /* first, so that what services hold is the clock */
    uv_loop_t *loop;
    uint64_t advanced;
    int64_t date_shift;
    LIST_HEAD(, host_timer) set;
} host_clock;

void clock_open(host_clock *c, uv_loop_t *loop);

/* In milliseconds: one that never steps back, for how long things take; and Unix time. */
uint64_t clock_now(const host_clock *c);
int64_t clock_date(const host_clock *c);

typedef struct host_timer {
    uv_timer_t handle;
    host_clock *clock;
    void (*ring)(void *user);
    void *user;
    uint64_t due;
    bool is_set;
    LIST_ENTRY(host_timer) in_clock;
} host_timer;

/* Stop a timer before its group closes. */
void host_timer_open(host_timer *t, host_clock *c, handles *group, void (*ring)(void *user),
                     void *user);

/* It rings once, on a later turn of the loop: at that time of clock_now, or after that long. */
void host_timer_at(host_timer *t, uint64_t due);
void host_timer_after(host_timer *t, uint64_t milliseconds);
void host_timer_stop(host_timer *t);

#endif
