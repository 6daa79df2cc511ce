/* Players of 2048 of mixed strength, and what reviews make of their games. */
#ifndef SUPPORT_PUPILS_H
#define SUPPORT_PUPILS_H

#include "match/review.h"
#include "support/players.h"

typedef struct pupil {
    const char *name;
    const char *habit; /* the initials of the slides, as it likes them; NULL for any at random */
    int percent;       /* of its moves that are the coach's */
} pupil;

/* Weakest first, roughly. The first WEAK_PUPILS never ask the coach. */
enum { WEAK_PUPILS = 3, PUPILS = 10 };
extern const pupil pupils[PUPILS];

/* Plays a whole game, and returns its finished review. */
NEVER_NULL review *pupil_play(computers *players, const pupil *p, uint64_t seed);

/* Spearman's, with ties as they come. */
double rank_correlation(const double *a, const double *b, size_t count);

#endif
