/* Grades the moves of one game against a computer player. docs/coach.md explains the method. It
 * blocks, and suits any thread. */
#ifndef MATCH_REVIEW_H
#define MATCH_REVIEW_H

#include "kit/base/json.h"
#include "match/computers.h"

/* Start one with its first three fields. */
typedef struct review {
    computer *coach;
    int effort;
    const atomic_bool *cancelled;

    json_t *moves;
    double penalties[PARLOR_MAX_SEATS];
    size_t counts[PARLOR_MAX_SEATS];
    parlor_scale scale;
    double expected; /* what the latest move promised, before its spawn; or NAN */
    double worst_share;
    uint64_t worst_seq;
} review;

/* Takes each step of the game in turn, with the match as it stood before it. `position` is where
 * that was on a timeline. Returns 0, PARLOR_ECANCELED or PARLOR_EFAIL. */
int review_step(review *r, const match *before, const step *s, size_t position,
                parlor_error *error);

/* The verdict, given the match at its end; `r` is then ready for another game. */
json_t *review_finish(review *r, const match *end);

/* A ranking as the `hint` reply. */
json_t *review_hint(const match *m, const parlor_ranking *ranking, const char *player);

#endif
