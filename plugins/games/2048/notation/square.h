/* Finds the board in a sheet: as its rows, as a flat list, or inside a margin or a saved game. */
#ifndef GAME_2048_SQUARE_H
#define GAME_2048_SQUARE_H

#include "board.h"
#include "notation/sheet.h"

typedef struct square {
    size_t size;
    field cells[LARGEST_SIZE * LARGEST_SIZE];
} square;

/* `size` is 0 unless it was given; it then settles what is ambiguous. `s` may be changed.
 * Returns 0 or PARLOR_EINVAL. */
int square_find(square *found, sheet *s, size_t size, parlor_error *error);

#endif
