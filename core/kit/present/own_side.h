/* A table as the person in one seat sees it. `seat` is what the host gives for their client, and is
 * -1 for a watcher. `table` may be NULL or have no game. */
#ifndef KIT_OWN_SIDE_H
#define KIT_OWN_SIDE_H

#include "kit/base/buffer.h"

#include <parlor/table.h>

/* The name that scores in the game shown. It differs from `next`, the client's name, after a rename
 * that applies only from the next game on. */
const char *own_name(const parlor_table *table, int seat, const char *next);

/* The side to call "you" in a game for two; -1 for a watcher, or if two share the keyboard. */
int own_side(const parlor_table *table, int seat);

typedef struct verdict {
    char banner[sizeof(((parlor_view *)0)->banner) + PARLOR_WORD];
    const char *brief; /* "You win" or "You lose"; or "" if the banner is the game's own */
    parlor_mood mood;
} verdict;

/* The banner and mood of a table's game, turned to that side once it has won or lost. */
verdict own_verdict(const parlor_table *table, int seat);

/* Appends a place in a race or on a list, as "1st" or "22nd". */
void place_add(buffer *out, int64_t place);

/* Appends a score, as "1 point" or "48 points". */
void points_add(buffer *out, int64_t score);

#endif
