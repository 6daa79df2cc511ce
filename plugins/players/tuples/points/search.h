/* Expectimax over the values of a network of version 1. */
#ifndef POINTS_SEARCH_H
#define POINTS_SEARCH_H

#include "network.h"

/* Writes the points to be expected from each direction, its own included; -1 if it is illegal. */
void search_points(const points_network *n, const search_terms *terms, bitboard b, float values[4]);

#endif
