/* For player plugins. */
#ifndef KIT_RANKING_H
#define KIT_RANKING_H

#include "kit/base/common.h"

#include <parlor/player.h>
#include <stdalign.h>

/* Start one as (dice){seed}. */
typedef struct dice {
    uint64_t seed;
    uint64_t rolls;
} dice;

/* A number below `sides`, which is at most 2^32. */
static inline size_t dice_roll(dice *d, size_t sides) {
    return (size_t)((split_mix(d->seed, ++d->rolls) >> 32) * sides >> 32);
}

/* Lists the legal moves in random order, each with the value 0. */
void ranking_begin(parlor_ranking *r, parlor_scale scale, const parlor_question *q, dice *d);

/* Best first; equal moves keep their order. */
void ranking_sort(parlor_ranking *r);

/* 1 if a game is won for `seat`, -1 if it is lost, else 0. */
static inline int outcome_for(const parlor_standing *now, int seat) {
    if (now->status == PARLOR_WON)
        return now->winner < 0 || now->winner == seat ? 1 : -1;
    return now->status == PARLOR_LOST ? -1 : 0;
}

/* Room for any game's state. */
typedef struct any_state {
    alignas(max_align_t) unsigned char bytes[PARLOR_MAX_STATE];
} any_state;

static inline bool is_cancelled(const parlor_question *q) {
    return atomic_load_explicit(q->cancelled, memory_order_relaxed);
}

#endif
