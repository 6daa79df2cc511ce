/* Where everything goes in a window of a given size. */
#ifndef TTY_LAYOUT_H
#define TTY_LAYOUT_H

#include "terminal/area.h"

#include <parlor/game.h>

typedef struct layout {
    bool compact; /* no title, and one row serves for the timeline, the link and notices */
    int stage;    /* the columns, from the left, in whose middle the board stands */
    area side;    /* what is left of the window on their right; may have no width */
    area title;
    area counters;
    area banner;
    area board;
    area timeline;
    area keys;
    area link;
    area notices;

    extent tile;
    extent gap; /* between tiles and around them; may be 0 */
} layout;

/* The smallest window that can show a view. */
extent layout_least(const parlor_view *view);

/* `window` is at least that. `ruled` boards have lines between their tiles. */
layout layout_compute(extent window, const parlor_view *view, bool ruled, int notice_rows);

/* The same with room for the racers beside the board, if the window has it. */
layout layout_with_side(extent window, const parlor_view *view, bool ruled, int notice_rows);

area layout_cell(const layout *l, int row, int column);

/* The cell at a place on the screen, or -1. */
int layout_cell_at(const layout *l, const parlor_view *view, int row, int column);

#endif
