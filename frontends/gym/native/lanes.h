/* The rules on LANES boards at once. Each vector holds one cell of all those boards, so there is no
 * branch and no table. The file that includes this defines LANES and TUNED, and may offer
 * instructions of its own. */
#ifndef GYM_LANES_H
#define GYM_LANES_H

#include "dice.h"

#define HOT TUNED static inline __attribute__((always_inline))
#define UNROLLED_FOR _Pragma("GCC unroll 16") for

enum { WINNING_EXPONENT = 11 };

/* A truth is -1 or 0 in each lane. */
typedef int8_t lanes __attribute__((vector_size(LANES)));

typedef struct block {
    lanes cells[MOST_CELLS];
} block;

HOT lanes pick(lanes truth, lanes yes, lanes no) {
    return no ^ ((yes ^ no) & truth);
}

/* A bit for each lane, the first lowest. */
HOT uint32_t bits_of(lanes truth) {
#ifdef SIGN_BITS
    return (uint32_t)SIGN_BITS(truth);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (uint32_t)(truth[lane] & 1) << lane;
    return bits;
#endif
}

HOT void look_between(lanes near, lanes far, lanes *nearer, lanes *further) {
    lanes same = near == far;
    *nearer |= ((near == 0) | same) & ~(far == 0);
    *further |= ((far == 0) | same) & ~(near == 0);
}

HOT void find_legal(const block *b, int size, bool twos, lanes legal[4]) {
    lanes left = {0}, right = {0}, up = {0}, down = {0}, is_won = {0};
    UNROLLED_FOR (int i = 0; i < size * size; i++) {
        if ((i + 1) % size)
            look_between(b->cells[i], b->cells[i + 1], &left, &right);
        if (i + size < size * size)
            look_between(b->cells[i], b->cells[i + size], &up, &down);
    }
    for (int i = 0; twos && i < size * size; i++)
        is_won |= b->cells[i] >= WINNING_EXPONENT;
    legal[0] = left & ~is_won;
    legal[1] = right & ~is_won;
    legal[2] = up & ~is_won;
    legal[3] = down & ~is_won;
}

HOT void swap_where(lanes truth, lanes *one, lanes *other) {
    lanes differing = (*one ^ *other) & truth;
    *one ^= differing;
    *other ^= differing;
}

HOT void transpose_where(lanes truth, block *b, int size) {
    UNROLLED_FOR (int i = 0; i < size * size; i++)
        if (i % size > i / size)
            swap_where(truth, &b->cells[i], &b->cells[i % size * size + i / size]);
}

HOT void reverse_where(lanes truth, lanes *row, int size) {
    UNROLLED_FOR (int i = 0; i < size / 2; i++)
        swap_where(truth, &row[i], &row[size - 1 - i]);
}

HOT void close_up_where(lanes truth, lanes *row, int gap, int size) {
    UNROLLED_FOR (int i = gap; i + 1 < size; i++)
        row[i] = pick(truth, row[i + 1], row[i]);
    row[size - 1] &= ~truth;
}

/* Writes the size - 2 tiles that merges may make, or 0s. A merge of the last two cells is the row's
 * only one, so it shares a place. */
HOT void slide_row_left(lanes *row, int size, lanes *made) {
    UNROLLED_FOR (int i = size - 2; i >= 0; i--) {
        close_up_where(row[i] == 0, row, i, size);
    }
    UNROLLED_FOR (int i = 0; i + 1 < size; i++) {
        lanes merges = (row[i] == row[i + 1]) & ~(row[i] == 0);
        row[i] -= merges;
        close_up_where(merges, row, i + 1, size);
        if (i < size - 2)
            made[i] = row[i] & merges;
        else
            made[0] |= row[i] & merges;
    }
}

HOT void count_points(const block *made, int size, int64_t *restrict points) {
    const uint8_t *exponents = (const uint8_t *)made->cells;
    for (int lane = 0; lane < LANES; lane++) {
        uint64_t sum = 0;
        UNROLLED_FOR (int i = 0; i < size * (size - 2); i++) {
            sum += UINT64_C(1) << (exponents[i * LANES + lane] & 63) & ~UINT64_C(1);
        }
        points[lane] = (int64_t)sum;
    }
}

/* Each board is turned so that its own way is left, and turned back. */
HOT void slide(block *b, int size, lanes ways, block *made) {
    lanes is_upright = ways > 1, is_backwards = (ways & 1) == 1;
    transpose_where(is_upright, b, size);
    UNROLLED_FOR (int first = 0; first < size * size; first += size) {
        reverse_where(is_backwards, b->cells + first, size);
        slide_row_left(b->cells + first, size, made->cells + first / size * (size - 2));
        reverse_where(is_backwards, b->cells + first, size);
    }
    transpose_where(is_upright, b, size);
}

/* To the nearest whole number, as adding so much leaves no bits for a fraction. */
HOT double rounded(double number) {
    double shifted = number + 0x1.8p52;
    return shifted - 0x1.8p52;
}

HOT double as_double(uint64_t half) {
    uint64_t bits = half | UINT64_C(0x433) << 52;
    double number;
    memcpy(&number, &bits, sizeof number);
    return number - 0x1p52;
}

/* draw % sides, for vectors, which cannot divide whole numbers. It takes the draw's halves in turn,
 * so every number is whole and small enough for a double to hold it exactly. */
HOT int32_t remainder_of(uint64_t draw, int32_t sides) {
    double divisor = sides, reciprocal = 1 / divisor, upper = as_double(draw >> 32);
    double rest =
        (upper - rounded(upper * reciprocal) * divisor) * 0x1p32 + as_double(draw & UINT32_MAX);
    int32_t nearest = (int32_t)(rest - rounded(rest * reciprocal) * divisor);
    return nearest < 0 ? nearest + sides : nearest;
}

/* Gives a tile to each board that has moved, by the key of that move. Returns the tiles' cells. */
HOT lanes spawn(block *b, int size, bool twos, lanes has_moved, const uint64_t keys[LANES]) {
    lanes empty = {0}, before, exponents, cells = {0};
    UNROLLED_FOR (int i = 0; i < size * size; i++)
        empty -= b->cells[i] == 0;
    empty -= empty == 0;
    uint8_t empties[LANES], places[LANES], tiles[LANES];
    int32_t sides[LANES], outcomes[LANES];
    uint64_t draws[LANES];
    memcpy(empties, &empty, sizeof empties);
    for (int lane = 0; lane < LANES; lane++)
        sides[lane] = empties[lane] * outcomes_of(twos);
    for (int lane = 0; lane < LANES; lane++)
        draws[lane] = mix(keys[lane], 1);
    for (int lane = 0; lane < LANES; lane++)
        outcomes[lane] = remainder_of(draws[lane], sides[lane]);
    for (int lane = 0; lane < LANES; lane++) {
        uint16_t outcome = (uint16_t)((uint16_t)outcomes[lane] * (twos ? 10 : 1));
        uint16_t place = outcome / 10;
        places[lane] = (uint8_t)place;
        tiles[lane] = (uint16_t)(outcome - 10 * place) == 9 ? 2 : 1;
    }
    memcpy(&before, places, sizeof before);
    memcpy(&exponents, tiles, sizeof exponents);
    exponents &= has_moved;
    UNROLLED_FOR (int i = 0; i < size * size; i++) {
        lanes is_empty = b->cells[i] == 0, is_chosen = is_empty & (before == 0);
        before += is_empty;
        b->cells[i] |= exponents & is_chosen;
        cells |= (int8_t)i & is_chosen;
    }
    return cells;
}

#endif
