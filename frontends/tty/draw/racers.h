/* The racers of a `standings` line: a row for each, and their boards in small. */
#ifndef TTY_RACERS_H
#define TTY_RACERS_H

#include "club_replies.h"
#include "terminal/canvas.h"
#include "ticker.h"

typedef struct racers {
    const club_replies *replies; /* which have standings */
    const palette *palette;
    ticker *ticker;
} racers;

/* The columns that the panel needs for a list alone, and those that it likes to have. */
enum { RACERS_NARROWEST = 20, RACERS_USUAL = 35, RACERS_WIDEST = 71 };

/* Appends the user's place, the goal and the time left, or how it has ended. */
void racers_add_summary(const racers *r, buffer *out);

/* Beside the user's own board: the leaders and the user's neighbours, as many as fit. */
void racers_draw_panel(const racers *r, area where);

/* Everyone, a page at a time. Brings `*page` into range, and returns the number of pages. */
int racers_draw_field(const racers *r, area where, int *page);

#endif
