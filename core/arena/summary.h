/* An arena's results as JSON, and that JSON for people. */
#ifndef ARENA_SUMMARY_H
#define ARENA_SUMMARY_H

#include "arena/arena.h"

json_t *summary_of(const arena *a, const results *r);

/* The first's lead over the second on the same seeds, game by game. */
json_t *summary_difference(const results *first, const results *second);

/* Also shows "versus" and "difference", if the summary has them. */
void summary_add_text(buffer *out, json_t *summary);

#endif
