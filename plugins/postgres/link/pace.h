/* Gathers what is to be sent on a wire into batches, one in flight. A commit costs far more than a
 * move in it, so a batch also keeps some distance from the one before. */
#ifndef POSTGRES_PACE_H
#define POSTGRES_PACE_H

#include "kit/io/handles.h"

typedef struct pace {
    void (*send)(void *user); /* is called just before the loop waits; calls `pace_done` later */
    void *user;
    uint64_t rest_ms;
    uint64_t sent_at;
    bool is_wanted, is_in_flight;
    uv_prepare_t prepare;
    uv_timer_t timer;
} pace;

void pace_open(pace *p, handles *group, void (*send)(void *user), void *user);

static inline void pace_want(pace *p) {
    p->is_wanted = true;
}

static inline void pace_done(pace *p) {
    p->is_in_flight = false;
}

#endif
