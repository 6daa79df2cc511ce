#include "search.h"

#include "kit/base/common.h"

#include <stdlib.h>

enum { DEEPEST = 8 };

/* A move that is this far behind the best is not looked at more deeply. */
static const float HOPELESS = 0.93F;

typedef struct known_value {
    bitboard board;
    float value;
    int depth;
} known_value;

typedef struct search {
    const points_network *network;
    search_terms terms;
    known_value *known; /* the transposition table */
    int shift;          /* takes a hash down to an index into it */
    uint64_t valued;
} search;

HOT float best_by_network(shape s, const search *x, bitboard b) {
    const points_network *n = x->network;
    slides next = slide_all_ways(x->terms.slides, b);
    float best = 0;
    for (int way = 0; way < 4; way++) {
        if (next.boards[way] == b)
            continue;
        int32_t sum = points_sum(s, n, next.boards[way]);
        float value = (float)next.points[way] + (float)MAX(sum, 0) * n->unit;
        best = MAX(best, value);
    }
    return best;
}

static float before_spawn(search *x, bitboard b, int depth);

/* `depth` counts the slides still to be made. */
static float before_slide(search *x, bitboard b, int depth) {
    if (depth <= 1) {
        x->valued++;
        return x->network->shape == SMALL ? best_by_network(SMALL, x, b)
                                          : best_by_network(LARGE, x, b);
    }
    slides next = slide_all_ways(x->terms.slides, b);
    float best = 0;
    for (int way = 0; way < 4; way++) {
        if (next.boards[way] == b)
            continue;
        float value = (float)next.points[way] + before_spawn(x, next.boards[way], depth - 1);
        best = MAX(best, value);
    }
    return best;
}

/* The cut-off for unlikely branches: what follows a 4 is searched one slide less deeply. */
static float before_spawn(search *x, bitboard b, int depth) {
    known_value *known = &x->known[b * 0x9E3779B97F4A7C15U >> x->shift];
    if (known->board == b && known->depth >= depth)
        return known->value;
    if (depth > 2 && atomic_load_explicit(x->terms.cancelled, memory_order_relaxed))
        return 0;
    float fours = x->terms.four_chance;
    float total = 0;
    uint64_t empty = empty_cells(b);
    for (uint64_t rest = empty; rest; rest &= rest - 1) {
        uint64_t cell = rest & -rest;
        total += (1 - fours) * before_slide(x, b | cell, depth);
        if (fours > 0)
            total += fours * before_slide(x, b | cell << 1, depth - 1);
    }
    *known = (known_value){b, total / (float)count_cells(empty), depth};
    return known->value;
}

/* Returns how many moves are still worth a deeper look. */
static int deepen(search *x, const slides *next, int depth, float values[4], bool open[4]) {
    float best = 0;
    for (int way = 0; way < 4; way++) {
        if (open[way])
            values[way] = (float)next->points[way] + before_spawn(x, next->boards[way], depth);
        best = MAX(best, values[way]);
    }
    int count = 0;
    for (int way = 0; way < 4; way++)
        count += open[way] = values[way] >= best * HOPELESS;
    return count;
}

void search_points(const points_network *n, const search_terms *terms, bitboard b,
                   float values[4]) {
    int bits = CLAMP(62 - __builtin_clzll(terms->budget | 1), 8, 20);
    search x = {n, *terms, mem_alloc((size_t)1 << bits, sizeof(known_value)), 64 - bits, 0};
    slides next = slide_all_ways(terms->slides, b);
    bool open[4];
    for (int way = 0; way < 4; way++) {
        open[way] = next.boards[way] != b;
        values[way] = -1;
    }
    uint64_t last = 4;
    for (int depth = 1; depth < DEEPEST; depth++) {
        uint64_t before = x.valued;
        int rivals = deepen(&x, &next, depth, values, open);
        uint64_t cost = x.valued - before;
        if (rivals < 2 || x.valued + cost * MAX(cost / last, 3) > terms->budget)
            break;
        last = MAX(cost, 1);
    }
    free(x.known);
}
