/* Who is ahead of whom in an arena, and how surely. */
#ifndef ARENA_RANKS_H
#define ARENA_RANKS_H

#include "arena/arena.h"

/* Gives a report its "standings", "crosstable" and "gaps". */
void ranks_add(json_t *report, const arena *a);

#endif
