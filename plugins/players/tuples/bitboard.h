/* A 4x4 board of 2048 in 64 bits: a tile's power of two in each nibble, the top left cell lowest.
 * Two tiles of 32768 do not merge here, since their sum would not fit. */
#ifndef TUPLES_BITBOARD_H
#define TUPLES_BITBOARD_H

#include <parlor/game.h>

#include <stdatomic.h>

#define HOT static inline __attribute__((always_inline))

/* A WIDE function is a second build of a HOT one, for processors that have AVX2. */
#ifdef __x86_64__
#define WIDE __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))
static inline bool processor_is_wide(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#else
#define WIDE
static inline bool processor_is_wide(void) {
    return false;
}
#endif

typedef uint64_t bitboard;

enum { HIGHEST_RANK = 15 };

#define EACH_NIBBLE UINT64_C(0x1111111111111111)

/* A row scores the same whichever way it slides. */
typedef struct row_slides {
    uint16_t left;
    uint16_t right;
    uint32_t points;
} row_slides;

typedef struct slide_table {
    row_slides rows[1 << 16];
} slide_table;

void slide_table_fill(slide_table *table);

/* Indexed by parlor_direction. A move is legal if its board differs from the one before. */
typedef struct slides {
    bitboard boards[4];
    uint32_t points[4];
} slides;

/* What a search needs besides its network. */
typedef struct search_terms {
    const slide_table *slides;
    float four_chance;
    uint64_t budget; /* in boards valued; it looks as deep as that allows */
    const atomic_bool *cancelled;
} search_terms;

HOT bitboard swap_bits(bitboard b, uint64_t mask, int distance) {
    uint64_t differing = (b ^ (b >> distance)) & mask;
    return b ^ differing ^ (differing << distance);
}

HOT bitboard transposed(bitboard b) {
    return swap_bits(swap_bits(b, 0x0000F0F00000F0F0U, 12), 0x00000000FF00FF00U, 24);
}

/* Turned by 180 degrees. */
HOT bitboard reversed(bitboard b) {
    b = __builtin_bswap64(b);
    return (b & 0x0F0F0F0F0F0F0F0FU) << 4 | (b >> 4 & 0x0F0F0F0F0F0F0F0FU);
}

HOT bitboard upside_down(bitboard b) {
    b = b << 32 | b >> 32;
    return (b & 0x0000FFFF0000FFFFU) << 16 | (b >> 16 & 0x0000FFFF0000FFFFU);
}

HOT uint32_t slide_rows(const slide_table *table, bitboard b, bitboard *left, bitboard *right) {
    uint32_t points = 0;
    *left = *right = 0;
#pragma GCC unroll 4
    for (int shift = 0; shift < 64; shift += 16) {
        const row_slides *row = &table->rows[b >> shift & 0xFFFF];
        *left |= (bitboard)row->left << shift;
        *right |= (bitboard)row->right << shift;
        points += row->points;
    }
    return points;
}

HOT slides slide_all_ways(const slide_table *table, bitboard b) {
    bitboard left, right, up, down;
    uint32_t across = slide_rows(table, b, &left, &right);
    uint32_t along = slide_rows(table, transposed(b), &up, &down);
    return (slides){{left, right, transposed(up), transposed(down)},
                    {across, across, along, along}};
}

/* The lowest bit of each empty cell. */
HOT uint64_t empty_cells(bitboard b) {
    b |= b >> 2;
    return ~(b | b >> 1) & EACH_NIBBLE;
}

/* Of at most 15. */
HOT unsigned count_cells(uint64_t cells) {
    return (unsigned)(cells * EACH_NIBBLE >> 60);
}

/* Adds a 2, or one time in ten a 4, to a board that has a tile and room for another. Multiplying
 * numbers the empty cells, so the chosen one is found without a loop or a branch. */
HOT bitboard with_spawn(bitboard b, uint64_t random) {
    uint64_t empty = empty_cells(b);
    uint64_t numbered = empty * EACH_NIBBLE;
    uint64_t chosen = ((random & UINT32_MAX) * (numbered >> 60) >> 32) + 1;
    uint64_t cell = empty_cells(numbered ^ chosen * EACH_NIBBLE) & empty;
    return b | cell << (random >> 32 < UINT32_MAX / 10);
}

HOT bitboard opening_board(uint64_t first, uint64_t second) {
    bitboard tile = first >> 32 < UINT32_MAX / 10 ? 2 : 1;
    return with_spawn(tile << (first & 15) * 4, second);
}

#endif
