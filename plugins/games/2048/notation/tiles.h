/* The values of a board's cells, as tiles or as their exponents. */
#ifndef GAME_2048_TILES_H
#define GAME_2048_TILES_H

#include "notation/square.h"

typedef enum numbers { NUMBERS_UNSAID, NUMBERS_TILES, NUMBERS_EXPONENTS } numbers;

/* Moves past a leading "exponents:" or "tiles:". */
numbers numbers_take_word(const char **text);

/* Turns "1,024", "1.024" and "1 024" into "1024" in place. No group of a tile's last three digits
 * is a value by itself, so this never joins two cells. */
void tiles_ungroup(char *text);

/* Unless the user has said, the values are exponents only if they cannot be tiles.
 * Returns 0 or PARLOR_EINVAL. */
int tiles_read(board *b, const square *from, numbers meaning, parlor_error *error);

#endif
