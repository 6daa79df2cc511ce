/* The networks in weight files of version 1, which are played but no longer trained. The value of a
 * board just after a slide, in points still to come, is a sum of weights: one for each of a few
 * groups of cells, in each of the board's 8 symmetries. The small network has two rows and three
 * squares of 4 cells; the large one has two rows with a foot and two rectangles, of 6 cells. */
#ifndef POINTS_NETWORK_H
#define POINTS_NETWORK_H

#include "bitboard.h"
#include "shape.h"

enum { SYMMETRIES = 8, MOST_FEATURES = 5 * SYMMETRIES };

HOT int feature_count(shape s) {
    return (s == SMALL ? 5 : 4) * SYMMETRIES;
}

HOT size_t points_weight_count(shape s) {
    return s == SMALL ? (size_t)5 << 16 : (size_t)4 << 24;
}

HOT uint32_t square_at(bitboard b) {
    return (uint32_t)((b & 0xFF) | (b >> 8 & 0xFF00));
}

HOT uint32_t rectangle_at(bitboard b) {
    return (uint32_t)((b & 0xFFF) | (b >> 4 & 0xFFF000));
}

/* Gathers the low two bits of all six cells at the bottom of the index. From one move to the next
 * mostly small tiles change, so look-ups stay within pages and cache lines that are at hand. */
HOT uint32_t clustered(uint32_t index) {
    uint32_t differing = (index ^ (index >> 10)) & 0xCCC;
    return index ^ differing ^ (differing << 10);
}

/* With a constant shape, which is why callers are instantiated for each. */
HOT void points_features(shape s, bitboard b, uint32_t features[MOST_FEATURES]) {
    bitboard t = transposed(b);
    bitboard views[SYMMETRIES] = {b, upside_down(b), t, upside_down(t)};
#pragma GCC unroll 8
    for (int i = 0; i < SYMMETRIES; i++) {
        bitboard v = i < 4 ? views[i] : reversed(views[i - 4]);
        if (s == SMALL) {
            *features++ = (uint32_t)(v & 0xFFFF);
            *features++ = (1U << 16) + (uint32_t)(v >> 16 & 0xFFFF);
            *features++ = (2U << 16) + square_at(v);
            *features++ = (3U << 16) + square_at(v >> 4);
            *features++ = (4U << 16) + square_at(v >> 20);
        } else {
            *features++ = (uint32_t)(v & 0xFFFFFF);
            *features++ = (1U << 24) + (uint32_t)(v >> 16 & 0xFFFFFF);
            *features++ = (2U << 24) + rectangle_at(v);
            *features++ = (3U << 24) + rectangle_at(v >> 16);
        }
    }
    for (int i = -feature_count(s); s == LARGE && i < 0; i++)
        features[i] = clustered(features[i]);
}

typedef struct points_network {
    shape shape;
    const int16_t *weights;
    float unit;      /* the points that a weight of 1 stands for */
    int32_t *folded; /* SMALL, for searching: see points_fold */
} points_network;

/* The small network's groups are symmetrical themselves, so its 40 look-ups fall on only 17 sets of
 * cells. This adds up the weights that always go together. */
void points_fold(points_network *n);

HOT int32_t folded_sum(const int32_t *folded, bitboard b) {
    const int32_t *edge = folded, *inner = edge + (1 << 16), *corner = inner + (1 << 16),
                  *side = corner + (1 << 16), *centre = side + (1 << 16);
    bitboard t = transposed(b);
    bitboard down = upside_down(b);
    bitboard across = upside_down(t);
    return edge[b & 0xFFFF] + edge[b >> 48] + edge[t & 0xFFFF] + edge[t >> 48] +
           inner[b >> 16 & 0xFFFF] + inner[b >> 32 & 0xFFFF] + inner[t >> 16 & 0xFFFF] +
           inner[t >> 32 & 0xFFFF] + corner[square_at(b)] + corner[square_at(down)] +
           corner[square_at(across)] + corner[square_at(reversed(b))] + side[square_at(b >> 4)] +
           side[square_at(down >> 4)] + side[square_at(t >> 4)] + side[square_at(across >> 4)] +
           centre[square_at(b >> 20)];
}

/* In units of `unit`. A small network must have been folded. */
HOT int32_t points_sum(shape s, const points_network *n, bitboard b) {
    if (s == SMALL)
        return folded_sum(n->folded, b);
    uint32_t features[MOST_FEATURES];
    points_features(s, b, features);
    int32_t sum = 0;
#pragma GCC unroll 32
    for (int i = 0; i < feature_count(s); i++)
        sum += n->weights[features[i]];
    return sum;
}

#endif
