/* Expectimax over a network's values. */
#ifndef TUPLES_SEARCH_H
#define TUPLES_SEARCH_H

#include "network.h"

#include <stdatomic.h>

typedef struct search_terms {
    const slide_table *slides;
    const network *network;
    float four_chance;
    uint64_t budget; /* in positions valued; it looks as deep as that allows */
    const atomic_bool *cancelled;
} search_terms;

/* Writes the points to be expected from each direction, its own included; -1 if it is illegal. */
void search_values(const search_terms *terms, bitboard b, float values[4]);

#endif
