#include "starts.h"

#include <math.h>

#define LOAD(place) atomic_load_explicit(&(place), memory_order_relaxed)
#define STORE(place, value) atomic_store_explicit(&(place), value, memory_order_relaxed)

/* The shares of lessons that begin otherwise than from the pools: with tiles swapped about, or to
 * be played sloppily, as in people's games; from a tidy board; and just before a long chain of
 * merges, which a learner may never find by itself. */
static const float SWAPPED = 0.05F, SLOPPY = 0.03F;
static const float YOUNG_TIDY = 0.3F, YOUNG_CHAINS = 0.2F, CHAINS = 0.02F;

/* How many moves a stretch's record looks back. */
static const float MEMORY = 300000, ERROR_MEMORY = 10000;

enum { STAGE = (1 << LARGE_RANK) / STRETCH }; /* the stretches in one */

static float fraction(dice *d) {
    return (float)dice_roll(d, 1 << 24) / (1 << 24);
}

uint32_t tile_sum(bitboard b) {
    uint32_t sum = 0;
    for (; b; b >>= 4)
        sum += 1U << (b & 15) & ~1U;
    return sum;
}

static float need_of(const starts *s, uint32_t index) {
    static const float UNVISITED = 0.02F, LEAST = 0.0005F, FOR_RISK = 0.01F;
    const stretch *at = &s->stretches[index];
    float moves = LOAD(at->moves), safeties = LOAD(at->safeties);
    float need = safeties > 0 && moves > 0
                     ? LEAST + LOAD(at->error) + FOR_RISK * MAX(1 - safeties / moves, 0)
                     : UNVISITED;
    return index > 16384 / STRETCH + 4 ? need * s->late_share : need;
}

static uint32_t draw_needy(const starts *s, uint32_t first, uint32_t end, dice *d) {
    float totals[STRETCHES], total = 0;
    for (uint32_t i = first; i < end; i++)
        totals[i] = total += need_of(s, i);
    total *= fraction(d);
    uint32_t index = first;
    while (index < end - 1 && totals[index] <= total)
        index++;
    return index;
}

uint32_t starts_draw_stage(const starts *s, dice *d) {
    return draw_needy(s, 0, STRETCHES, d) / STAGE;
}

/* The tiles that make up a sum, the largest first: the larger ones along the rows, and a few small
 * ones anywhere. A `chain` ends in two equal tiles, so that all of it can merge. */
static bitboard tidy_board(uint32_t sum, bool chain, dice *d) {
    static const uint8_t paths[2][12] = {{0, 1, 2, 3, 4, 5, 6, 7, 11, 10, 9, 8},
                                         {0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11}};
    const uint8_t *cell = paths[chain && dice_roll(d, 2)];
    int lowest = chain ? 4 + (int)dice_roll(d, 7) : 6;
    bitboard b = 0, last = 1;
    for (int rank = HIGHEST_RANK - 1; rank >= lowest; rank--)
        if (sum >> rank & 1)
            b |= (last = (bitboard)rank) << 4 * *cell++;
    if (chain || !b)
        b |= last << 4 * *cell;
    for (size_t small = 1 + dice_roll(d, 3); small--;)
        b = with_spawn(b, split_mix(d->seed, ++d->rolls));
    return b;
}

static bitboard swapped(bitboard b, dice *d) {
    for (size_t swaps = 1 + dice_roll(d, 3); swaps--;) {
        size_t one = 4 * dice_roll(d, 16), other = 4 * dice_roll(d, 16);
        uint64_t differing = (b >> one ^ b >> other) & 15;
        b ^= differing << one ^ differing << other;
    }
    return b;
}

start starts_draw(starts *s, uint32_t stage, bool young, dice *d) {
    float kind = fraction(d);
    bool astray = kind < SWAPPED + SLOPPY;
    /* People's games mostly end early, where the learner itself has little left to learn. */
    uint32_t index = astray && dice_roll(d, 2)
                         ? (uint32_t)powf(STRETCHES, fraction(d)) - 1
                         : draw_needy(s, stage * STAGE, MIN((stage + 1) * STAGE, STRETCHES), d);
    stretch *from = &s->stretches[index];
    uint32_t kept = MIN(LOAD(from->arrivals), POOL);
    bitboard b = kept ? LOAD(from->pool[dice_roll(d, kept)]) : 0;
    if (kind > 1 - (young ? YOUNG_CHAINS : CHAINS))
        return (start){tidy_board(MIN(index * STRETCH | 1023, 32767), true, d), false, 0};
    if (!b || (young && kind > 1 - YOUNG_CHAINS - YOUNG_TIDY))
        b = tidy_board(MIN(index * STRETCH, 32767), false, d);
    if (kind < SWAPPED)
        return (start){swapped(b, d), false, 0};
    return (start){b, !astray, astray ? fraction(d) * fraction(d) : 0};
}

void starts_note(starts *s, uint32_t index, const passage *p) {
    stretch *at = &s->stretches[index];
    if (p->entry) {
        uint32_t arrivals = LOAD(at->arrivals);
        STORE(at->pool[arrivals % POOL], p->entry);
        STORE(at->arrivals, arrivals + 1);
    }
    float kept = 1 - p->moves / MEMORY;
    float moves = LOAD(at->moves) * kept + p->moves;
    float error = LOAD(at->error);
    STORE(at->error, error + (p->errors - error * p->moves) / MIN(moves, ERROR_MEMORY));
    STORE(at->moves, moves);
    STORE(at->safeties, LOAD(at->safeties) * kept + p->safeties);
    STORE(at->deaths, LOAD(at->deaths) * kept + (float)p->died);
}

float starts_hazard(const starts *s, int index) {
    const stretch *at = &s->stretches[index];
    float moves = LOAD(at->moves);
    return LOAD(at->deaths) / MAX(moves, 1);
}

/* It counts for as many moves as a short run makes there, so that a longer one outweighs it. */
void starts_recall(starts *s, int index, float hazard) {
    stretch *at = &s->stretches[index];
    STORE(at->moves, ERROR_MEMORY);
    STORE(at->safeties, ERROR_MEMORY / 2);
    STORE(at->deaths, hazard > 0 ? MIN(hazard, 1) * ERROR_MEMORY : 0);
}
