/* How a game for two has ended, for a player who was not at its table. */
#ifndef CLUB_ENDINGS_H
#define CLUB_ENDINGS_H

#include "store/store.h"

/* The operand is a game's id. Given the `account`, it replies with `ended`. */
extern const chore chore_ending;

/* Given whom that is `for`, they keep it for when the account next comes, and forget it again. */
extern const chore chore_keep_ending, chore_drop_ending;

/* Gives an `account` line the `ended` that has been kept, if there is any, and forgets it.
 * What is too much for one line is left for the next. */
void endings_add_unheard(store *s, const char *account, json_t *line, buffer *text);

#endif
