/* Why one slide is worse than another. */
#ifndef GAME_2048_REASONS_H
#define GAME_2048_REASONS_H

#include "board.h"

/* The game's `explain`. */
bool reasons_explain(const void *state, parlor_move made, parlor_move better,
                     parlor_reason *reason);

#endif
