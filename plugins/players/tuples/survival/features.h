/* Which weights make up the value of a board. It is first turned so that its large tiles lie along
 * the top, the largest on the left. Each of 24 groups of cells then gives one place in a table, by
 * a hash of what those cells hold. Weight files depend on every number here. */
#ifndef SURVIVAL_FEATURES_H
#define SURVIVAL_FEATURES_H

#include "bitboard.h"
#include "design.h"

#include <stdalign.h>

enum {
    LARGE_RANK = 10, /* the large tiles, from 1024 on, make the stage of a game */
    KINDS = 16,      /* of stages: by how many of them they have, and whether 1024 is one */
};

typedef struct features {
    alignas(32) uint32_t at[FEATURES];
} features;

/* Each array has an entry for each group. `masks` and `factors` are for the upper and the lower
 * half of the board, and hold 16 bits for each row. */
typedef struct indexer {
    features masks[2];
    features factors[2];
    features salts[KINDS];
    features stage_masks;
    features last_is_upper;
    features last_shifts;
    features last_masks;
    uint32_t blocks; /* a hash gives one of `blocks << (27 - shift)` places */
    int shift;
    uint64_t leanings[8][256]; /* of each two cells: see `upright` */
} indexer;

void indexer_fill(indexer *x, const design *d);

/* A leaning holds three sums, in fields of these widths: of the large tiles over 1024; of the tiles
 * weighed by how far left they are; and by how high they are. */
enum { STAGE_BITS = 16, LEAN_BITS = 24, UPRIGHT = 1 << (LEAN_BITS - 1) };

HOT bitboard upright(const indexer *x, bitboard b, uint32_t *stage) {
    uint64_t leaning = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        leaning += x->leanings[i][b >> 8 * i & 0xFF];
    *stage = (uint16_t)leaning;
    int32_t left = (int32_t)(leaning >> STAGE_BITS & (2 * UPRIGHT - 1)) - UPRIGHT;
    int32_t high = (int32_t)(leaning >> (STAGE_BITS + LEAN_BITS)) - UPRIGHT;
    if (left < 0)
        b = upside_down(reversed(b));
    if (high < 0)
        b = upside_down(b);
    return __builtin_abs(left) > __builtin_abs(high) ? transposed(b) : b;
}

/* What the groups see. A tile above 1024 is only a wall to them, so stages of one kind
 * share what they learn. One group tells the stages apart, and sees the top row as it is. */
typedef struct sight {
    uint32_t halves[2];
    uint32_t stage;
    const features *salts;
} sight;

static const uint32_t MIXER = 0x9E3779B1;

HOT sight sight_of(const indexer *x, bitboard b) {
    uint32_t stage;
    b = upright(x, b, &stage);
    bitboard walled = b | (b >> 3 & (b >> 2 | (b & b >> 1)) & EACH_NIBBLE) * 15;
    return (sight){{(uint32_t)walled, (uint32_t)(walled >> 32)},
                   (uint16_t)b | stage << 16,
                   &x->salts[((uint32_t)__builtin_popcount(stage) * 2 + stage % 2) % KINDS]};
}

HOT uint32_t row_products(uint32_t rows, uint32_t factors) {
    return (uint32_t)((int16_t)rows * (int16_t)factors) +
           (uint32_t)((int16_t)(rows >> 16) * (int16_t)(factors >> 16));
}

/* The last cell or two of a group are added to the hash instead of going into it, so that boards
 * which differ only there find their weights on one page. */
HOT void features_portably(const indexer *x, sight s, features *restrict f) {
    for (int i = 0; i < FEATURES; i++) {
        uint32_t key = row_products(s.halves[0] & x->masks[0].at[i], x->factors[0].at[i]) +
                       row_products(s.halves[1] & x->masks[1].at[i], x->factors[1].at[i]) +
                       (s.stage & x->stage_masks.at[i]) + s.salts->at[i];
        uint32_t half = x->last_is_upper.at[i] ? s.halves[0] : s.halves[1];
        f->at[i] = ((key * MIXER >> 5) * x->blocks >> x->shift) +
                   (half >> x->last_shifts.at[i] & x->last_masks.at[i]);
    }
}

#ifdef __x86_64__
#include <immintrin.h>

WIDE static inline void features_widely(const indexer *x, sight s, features *restrict f) {
#define EIGHT(array) _mm256_load_si256((const void *)&(array).at[i])
#define ALL(number) _mm256_set1_epi32((int)(number))
    __m256i upper = ALL(s.halves[0]), lower = ALL(s.halves[1]);
#pragma GCC unroll 4
    for (int i = 0; i < FEATURES; i += 8) {
        __m256i rows =
            _mm256_add_epi32(_mm256_madd_epi16(upper & EIGHT(x->masks[0]), EIGHT(x->factors[0])),
                             _mm256_madd_epi16(lower & EIGHT(x->masks[1]), EIGHT(x->factors[1])));
        __m256i salt = _mm256_add_epi32(ALL(s.stage) & EIGHT(x->stage_masks), EIGHT(*s.salts));
        __m256i hash = _mm256_mullo_epi32(_mm256_add_epi32(rows, salt), ALL(MIXER));
        __m256i place = _mm256_mullo_epi32(_mm256_srli_epi32(hash, 5), ALL(x->blocks));
        __m256i half = lower ^ ((upper ^ lower) & EIGHT(x->last_is_upper));
        __m256i last = _mm256_srlv_epi32(half, EIGHT(x->last_shifts)) & EIGHT(x->last_masks);
        _mm256_store_si256((void *)&f->at[i],
                           _mm256_add_epi32(_mm256_srli_epi32(place, x->shift), last));
    }
#undef EIGHT
#undef ALL
}
#else
#define features_widely features_portably
#endif

/* `wide` is a constant, and true only within a WIDE function. */
HOT void features_of(bool wide, const indexer *x, bitboard b, features *f) {
    if (wide)
        features_widely(x, sight_of(x, b), f);
    else
        features_portably(x, sight_of(x, b), f);
}

#endif
