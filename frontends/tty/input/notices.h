/* What a host says, in words that suit a screen where nothing is typed. */
#ifndef TTY_NOTICES_H
#define TTY_NOTICES_H

#include "kit/base/json.h"
#include "kit/present/keymap.h"

/* Appends a message, with the key or the page in the place of each command that it suggests. */
void notices_add_message(buffer *out, const keymap *keys, const char *message);

/* Appends how a game went for the user, who had its `seat` and was away when it ended. */
void notices_add_ending(buffer *out, const json_t *game);

#endif
