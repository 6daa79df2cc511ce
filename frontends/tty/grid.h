/* Draws the board and its tiles. */
#ifndef TTY_GRID_H
#define TTY_GRID_H

#include "canvas.h"

void grid_draw(const layout *l, const palette *p, const parlor_view *view);

#endif
