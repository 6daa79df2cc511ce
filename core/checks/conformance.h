/* What every game must do, tried on seeded random playouts. */
#ifndef CHECKS_CONFORMANCE_H
#define CHECKS_CONFORMANCE_H

#include "match/computers.h"

typedef struct conformance {
    uint64_t games;
    uint64_t positions;
} conformance;

/* Whether a word already means something else than a move. */
typedef bool word_filter(const char *word);

/* Plays the game with its defaults and with each choice of each option. The game must be in
 * the catalog of `players`. Returns 0, or PARLOR_EFAIL with the first fault and the moves that led
 * to it. */
int conformance_check(computers *players, const parlor_plugin *game, word_filter *is_taken,
                      conformance *tried, parlor_error *error);

#endif
