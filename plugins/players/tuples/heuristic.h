/* For boards that the networks do not cover: other sizes, and tiles too large for a bitboard. */
#ifndef TUPLES_HEURISTIC_H
#define TUPLES_HEURISTIC_H

#include "grid.h"

/* How good a slide looks, on no particular scale. */
double heuristic_value(const grid *g, parlor_direction way);

/* The share of the game's prospects that a slide of this value seems to give up, from 0 to 1. */
double heuristic_cost(double best, double value);

#endif
