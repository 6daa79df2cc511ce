/* A board in a JSON object: the `gameState` of the original game, or any "board" that is a list. */
#ifndef GAME_2048_GAME_STATE_H
#define GAME_2048_GAME_STATE_H

#include "kit/base/buffer.h"

bool game_state_is_meant(const char *text);

/* Appends the board as rows of text. Returns 0 or PARLOR_EINVAL. */
int game_state_add_rows(buffer *rows, const char *text, parlor_error *error);

#endif
