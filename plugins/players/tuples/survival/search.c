#include "search.h"

#include "kit/base/common.h"

#include <stdlib.h>

/* A line of play is followed while it has `reach` left. Each new tile uses up the logarithm of its
 * odds, so crowded boards, where the danger is, are searched more deeply than open ones. */
static const float EACH_TILE = 1, A_FOUR = 3;

/* Each pass has this much more reach. A board is not searched again for less than SLACK more. */
static const float FIRST_REACH = 0.5F, MORE_REACH = 1.5F, SLACK = 0.3F;
enum { MOST_PASSES = 27 };

/* Even a board that seems quite safe gets this share of the budget. */
static const float LEAST_RISK = 0.03F;

/* A board after a slide, with the best that is known of it. */
typedef struct known_safety {
    bitboard board;
    float safety;
    float reach; /* of the search that found it; 0 for the network's word alone */
} known_safety;

typedef struct search {
    const network *network;
    search_terms terms;
    known_safety *known;
    int shift; /* takes a hash down to an index into `known` */
    uint64_t valued;
} search;

static const float LOG2[16] = {0, 0,     1,      1.585F, 2,      2.322F, 2.585F, 2.807F,
                               3, 3.17F, 3.322F, 3.459F, 3.585F, 3.7F,   3.807F, 3.907F};

/* The slides that can follow each new tile. */
typedef struct replies {
    bitboard boards[MOST_AT_ONCE + 1];
    float safeties[MOST_AT_ONCE];
    int ends[MOST_AT_ONCE / 4];
    int tiles;
} replies;

static known_safety *known_of(const search *x, bitboard b) {
    return &x->known[b * 0x9E3779B97F4A7C15U >> x->shift];
}

/* A safety is that of the learner, who does not search. A player who does will escape much of that
 * risk, and must not run a real one to avoid it. */
static float with_search(float safety) {
    static const float PREVENTED = 0.9F; /* of a slight risk; of a desperate one, none */
    float prevented = PREVENTED * MIN(safety, 1) * (1 - safety);
    return MAX(safety + prevented, 1 - DISCOUNT);
}

static void value_replies(search *x, replies *r, int count) {
    bitboard unknown[MOST_AT_ONCE];
    float safeties[MOST_AT_ONCE];
    int places[MOST_AT_ONCE];
    int missing = 0;
    for (int i = 0; i < count; i++) {
        const known_safety *known = known_of(x, r->boards[i]);
        r->safeties[i] = known->safety;
        unknown[missing] = r->boards[i];
        places[missing] = i;
        missing += known->board != r->boards[i];
    }
    if (!missing)
        return;
    network_value(x->network, unknown, missing, safeties);
    for (int i = 0; i < missing; i++) {
        float safety = r->safeties[places[i]] = with_search(MAX(safeties[i], 0));
        known_safety *known = known_of(x, unknown[i]);
        if (known->reach == 0)
            *known = (known_safety){unknown[i], safety, 0};
    }
    x->valued += (uint64_t)missing;
}

static void list_replies(search *x, bitboard b, replies *r) {
    int count = r->tiles = 0;
    for (uint64_t rest = empty_cells(b); rest; rest &= rest - 1) {
        for (int four = 0; four < 2; four++) {
            bitboard spawned = b | (rest & -rest) << four;
            slides next = slide_all_ways(x->terms.slides, spawned);
            for (int way = 0; way < 4; way++) {
                r->boards[count] = next.boards[way];
                count += next.boards[way] != spawned;
            }
            r->ends[r->tiles++] = count;
        }
    }
    value_replies(x, r, count);
}

/* How safe a reply must seem, beside the best one, to deserve a closer look. */
static float least_reply(float best) {
    return 0.992F * best - 0.001F;
}

/* The same for a move that is asked about. In danger, a first glance is often far out. */
static float least_move(float best) {
    return MAX(best * (MIN(best, 1) - 0.03F), 0);
}

static float safety_of(search *x, bitboard b, float reach);

static float best_reply(search *x, const bitboard *boards, const float *safeties, int count,
                        float reach) {
    float seeming = 0;
    for (int i = 0; i < count; i++)
        seeming = MAX(seeming, safeties[i]);
    if (reach <= 0)
        return seeming;
    float least = least_reply(seeming);
    float best = 0;
    for (int i = 0; i < count; i++) {
        float safety = safeties[i] > least ? safety_of(x, boards[i], reach) : safeties[i];
        best = MAX(best, safety);
    }
    return best;
}

static float safety_of(search *x, bitboard b, float reach) {
    if (has_highest(b))
        return ARRIVED;
    known_safety *known = known_of(x, b);
    if (known->board == b && known->reach > 0 && known->reach >= reach - SLACK)
        return known->safety;
    if (atomic_load_explicit(x->terms.cancelled, memory_order_relaxed))
        return 0;
    replies r;
    list_replies(x, b, &r);
    float chances[2] = {1 - x->terms.four_chance, x->terms.four_chance};
    float left = reach - EACH_TILE - LOG2[r.tiles / 2];
    float total = 0;
    for (int i = 0, first = 0; i < r.tiles; first = r.ends[i++])
        if (chances[i % 2] > 0)
            total += chances[i % 2] * best_reply(x, r.boards + first, r.safeties + first,
                                                 r.ends[i] - first, left - (float)(i % 2) * A_FOUR);
    *known = (known_safety){b, safety_before(total * 2 / (float)r.tiles), reach};
    return known->safety;
}

/* Closes the moves that are not worth a deeper look. */
static void deepen(search *x, const slides *next, float reach, float safeties[4], bool open[4]) {
    float best = 0;
    for (int way = 0; way < 4; way++) {
        if (open[way])
            safeties[way] = safety_of(x, next->boards[way], reach);
        best = MAX(best, safeties[way]);
    }
    for (int way = 0; way < 4; way++)
        open[way] = safeties[way] >= least_move(best);
}

void search_safeties(const network *n, const search_terms *terms, bitboard b, float safeties[4]) {
    slides next = slide_all_ways(terms->slides, b);
    float seeming[4];
    network_value(n, next.boards, 4, seeming);
    bool open[4];
    float best = 0;
    for (int way = 0; way < 4; way++) {
        open[way] = next.boards[way] != b;
        safeties[way] = -1;
        best = open[way] ? MAX(best, seeming[way]) : best;
    }
    float budget = (float)terms->budget * CLAMP(1 - best, LEAST_RISK, 1);
    int bits = CLAMP(64 - __builtin_clzll((uint64_t)budget | 1), 8, 22);
    search x = {n, *terms, mem_alloc((size_t)1 << bits, sizeof(known_safety)), 64 - bits, 0};
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        deepen(&x, &next, FIRST_REACH + (float)pass * MORE_REACH, safeties, open);
        if (open[0] + open[1] + open[2] + open[3] < 2 || (float)x.valued * 2 > budget)
            break;
    }
    free(x.known);
}
