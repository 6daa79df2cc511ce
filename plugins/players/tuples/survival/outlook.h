/* From a board's safety to what people want to know: the chance to reach the next large tile, and
 * the points still to come. A safety sees a few hundred moves ahead. Beyond that, a game is taken
 * to run the risks that the learner ran, less those that searching prevents. */
#ifndef SURVIVAL_OUTLOOK_H
#define SURVIVAL_OUTLOOK_H

#include "grid.h"
#include "network.h"

/* It reaches just past the last tile that a 4x4 board can hold. */
enum { LAST_RANK = 17, ALL_STRETCHES = (1 << LAST_RANK) / STRETCH + 4 };

/* What lies ahead of a tidy board in each stretch. Dangers are logarithms of odds, so they add. */
typedef struct outlook {
    float danger[ALL_STRETCHES + 1];
    float danger_seen[ALL_STRETCHES + 1]; /* the part of it that a safety shows */
    float points[ALL_STRETCHES + 1];
} outlook;

/* `even_danger` is as in a design, or 0 for play without a search. */
void outlook_fill(outlook *o, const float hazards[STRETCHES], float even_danger);

void outlook_appraise(const outlook *o, const grid *g, const float safeties[4], bool ends_at_goal,
                      appraisal *a);

#endif
