/* Wins, blocks and forks: the game's `explain` and `stage`. */
#ifndef TICTACTOE_REASONS_H
#define TICTACTOE_REASONS_H

#include "grid.h"

#include <parlor/game.h>

#define STAGES "take the win|block the line|see the fork"

bool reasons_explain(const void *state, parlor_move made, parlor_move better, parlor_reason *r);
int reasons_stage(const void *state);

#endif
