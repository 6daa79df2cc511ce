#include "features.h"

#include "kit/base/ranking.h"

enum { HASH_BITS = 27 };

/* Small groups keep to the start of a large table, where their few weights lie on fewer pages. */
enum { SMALL_GROUP = 6, SMALL_GROUP_BITS = 23 };

static void fill_group(indexer *x, int i, unsigned cells, int alike) {
    int last = cells ? 31 - __builtin_clz(cells) : 0;
    bool paired = last % 4 && cells >> (last - 1) & 1;
    last -= paired;
    x->last_masks.at[i] = paired ? 0xFF : 0xF;
    for (int cell = 0; cell < last; cell++)
        x->masks[cell / 8].at[i] |= (cells >> cell & 1) * 15 << cell % 8 * 4;
    x->stage_masks.at[i] = cells ? 0 : UINT32_MAX;
    x->last_is_upper.at[i] = last < 8 ? UINT32_MAX : 0;
    x->last_shifts.at[i] = (uint32_t)last % 8 * 4;
    dice d = {(uint64_t)i, 0};
    for (int half = 0; half < 2; half++)
        x->factors[half].at[i] = ((uint32_t)dice_roll(&d, UINT32_MAX) | 0x40014001) & 0x7FFF7FFF;
    for (int count = 0; count < LARGE_COUNTS; count++)
        x->salts[count].at[i] =
            count && count <= alike ? x->salts[0].at[i] : (uint32_t)dice_roll(&d, UINT32_MAX);
}

static uint64_t leaning_of(int cell, unsigned rank) {
    int64_t tile = rank ? 1 << rank : 0;
    uint64_t left = (uint64_t)(tile * (3 - cell % 4 * 2) + UPRIGHT / 16);
    uint64_t high = (uint64_t)(tile * (3 - cell / 4 * 2) + UPRIGHT / 16);
    return (uint64_t)tile >> LARGE_RANK | left << STAGE_BITS | high << (STAGE_BITS + LEAN_BITS);
}

void indexer_fill(indexer *x, const design *d) {
    int bits = MIN(__builtin_ctz(d->places), HASH_BITS);
    *x = (indexer){.blocks = d->places >> bits};
    for (int i = 0; i < FEATURES; i++) {
        fill_group(x, i, d->groups[i], d->alike);
        int reach =
            __builtin_popcount(d->groups[i]) > SMALL_GROUP ? bits : MIN(bits, SMALL_GROUP_BITS);
        x->shifts.at[i] = (uint32_t)(HASH_BITS - reach);
    }
    for (int i = 0; i < 8; i++)
        for (unsigned pair = 0; pair < 256; pair++)
            x->leanings[i][pair] = leaning_of(2 * i, pair & 15) + leaning_of(2 * i + 1, pair >> 4);
}
