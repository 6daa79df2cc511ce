/* Where a recording stands, and the marks that can be jumped to. */
#ifndef TTY_TIMELINE_H
#define TTY_TIMELINE_H

#include "terminal/canvas.h"

#include "kit/base/json.h"

/* `review`, whose mistakes are marked too, may be NULL. */
void timeline_draw(area row, const palette *p, const parlor_timeline *t, const json_t *review);

/* The position of the nearest mark in `direction`, 1 or -1; without one, the end or the start. */
size_t timeline_next_mark(const parlor_timeline *t, int direction, bool games_only);

#endif
