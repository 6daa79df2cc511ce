#include "kernels.h"

static const kernel *kernel_for(const rules *r) {
#ifdef __x86_64__
    if (!r->portably && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return &wide_kernel;
#endif
    return &portable_kernel;
}

static size_t cells_of(const rules *r) {
    return (size_t)r->size * (size_t)r->size;
}

uint64_t games_next_seed(uint64_t seed) {
    return mix(~seed, 1);
}

void games_begin(const games *g, size_t i, uint64_t seed, const uint8_t *opening) {
    g->slots[i] ^= 1;
    size_t at = g->slots[i] * g->room + i;
    g->episodes[at] = (episode){.seed = seed};
    memcpy(g->openings[at], opening, MOST_CELLS);
    deal_board(&g->rules, opening, seed, g->boards + i * cells_of(&g->rules));
    g->scores[i] = 0;
    g->truncated[i] = false;
}

void games_deal(const games *g, const bool *chosen, const uint64_t *seeds,
                const uint8_t opening[MOST_CELLS]) {
    for (size_t i = 0; i < g->count; i++)
        if (chosen[i])
            games_begin(g, i, seeds[i], opening);
    kernel_for(&g->rules)->look(g);
}

int64_t games_step(const games *g, bool renews) {
    uint64_t all = 0;
    for (size_t i = 0; i < g->count; i++)
        all |= g->actions[i];
    return all > 3 ? -1 : (int64_t)kernel_for(&g->rules)->step(g, renews);
}

/* Making a tile of 2 to the e from 2s scores e - 1 times the tile; and each 4 that came by chance
 * has scored 4 less. The sum of the tiles tells how many of those there were. So a score is the
 * change in this, plus 4 for each move. */
static int64_t measure(const uint8_t *board, size_t cells) {
    int64_t sum = 0;
    for (size_t i = 0; i < cells; i++)
        sum += (board[i] - 3) * (int64_t)(UINT64_C(1) << (board[i] & 63) & ~UINT64_C(1));
    return sum;
}

void games_play_out(const rules *r, const playouts *p) {
    kernel_for(r)->play_out(r, p);
    for (size_t i = 0; i < p->count; i++) {
        uint8_t opening[MOST_CELLS];
        deal_board(r, r->opening, p->seed + i, opening);
        p->scores[i] = measure(p->boards + i * cells_of(r), cells_of(r)) -
                       measure(opening, cells_of(r)) + 4 * p->moves[i];
    }
}
