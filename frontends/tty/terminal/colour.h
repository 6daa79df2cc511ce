/* Finding a theme's colours among a terminal's 256. */
#ifndef TTY_COLOUR_H
#define TTY_COLOUR_H

#include "kit/present/theme.h"

enum { INDEXED_COLOURS = 256 };

/* For an index from 16 up; those below differ from terminal to terminal. */
rgb colour_of_index(int index);

/* The index from 16 up that looks most like `wanted`, leaving out the `used` ones if not NULL. */
int colour_nearest_index(rgb wanted, const bool used[INDEXED_COLOURS]);

/* Like colour_legible, for an index from 16 up. */
int colour_legible_index(int index, rgb ground);

#endif
