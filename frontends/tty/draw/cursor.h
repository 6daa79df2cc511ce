/* Pointing at a cell, in games that are played by choosing one. */
#ifndef TTY_CURSOR_H
#define TTY_CURSOR_H

#include <parlor/table.h>

enum { NO_CELL = -1 };

/* `cursor` itself if it is on the board, else the middle cell. */
int cursor_within(const parlor_view *view, int cursor);

/* Where it goes when the position changes: to a legal cell near by, if the rules bar others. */
int cursor_settle(const parlor_view *view, const parlor_details *details, int cursor);

/* One cell on, stopping at the edges of the board, or of the region in which the move must be. */
int cursor_step(const parlor_view *view, const parlor_details *details, int cursor, int rows,
                int columns);

/* The cell that a digit's key stands for, or NO_CELL: the first of the `number`th distinct move in
 * reading order, from 1. They count in the cursor's region if it has one, and not at all on a large
 * board without. */
int cursor_numbered(const parlor_view *view, const parlor_details *details, int cursor, int number);

#endif
