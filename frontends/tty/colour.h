/* Measuring colours, and finding them among a terminal's 256. */
#ifndef TTY_COLOUR_H
#define TTY_COLOUR_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t rgb; /* 0xRRGGBB */

enum { INDEXED_COLOURS = 256 };

/* The WCAG ratio, from 1 to 21. */
double colour_contrast(rgb a, rgb b);

/* For an index from 16 up; those below differ from terminal to terminal. */
rgb colour_of_index(int index);

/* The index from 16 up that looks most like `wanted`, leaving out the `used` ones if not NULL. */
int colour_nearest_index(rgb wanted, const bool used[INDEXED_COLOURS]);

#endif
