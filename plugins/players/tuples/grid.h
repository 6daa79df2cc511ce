/* A board of 2048 of any size, with tiles of any height. */
#ifndef TUPLES_GRID_H
#define TUPLES_GRID_H

#include "bitboard.h"

enum { LARGEST_SIDE = 8 };

typedef struct grid {
    int side;
    uint8_t ranks[LARGEST_SIDE * LARGEST_SIDE]; /* a tile's power of two; 0 where there is none */
} grid;

/* What a player makes of each slide from a grid. Those that are illegal may hold anything. */
typedef struct appraisal {
    double values[4];
    double chances[4]; /* to reach the tile of `goal_rank`, unless that is 0 */
    int goal_rank;
} appraisal;

grid grid_slid(const grid *g, parlor_direction way);

int grid_highest(const grid *g);

/* What its tiles would have scored, had they all been built from 2s. */
double grid_worth(const grid *g);

/* Fits a 4x4 grid into a bitboard with no tile above `highest_rank`, or as nearly as it can, by
 * halving all tiles above a rank that is missing. Such a board plays much the same. Returns the
 * highest rank that remains; the bitboard means nothing if that is above HIGHEST_RANK. */
int grid_fit(grid *g, int highest_rank, bitboard *b);

#endif
