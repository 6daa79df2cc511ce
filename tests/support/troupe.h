/* Guests of a site who play on through whatever happens to it, and note all that they are shown.
 * Pairs play tic-tac-toe, and some play 2048 alone. */
#ifndef SUPPORT_TROUPE_H
#define SUPPORT_TROUPE_H

#include "support/test.h"

typedef struct troupe troupe;

NEVER_NULL troupe *troupe_gather(const char *address, uint64_t seed);

/* Reads what has arrived, and lets those act whose time has come. Fails the test if two of them
 * have been shown different things, or if a connection has skipped a step of a game. */
void troupe_stir(troupe *t);

/* How many games each of them has seen to its end since this was last called with `anew`. */
size_t troupe_progress(troupe *t, bool anew);

/* They begin no more games. Returns whether all have seen their last one end. */
bool troupe_wind_down(troupe *t);

/* By "ID SEQ", the board that was shown; and by id, the last event of each game that has ended. */
NEVER_NULL json_t *troupe_positions(const troupe *t);
NEVER_NULL json_t *troupe_results(const troupe *t);

#endif
