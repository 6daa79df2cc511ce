#include "network.h"

#include "kit/base/common.h"

/* A square's cells are the nibbles of its index, in reading order. */
static unsigned square_flipped(unsigned s) {
    return (unsigned)swap_bits(s, 0x0F0F, 4);
}

static unsigned square_transposed(unsigned s) {
    return (unsigned)swap_bits(s, 0x00F0, 4);
}

void points_fold(points_network *n) {
    enum { EDGE, INNER, CORNER, SIDE, CENTRE };
    const int16_t(*weights)[1 << 16] = (const void *)n->weights;
    int32_t(*folded)[1 << 16] = mem_alloc(points_weight_count(SMALL), sizeof(int32_t));
    for (unsigned i = 0; i <= UINT16_MAX; i++) {
        bitboard mirrored = reversed(i) >> 48;
        folded[EDGE][i] = weights[EDGE][i] + weights[EDGE][mirrored];
        folded[INNER][i] = weights[INNER][i] + weights[INNER][mirrored];
        folded[CORNER][i] = weights[CORNER][i] + weights[CORNER][square_transposed(i)];
        folded[SIDE][i] = weights[SIDE][i] + weights[SIDE][square_flipped(i)];
        for (unsigned turn = 0, s = i; turn < SYMMETRIES; turn++) {
            folded[CENTRE][i] += weights[CENTRE][s];
            s = turn % 2 ? square_flipped(s) : square_transposed(s);
        }
    }
    n->folded = folded[0];
}
