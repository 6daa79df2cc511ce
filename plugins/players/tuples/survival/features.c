#include "features.h"

#include "kit/base/ranking.h"

enum { HASH_BITS = 27 };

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
    for (int kind = 0; kind < KINDS; kind++)
        x->salts[kind].at[i] =
            kind && kind / 2 <= alike ? x->salts[0].at[i] : (uint32_t)dice_roll(&d, UINT32_MAX);
}

static uint64_t leaning_of(int cell, unsigned rank) {
    int64_t tile = rank ? 1 << rank : 0;
    uint64_t left = (uint64_t)(tile * (3 - cell % 4 * 2) + UPRIGHT / 16);
    uint64_t high = (uint64_t)(tile * (3 - cell / 4 * 2) + UPRIGHT / 16);
    return (uint64_t)tile >> LARGE_RANK | left << STAGE_BITS | high << (STAGE_BITS + LEAN_BITS);
}

void indexer_fill(indexer *x, const design *d) {
    int bits = MIN(__builtin_ctz(d->places), HASH_BITS);
    *x = (indexer){.blocks = d->places >> bits, .shift = HASH_BITS - bits};
    for (int i = 0; i < FEATURES; i++)
        fill_group(x, i, d->groups[i], d->alike);
    for (int i = 0; i < 8; i++)
        for (unsigned pair = 0; pair < 256; pair++)
            x->leanings[i][pair] = leaning_of(2 * i, pair & 15) + leaning_of(2 * i + 1, pair >> 4);
}
