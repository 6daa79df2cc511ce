/* The solution of 2048 on a 3x3 board: what best play makes of each board that a slide can leave.
 */
#ifndef EXACT_SOLUTION_H
#define EXACT_SOLUTION_H

#include "grid.h"

/* The tiles can add up to no more than 4 + 8 + ... + 1024. A layer holds the boards of one sum. */
enum { TINY_RANKS = 11, LAYERS = 2048 / 2, FIRST_TINY_GOAL = 8 };

static const float SOLVED_POINT = 0.25F;

typedef struct solved_board {
    uint32_t number; /* see `tiny_number` */
    uint16_t points; /* still to be expected, in units of SOLVED_POINT */
    uint16_t chance; /* to reach the tile of `tiny_goal`, out of UINT16_MAX */
} solved_board;

/* The body of a weight file. */
typedef struct solution {
    uint32_t starts[LAYERS + 1]; /* where each layer begins */
    solved_board boards[];       /* within a layer, in the order of their numbers */
} solution;

/* Returns false if no game can come to that grid. */
bool solution_appraise(const solution *s, uint64_t count, const grid *g, appraisal *a);

/* A 3x3 board in 36 bits, laid out as a bitboard is. */
typedef uint64_t tiny;

HOT tiny tiny_transposed(tiny b) {
    return swap_bits(swap_bits(b, 0x000F000F0U, 8), 0x000000F00U, 16);
}

/* Of a board's 8 symmetries, the least stands for all. */
HOT tiny tiny_least(tiny b) {
    tiny least = UINT64_MAX;
    for (int half = 0; half < 2; half++, b = tiny_transposed(b)) {
        tiny across = swap_bits(b, 0x00F00F00FU, 8);
        tiny views[] = {b, across, swap_bits(b, 0xFFF, 24), swap_bits(across, 0xFFF, 24)};
        for (int i = 0; i < 4; i++)
            least = views[i] < least ? views[i] : least;
    }
    return least;
}

/* Its ranks as digits in base 11, which fits 32 bits and keeps the order of boards. */
HOT uint32_t tiny_number(tiny b) {
    uint32_t number = 0;
    for (int shift = 32; shift >= 0; shift -= 4)
        number = number * TINY_RANKS + (uint32_t)(b >> shift & 15);
    return number;
}

/* The rank of the next large tile. */
HOT int tiny_goal(tiny b) {
    int goal = FIRST_TINY_GOAL;
    for (; b; b >>= 4)
        goal = (int)(b & 15) >= goal ? (int)(b & 15) + 1 : goal;
    return goal;
}

#endif
