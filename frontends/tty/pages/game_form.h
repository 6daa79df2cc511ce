/* Setting up the next game from what the host's `games` reply offers. */
#ifndef TTY_GAME_FORM_H
#define TTY_GAME_FORM_H

#include "widgets/list.h"

#include "kit/base/json.h"

/* All zeroes is one that has nothing to offer. */
typedef struct game_form {
    json_t *games;
    size_t game;
} game_form;

/* Copies `games`, and starts from what `table`, which may be NULL, is playing. */
void game_form_load(game_form *c, json_t *games, const parlor_table *table);
void game_form_free(game_form *c);

/* Adds the terms that a club offers to each game's options. */
void game_form_offer_terms(game_form *c);

/* An option to add to a game's own. The first of its `choices`, which are written "a|b", is the
 * default and is left out of commands. */
json_t *game_form_extra(const char *name, const char *choices, const char *help);

/* Of the chosen game. Each is "" if there is no such thing. */
const char *game_form_game(const game_form *c);
const char *game_form_value(const game_form *c, const char *name);
bool game_form_is_for_one(const game_form *c);
void game_form_set(game_form *c, const char *name, const char *value);

/* Adds a row for the game and one for each of its options. The others take an item's `index`. */
void game_form_add_rows(const game_form *c, list *rows, int action);
void game_form_adjust(game_form *c, size_t index, int step);
const char *game_form_help(const game_form *c, size_t index);

/* Appends " name=value" for what has been chosen, but for the names in the list `skipped`. */
void game_form_add_options(const game_form *c, const char *skipped, buffer *out);

/* Appends the `new` command for what has been chosen. */
void game_form_add_command(const game_form *c, buffer *out);

#endif
