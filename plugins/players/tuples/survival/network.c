#include "network.h"

void network_open(network *n, const design *d, const learning *learnt) {
    *n = (network){.weights = learnt->weights, .wide = processor_is_wide()};
    indexer_fill(&n->indexer, d);
}

HOT void value_all(bool wide, const network *n, const bitboard *boards, int count,
                   float *safeties) {
    features all[MOST_AT_ONCE];
    for (int k = 0; k < count; k++)
        features_of(wide, &n->indexer, boards[k], &all[k]);
    for (int k = 0; k < count; k++) {
        int32_t sum = 0;
#pragma GCC unroll 24
        for (int i = 0; i < FEATURES; i++)
            sum += n->weights[all[k].at[i]];
        safeties[k] = has_highest(boards[k]) ? ARRIVED : (float)sum * SAFETY_UNIT;
    }
}

WIDE static void value_widely(const network *n, const bitboard *boards, int count,
                              float *safeties) {
    value_all(true, n, boards, count, safeties);
}

void network_value(const network *n, const bitboard *boards, int count, float *safeties) {
    if (n->wide)
        value_widely(n, boards, count, safeties);
    else
        value_all(false, n, boards, count, safeties);
}
