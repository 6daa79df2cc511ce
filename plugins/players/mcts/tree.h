/* Monte Carlo tree search: plays random games, and more of them after the moves that do well. */
#ifndef MCTS_TREE_H
#define MCTS_TREE_H

#include "kit/base/ranking.h"

/* Gives each move of a ranking that has been begun its value, by making about `budget` moves. Of
 * chances, only those that are proved are 0 or 1. Returns the number of games played. */
long tree_search(const parlor_question *q, parlor_ranking *ranking, long budget, dice *d);

#endif
