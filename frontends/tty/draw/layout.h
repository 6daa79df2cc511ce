/* Where everything goes in a window of a given size. */
#ifndef TTY_LAYOUT_H
#define TTY_LAYOUT_H

#include "terminal/area.h"

#include "kit/present/details.h"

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
    area link; /* notices follow it, down to the end of the window */

    extent tile;
    extent gap;       /* between tiles and around them; may be 0 */
    seams lines;      /* where a board with regions, which has no gaps, has lines instead */
    bool coordinates; /* in the row above the board, and the columns on its left */
} layout;

enum { ROW_NUMBER_WIDTH = 3 };

/* The smallest board that can show a view, and the smallest window. */
extent layout_least_board(const parlor_view *view, const parlor_details *details);
extent layout_least(const parlor_view *view, const parlor_details *details);

/* `window` is at least that. `ruled` boards have lines between their tiles. */
layout layout_compute(extent window, const parlor_view *view, const parlor_details *details,
                      bool ruled, int notice_rows);

/* The same with room for the racers beside the board, if the window has it. */
layout layout_with_side(extent window, const parlor_view *view, const parlor_details *details,
                        bool ruled, int notice_rows);

/* Only a board, on the left of `room`, which holds at least the smallest one. */
layout layout_within(area room, const parlor_view *view, const parlor_details *details, bool ruled);

/* Only a board with regions, on the right of `room`. */
layout layout_of_regions(area room, const parlor_view *view, const parlor_details *details);

area layout_region(const layout *l, const parlor_region *region);
area layout_cell(const layout *l, int row, int column);

/* The cell at a place on the screen, or -1. */
int layout_cell_at(const layout *l, const parlor_view *view, int row, int column);

#endif
