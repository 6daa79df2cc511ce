/* Monte Carlo tree search, which also proves wins, draws and losses. */
#ifndef ULTIMATE_SEARCH_H
#define ULTIMATE_SEARCH_H

#include "board.h"

#include <parlor/player.h>

/* Ranks the moves by their chances, in which a draw counts half and only a proof gives 0 or 1.
 * Returns the number of playouts, which is below `budget` if all was proved or called off. */
long search_rank(const parlor_question *q, long budget, parlor_ranking *ranking);

/* What a move is worth at a glance: 1 for taking a small board, a little for making or ending a
 * threat in one. `after` is the position that it leads to. */
float search_glance(const board *before, const board *after, unsigned small);

#endif
