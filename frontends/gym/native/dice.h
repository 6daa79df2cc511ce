/* Parlor's chance, as docs/protocol.md defines it. */
#ifndef GYM_DICE_H
#define GYM_DICE_H

#include "games.h"

#include <string.h>

static const uint64_t GOLDEN_STEP = 0x9E3779B97F4A7C15U;

static inline uint64_t scrambled(uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

static inline uint64_t mix(uint64_t seed, uint64_t index) {
    return scrambled(seed + index * GOLDEN_STEP);
}

/* All the draws of a move come from this. The opening is move 0. */
static inline uint64_t key_of_move(uint64_t seed, uint64_t move) {
    return mix(seed, move + 1);
}

/* The outcomes for each empty cell: nine 2s and then a 4, or one 2. */
static inline uint8_t outcomes_of(bool twos) {
    return twos ? 1 : 10;
}

static inline void deal_board(const rules *r, const uint8_t *opening, uint64_t seed,
                              uint8_t *board) {
    size_t cells = (size_t)r->size * (size_t)r->size;
    uint8_t tiles = 0;
    for (size_t i = 0; i < MOST_CELLS; i++)
        tiles |= opening[i];
    memcpy(board, opening, cells);
    if (tiles)
        return;
    for (size_t tile = 0, first = cells; tile < 2; tile++) {
        size_t outcome =
            mix(key_of_move(seed, 0), tile + 1) % ((cells - tile) * outcomes_of(r->twos));
        size_t cell = outcome / outcomes_of(r->twos);
        first = cell + (cell >= first);
        board[first] = outcome % outcomes_of(r->twos) == 9 ? 2 : 1;
    }
}

#endif
