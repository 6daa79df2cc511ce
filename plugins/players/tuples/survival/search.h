/* Expectimax over a network's safeties. */
#ifndef SURVIVAL_SEARCH_H
#define SURVIVAL_SEARCH_H

#include "network.h"

/* Writes the safety of each direction for a player who searches; -1 if it is illegal. The budget is
 * for a board in grave danger, and a safer one gets less. */
void search_safeties(const network *n, const search_terms *terms, bitboard b, float safeties[4]);

#endif
