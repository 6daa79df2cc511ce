/* Setting up the next game from what the host's `games` reply offers. */
#ifndef TTY_GAME_FORM_H
#define TTY_GAME_FORM_H

#include "pages/list.h"

#include "kit/base/json.h"

/* All zeroes is one that has nothing to offer. */
typedef struct game_form {
    json_t *games;
    size_t game;
} game_form;

/* Takes a reference to `games`, and starts from what `table`, which may be NULL, is playing. */
void game_form_load(game_form *c, json_t *games, const parlor_table *table);
void game_form_free(game_form *c);

/* Adds a row for the game and one for each of its options. The others take an item's `index`. */
void game_form_add_rows(const game_form *c, list *rows, int action);
void game_form_adjust(game_form *c, size_t index, int step);
const char *game_form_help(const game_form *c, size_t index);

/* Appends the `new` command for what has been chosen. */
void game_form_add_command(const game_form *c, buffer *out);

#endif
