/* Draws the board and its tiles. */
#ifndef TTY_GRID_H
#define TTY_GRID_H

#include "draw/layout.h"
#include "draw/motion.h"
#include "terminal/canvas.h"
#include "terminal/display.h"

typedef struct grid {
    const layout *layout;
    const palette *palette;
    const parlor_view *view;
    const parlor_details *details;
    const char *const *seat_names; /* NULL shows every cell as it is, whoever owns its region */
    const motion *motion;
    int cursor; /* or NO_CELL, when no cell can be chosen */
} grid;

void grid_draw(const grid *g);

/* 262144 becomes "262k" if it must. */
void grid_fit_label(char fitted[PARLOR_WORD], const char *label, int width);

/* Sends the drawn cells to the terminal one look at a time. Going row by row, as ncurses does,
 * would select each tile's colours again on every row, and those of the gaps too. */
void grid_send(const grid *g, display *to);

#endif
