/* A network's value for a board just after a slide is its **safety**, from 0 to 1: one less the
 * mean of DISCOUNT to the power of the moves that the game still lasts. An end that is near counts
 * in full, and one that is thousands of moves away hardly at all. */
#ifndef SURVIVAL_NETWORK_H
#define SURVIVAL_NETWORK_H

#include "features.h"

static const float DISCOUNT = 0.998F;

/* What a stored weight of 1 stands for. */
static const float SAFETY_UNIT = 1.0F / 32768;

/* The safety of a slide, from that of the best slide after it; or from 0, if there is none. */
HOT float safety_before(float next) {
    return 1 - DISCOUNT + DISCOUNT * next;
}

/* A network knows nothing beyond 32768, and takes a board with that tile to be a little more than
 * safe, so that a search does not put off making it. */
static const float ARRIVED = 1.005F;

HOT bool has_highest(bitboard b) {
    return empty_cells(~b);
}

/* Games are divided into stretches by the sum of their tiles, up to just past 32768. */
enum { STRETCH = 64, STRETCHES = 32768 / STRETCH + 4 };

/* The body of a weight file. */
typedef struct learning {
    float hazards[STRETCHES]; /* the learner's losses in each, for each move that it made there */
    int16_t weights[];
} learning;

typedef struct network {
    indexer indexer;
    const int16_t *weights;
    bool wide; /* whether to use AVX2, which changes no result */
} network;

void network_open(network *n, const design *d, const learning *learnt);

/* Boards are valued many at once, so that their look-ups wait for memory together. */
enum { MOST_AT_ONCE = 15 * 2 * 4 };
void network_value(const network *n, const bitboard *boards, int count, float *safeties);

#endif
