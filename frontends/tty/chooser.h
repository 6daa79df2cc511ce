/* Setting up the next game from what the host's `games` reply offers. */
#ifndef TTY_CHOOSER_H
#define TTY_CHOOSER_H

#include "list.h"

#include "kit/base/json.h"

/* All zeroes is one that has nothing to offer. */
typedef struct chooser {
    json_t *games;
    size_t game;
} chooser;

/* Takes a reference to `games`, and starts from what `table`, which may be NULL, is playing. */
void chooser_load(chooser *c, json_t *games, const parlor_table *table);
void chooser_free(chooser *c);

/* Adds a row for the game and one for each of its options. The others take an item's `index`. */
void chooser_add_rows(const chooser *c, list *rows, int action);
void chooser_adjust(chooser *c, size_t index, int step);
const char *chooser_help(const chooser *c, size_t index);

/* Appends the `new` command for what has been chosen. */
void chooser_add_command(const chooser *c, buffer *out);

#endif
