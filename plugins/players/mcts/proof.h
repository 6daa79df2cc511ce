/* Looks at every line of play a few moves deep, for what random games would miss: wins and losses
 * that can be forced. */
#ifndef MCTS_PROOF_H
#define MCTS_PROOF_H

#include <parlor/player.h>

/* A win is worth this, less the moves that it takes; a loss, as much below 0. */
enum { PROOF_WIN = 1000 };

/* Writes the worth of each move of the ranking, and leaves `worths` at 0 where nothing is forced.
 * It takes the moves in their order, and stops after making about `budget`, but always sees a win
 * in one and a loss in one. Returns true if it has followed every line to its end, so that 0 is a
 * draw.
 */
bool proof_search(const parlor_question *q, const parlor_ranking *ranking, long budget,
                  int worths[PARLOR_MAX_MOVES]);

#endif
