/* Pieces drawn large: a cross for the label X, a ring for O, and a disc for any other. */
#ifndef TTY_PIECE_H
#define TTY_PIECE_H

#include "terminal/canvas.h"

/* Fills most of `tile` at a `scale` of 1. With `fine`, half blocks give square pixels, and the
 * tile is taken to reach half a row further down. A small tile just gets the label. */
void piece_draw(area tile, style look, const char *label, bool fine, double scale);

#endif
