/* Stepping and playing out, which portable.c and wide.c each build for their own vectors. The usual
 * size gets code of its own, in which every loop is unrolled. */
#ifndef GYM_KERNEL_H
#define GYM_KERNEL_H

#include "lanes.h"

enum { USUAL_SIZE = 4, USUAL_CELLS = 16 };

#ifdef ZIP_LOW
/* Zipping four times turns 16 boards of 16 cells into 16 cells of 16 boards, and back. */
HOT void zip_four_times(lanes vectors[USUAL_CELLS]) {
    UNROLLED_FOR (int round = 0; round < 4; round++) {
        lanes zipped[USUAL_CELLS];
        UNROLLED_FOR (int i = 0; i < USUAL_CELLS; i++)
            zipped[i] = i % 2 ? ZIP_HIGH(vectors[i / 2], vectors[i / 2 + 8])
                              : ZIP_LOW(vectors[i / 2], vectors[i / 2 + 8]);
        UNROLLED_FOR (int i = 0; i < USUAL_CELLS; i++)
            vectors[i] = zipped[i];
    }
}
#endif

HOT void load(block *b, const uint8_t *boards, int cells) {
#ifdef ZIP_LOW
    if (cells == USUAL_CELLS) {
        UNROLLED_FOR (int i = 0; i < cells; i++, boards += cells)
            b->cells[i] = LOAD_BOARDS(boards);
        zip_four_times(b->cells);
        return;
    }
#endif
    for (int i = 0; i < cells; i++)
        for (int lane = 0; lane < LANES; lane++)
            ((uint8_t *)&b->cells[i])[lane] = boards[lane * cells + i];
}

/* It spoils the block. */
HOT void store(block *b, uint8_t *boards, int cells) {
#ifdef ZIP_LOW
    if (cells == USUAL_CELLS) {
        zip_four_times(b->cells);
        UNROLLED_FOR (int i = 0; i < cells; i++, boards += cells)
            STORE_BOARDS(boards, b->cells[i]);
        return;
    }
#endif
    for (int i = 0; i < cells; i++)
        for (int lane = 0; lane < LANES; lane++)
            boards[lane * cells + i] = ((const uint8_t *)&b->cells[i])[lane];
}

HOT void store_legal(const games *g, size_t first, const block *b, int size) {
    lanes legal[4];
    int8_t each[4][LANES], masks[LANES][4];
    find_legal(b, size, g->rules.twos, legal);
    lanes is_over = ~(legal[0] | legal[1] | legal[2] | legal[3]) & 1;
    memcpy(each, legal, sizeof each);
    for (int lane = 0; lane < LANES; lane++)
        for (int way = 0; way < 4; way++)
            masks[lane][way] = each[way][lane] & 1;
    memcpy(g->masks + 4 * first, masks, sizeof masks);
    memcpy(g->terminated + first, &is_over, LANES);
}

/* What the games of one block are to do. */
typedef struct orders {
    int8_t ways[LANES], goes[LANES];
    uint64_t seeds[LANES], moves[LANES];
    uint64_t most_moves;
} orders;

/* `g` is a copy, so that the compiler need not read it again after each byte that is stored. */
HOT void take_action(games g, size_t i, orders *o, size_t lane) {
    size_t at = g.slots[i] * g.room + i;
    episode *e = &g.episodes[at];
    uint64_t way = g.actions[i], made = e->moves, goes = (uint8_t)g.masks[4 * i + way];
    uint64_t *word = &g.moves[made / MOVES_A_WORD * 2 * g.room + at];
    unsigned shift = made % MOVES_A_WORD * 2;
    *word = (*word & ((UINT64_C(1) << shift) - 1)) | way << shift;
    e->moves = made += goes;
    g.truncated[i] = ++e->steps >= g.most_steps;
    o->ways[lane] = (int8_t)way;
    o->goes[lane] = (int8_t)-goes;
    o->seeds[lane] = e->seed;
    o->moves[lane] = made;
    o->most_moves = made > o->most_moves ? made : o->most_moves;
}

HOT void obey(const games *g, size_t first, const orders *o, int size) {
    block b, slid, made;
    lanes ways, goes;
    int64_t points[LANES];
    uint8_t *boards = g->boards + first * (size_t)size * (size_t)size;
    memcpy(&ways, o->ways, LANES);
    memcpy(&goes, o->goes, LANES);
    load(&b, boards, size * size);
    UNROLLED_FOR (int i = 0; i < size * size; i++)
        slid.cells[i] = b.cells[i] & goes;
    slide(&slid, size, ways, &made);
    count_points(&made, size, points);
    UNROLLED_FOR (int i = 0; i < size * size; i++)
        b.cells[i] = pick(goes, slid.cells[i], b.cells[i]);
    uint64_t keys[LANES];
    for (int lane = 0; lane < LANES; lane++)
        keys[lane] = key_of_move(o->seeds[lane], o->moves[lane]);
    lanes spawns = spawn(&b, size, g->rules.twos, goes, keys);
    memcpy(g->spawns + first, &spawns, LANES);
    store_legal(g, first, &b, size);
    store(&b, boards, size * size);
    for (size_t lane = 0; lane < LANES; lane++) {
        g->rewards[first + lane] = (double)points[lane];
        g->scores[first + lane] += points[lane];
    }
}

HOT uint64_t step_sized(const games *all, bool renews, int size) {
    games g = *all;
    orders o = {0};
    for (size_t first = 0; first < g.count; first += LANES) {
        memset(o.goes, 0, LANES);
        for (size_t lane = 0, i = first; lane < LANES && i < g.count; lane++, i++)
            if (renews && (g.terminated[i] | g.truncated[i]))
                games_begin(all, i, games_next_seed(g.episodes[g.slots[i] * g.room + i].seed),
                            all->rules.opening);
            else
                take_action(g, i, &o, lane);
        obey(&g, first, &o, size);
    }
    return o.most_moves;
}

TUNED static uint64_t step(const games *g, bool renews) {
    return g->rules.size == USUAL_SIZE ? step_sized(g, renews, USUAL_SIZE)
                                       : step_sized(g, renews, g->rules.size);
}

TUNED static void look(const games *g) {
    int cells = g->rules.size * g->rules.size;
    for (size_t first = 0; first < g->count; first += LANES) {
        block b;
        load(&b, g->boards + first * (size_t)cells, cells);
        store_legal(g, first, &b, g->rules.size);
    }
}

/* Twelve is a multiple of any number of legal moves, so `twelfths` picks among them evenly. */
HOT lanes choose(const lanes legal[4], lanes twelfths) {
    lanes count = -(legal[0] + legal[1] + legal[2] + legal[3]), scaled = twelfths & 0;
    for (int8_t times = 0; times < 4; times++)
        scaled += twelfths & (count > times);
    lanes rank = -((scaled > 11) + (scaled > 23) + (scaled > 35)), passed = {0}, way = {0};
    for (int i = 0; i < 3; i++) {
        passed -= legal[i];
        way -= ~(passed > rank);
    }
    return way;
}

/* The games that one block is playing out. */
typedef struct track {
    block boards;
    uint64_t games[LANES];
    uint64_t began[LANES];  /* in which round */
    uint64_t states[LANES]; /* of the generators whose outputs are the moves' keys */
    bool is_used[LANES];
    uint64_t next_game, running;
} track;

HOT void end_game(track *t, int lane, uint64_t round, int cells, const playouts *p) {
    if (!t->is_used[lane])
        return;
    uint8_t *restrict end = p->boards + t->games[lane] * (size_t)cells;
    for (int i = 0; i < cells; i++)
        end[i] = ((const uint8_t *)&t->boards.cells[i])[lane];
    p->moves[t->games[lane]] = (int64_t)(round - t->began[lane]);
    t->is_used[lane] = false;
    t->running--;
}

HOT void begin_game(track *t, int lane, uint64_t round, int cells, const rules *r,
                    const playouts *p) {
    uint8_t board[MOST_CELLS] = {0};
    if (t->next_game < p->count) {
        uint64_t seed = p->seed + (t->games[lane] = t->next_game++);
        t->began[lane] = round;
        t->states[lane] = seed + GOLDEN_STEP;
        t->is_used[lane] = true;
        t->running++;
        deal_board(r, r->opening, seed, board);
    }
    for (int i = 0; i < cells; i++)
        ((uint8_t *)&t->boards.cells[i])[lane] = board[i];
}

/* A lane whose game has ended sits one round out. A move is drawn from its key's highest bits. */
HOT void play_out_sized(const rules *r, const playouts *p, int size) {
    track t = {0};
    for (uint64_t round = 0; t.next_game < p->count || t.running; round++) {
        lanes legal[4], twelfths;
        uint64_t keys[LANES];
        uint8_t draws[LANES];
        for (int lane = 0; lane < LANES; lane++)
            keys[lane] = scrambled(t.states[lane] += GOLDEN_STEP);
        for (int lane = 0; lane < LANES; lane++)
            draws[lane] = (uint8_t)((uint32_t)(keys[lane] >> 36) * 12 >> 28);
        memcpy(&twelfths, draws, LANES);
        find_legal(&t.boards, size, r->twos, legal);
        lanes goes = legal[0] | legal[1] | legal[2] | legal[3];
        uint32_t ended = bits_of(~goes);
        for (uint32_t rest = ended; rest; rest &= rest - 1)
            end_game(&t, __builtin_ctz(rest), round, size * size, p);
        block made;
        slide(&t.boards, size, choose(legal, twelfths), &made);
        spawn(&t.boards, size, r->twos, goes, keys);
        for (uint32_t rest = ended; rest; rest &= rest - 1)
            begin_game(&t, __builtin_ctz(rest), round + 1, size * size, r, p);
    }
}

TUNED static void play_out(const rules *r, const playouts *p) {
    if (r->size == USUAL_SIZE)
        play_out_sized(r, p, USUAL_SIZE);
    else
        play_out_sized(r, p, r->size);
}

#endif
