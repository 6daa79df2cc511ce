/* Pointing at a cell, in games that are played by choosing one. */
#ifndef TTY_CURSOR_H
#define TTY_CURSOR_H

#include <parlor/game.h>

enum { NO_CELL = -1 };

/* `cursor` itself if it is on the board, else the middle cell. */
int cursor_within(const parlor_view *view, int cursor);

/* One cell on, stopping at the edges. */
int cursor_step(const parlor_view *view, int cursor, int rows, int columns);

/* The first cell of the `number`th distinct move in reading order, from 1; or NO_CELL. */
int cursor_numbered(const parlor_view *view, int number);

#endif
