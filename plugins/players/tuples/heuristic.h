/* For boards that the networks do not cover: other sizes, and tiles too large for a bitboard. */
#ifndef TUPLES_HEURISTIC_H
#define TUPLES_HEURISTIC_H

#include <parlor/game.h>

enum { LARGEST_SIDE = 8 };

typedef struct grid {
    int side;
    uint8_t ranks[LARGEST_SIDE * LARGEST_SIDE];
} grid;

/* How good a slide looks, on no particular scale. */
double heuristic_value(const grid *g, parlor_direction way);

#endif
