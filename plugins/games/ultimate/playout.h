/* Quick games to the end, by which the search judges a position. */
#ifndef ULTIMATE_PLAYOUT_H
#define ULTIMATE_PLAYOUT_H

#include "board.h"

#include "kit/base/ranking.h"

/* Returns the seat that wins, or PARLOR_NOBODY. */
int playout(board b, dice *d);

#endif
