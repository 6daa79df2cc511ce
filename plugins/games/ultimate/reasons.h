/* Why one move is worse than another. */
#ifndef ULTIMATE_REASONS_H
#define ULTIMATE_REASONS_H

#include "board.h"

/* The game's `explain`. */
bool reasons_explain(const void *state, parlor_move made, parlor_move better,
                     parlor_reason *reason);

#endif
