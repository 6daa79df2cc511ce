/* When two names are the same: if they differ only in letter case, Unicode form, kinds of space or
 * lookalike letters. ICU has the tables.
 *
 * Case and looks cannot be folded in one step: "I" is a capital "i" but looks like "l". So a name
 * has two likenesses, one for each order, and names are the same if they share one. */
#ifndef CLUB_LIKENESS_H
#define CLUB_LIKENESS_H

#include <stdbool.h>

enum { LIKENESS_TEXT = 1024 };

typedef struct likeness {
    char forms[2][LIKENESS_TEXT]; /* "" for a name of which nothing can be seen */
} likeness;

/* Any thread. */
void likeness_of(const char *name, likeness *l);
bool likeness_is_shared(const likeness *a, const likeness *b);

/* Likenesses that were stored under another version have to be made again. */
int likeness_version(void);

#endif
