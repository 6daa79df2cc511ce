#include "solve.h"

#include "kit/base/common.h"
#include "solution.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What best play makes of a board. */
typedef struct valued {
    tiny board; /* the least of its symmetries; 0 where there is none */
    float points;
    float chance;
} valued;

/* The boards of one layer, hashed. */
typedef struct pile {
    valued *slots;
    int bits;
    size_t count;
} pile;

/* A position is reached from the two layers before it, by a 2 or a 4. */
enum { AT_HAND = 3 };

typedef struct solver {
    row_slides rows[1 << 12];
    pile positions[AT_HAND];
    pile slid;
    uint32_t *numbers; /* of every board that a slide can leave, in the order of the file */
    size_t count;
    size_t capacity;
    uint32_t starts[LAYERS + 1];
} solver;

static void pile_clear(pile *p, size_t room) {
    free(p->slots);
    *p = (pile){.bits = 65 - __builtin_clzll(room | 127)};
    p->slots = mem_alloc((size_t)1 << p->bits, sizeof *p->slots);
}

/* Where the board is, or would go. */
HOT valued *pile_slot(const pile *p, tiny least) {
    size_t i = least * 0x9E3779B97F4A7C15U >> (64 - p->bits);
    while (p->slots[i].board && p->slots[i].board != least)
        i = (i + 1) & (((size_t)1 << p->bits) - 1);
    return &p->slots[i];
}

static void pile_grow(pile *p) {
    pile larger = {0};
    pile_clear(&larger, p->count);
    for (size_t i = 0; i < (size_t)1 << p->bits; i++)
        if (p->slots[i].board)
            *pile_slot(&larger, p->slots[i].board) = p->slots[i];
    larger.count = p->count;
    free(p->slots);
    *p = larger;
}

HOT valued *pile_add(pile *p, tiny b) {
    if (p->count >> (p->bits - 1))
        pile_grow(p);
    tiny least = tiny_least(b);
    valued *slot = pile_slot(p, least);
    p->count += !slot->board;
    slot->board = least;
    return slot;
}

/* A row of three slides as one of four does that has an empty cell behind it. */
static void fill_rows(solver *s) {
    slide_table *wide = mem_alloc(1, sizeof *wide);
    slide_table_fill(wide);
    for (size_t row = 0; row < COUNT_OF(s->rows); row++) {
        s->rows[row] = wide->rows[row];
        s->rows[row].right = wide->rows[row << 4].right >> 4;
    }
    free(wide);
}

/* Lists the legal slides. Those up and down are left transposed, which changes no value. */
HOT int list_slides(const solver *s, tiny b, slides *next) {
    int count = 0;
    for (int half = 0; half < 2; half++, b = tiny_transposed(b)) {
        tiny ways[2] = {0};
        uint32_t points = 0;
        for (int shift = 0; shift < 36; shift += 12) {
            const row_slides *row = &s->rows[b >> shift & 0xFFF];
            ways[0] |= (tiny)row->left << shift;
            ways[1] |= (tiny)row->right << shift;
            points += row->points;
        }
        for (int way = 0; way < 2; way++) {
            next->boards[count] = ways[way];
            next->points[count] = points;
            count += ways[way] != b;
        }
    }
    return count;
}

HOT uint64_t room_in(tiny b) {
    return empty_cells(b) & 0xFFFFFFFFFU;
}

static tiny tiny_numbered(uint32_t number) {
    tiny b = 0;
    for (int shift = 0; number; shift += 4, number /= TINY_RANKS)
        b |= (tiny)(number % TINY_RANKS) << shift;
    return b;
}

/* A game begins with two tiles, in one of 9 * 8 * 2 * 2 ways. Some are likelier than others. */
enum { OPENINGS = 288 };

static tiny opening(int i, size_t *layer, double *odds) {
    int first = i / 32, second = (first + 1 + i / 4 % 8) % 9, fours[] = {i & 1, i >> 1 & 1};
    *layer = 2 + (size_t)(fours[0] + fours[1]);
    *odds = (fours[0] ? 0.1 : 0.9) * (fours[1] ? 0.1 : 0.9) / 72;
    return (tiny)(1 + fours[0]) << 4 * first | (tiny)(1 + fours[1]) << 4 * second;
}

static int by_size(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void list_slid(solver *s, size_t layer, tiny b) {
    size_t before = s->slid.count;
    b = pile_add(&s->slid, b)->board;
    if (s->slid.count == before)
        return;
    s->numbers = mem_grow(s->numbers, &s->capacity, s->count, sizeof *s->numbers);
    s->numbers[s->count++] = tiny_number(b);
    for (uint64_t rest = room_in(b); rest; rest &= rest - 1)
        for (size_t four = 0; four < 2; four++)
            pile_add(&s->positions[(layer + 1 + four) % AT_HAND], b | (rest & -rest) << four);
}

/* Returns how many positions the layer has. */
static size_t list_layer(solver *s, size_t layer) {
    pile *positions = &s->positions[layer % AT_HAND];
    for (int i = 0; i < OPENINGS; i++) {
        size_t its_layer;
        tiny b = opening(i, &its_layer, &(double){0});
        if (its_layer == layer)
            pile_add(positions, b);
    }
    pile_clear(&s->slid, s->slid.count);
    for (size_t i = 0; i < (size_t)1 << positions->bits; i++) {
        slides next;
        tiny b = positions->slots[i].board;
        for (int k = b ? list_slides(s, b, &next) : 0; k-- > 0;)
            list_slid(s, layer, next.boards[k]);
    }
    s->starts[layer + 1] = (uint32_t)s->count;
    if (s->slid.count)
        qsort(s->numbers + s->starts[layer], s->slid.count, sizeof *s->numbers, by_size);
    size_t count = positions->count;
    pile_clear(positions, count);
    return count;
}

/* The best slide from a position, among the boards of its layer, which have been valued. */
static valued best_from(const solver *s, tiny position) {
    slides next;
    valued best = {position, -1, 0};
    tiny chosen = position;
    for (int k = list_slides(s, position, &next); k-- > 0;) {
        const valued *slid = pile_slot(&s->slid, tiny_least(next.boards[k]));
        if ((float)next.points[k] + slid->points > best.points) {
            best = (valued){position, (float)next.points[k] + slid->points, slid->chance};
            chosen = slid->board;
        }
    }
    best.points = MAX(best.points, 0);
    best.chance = tiny_goal(chosen) > tiny_goal(position) ? 1 : best.chance;
    return best;
}

/* Values the positions of a layer: those that a 2 or a 4 makes of the two layers before it. */
static void value_positions(solver *s, size_t layer) {
    pile *positions = &s->positions[layer % AT_HAND];
    pile_clear(positions, positions->count);
    for (size_t four = 0; four < 2; four++) {
        for (size_t i = s->starts[layer - 1 - four]; i < s->starts[layer - four]; i++) {
            tiny b = tiny_numbered(s->numbers[i]);
            for (uint64_t rest = room_in(b); rest; rest &= rest - 1)
                pile_add(positions, b | (rest & -rest) << four);
        }
    }
    for (size_t i = 0; i < (size_t)1 << positions->bits; i++)
        if (positions->slots[i].board)
            positions->slots[i] = best_from(s, positions->slots[i].board);
}

static void value_slid(solver *s, size_t layer, solution *out) {
    pile_clear(&s->slid, s->starts[layer + 1] - s->starts[layer]);
    for (size_t i = s->starts[layer]; i < s->starts[layer + 1]; i++) {
        tiny b = tiny_numbered(s->numbers[i]);
        double points = 0, chance = 0, cells = count_cells(room_in(b));
        for (uint64_t rest = room_in(b); rest; rest &= rest - 1) {
            for (size_t four = 0; four < 2; four++) {
                const valued *next = pile_slot(&s->positions[(layer + 1 + four) % AT_HAND],
                                               tiny_least(b | (rest & -rest) << four));
                points += (four ? 0.1 : 0.9) / cells * next->points;
                chance += (four ? 0.1 : 0.9) / cells * next->chance;
            }
        }
        *pile_add(&s->slid, b) = (valued){b, (float)points, (float)chance};
        out->boards[i] = (solved_board){s->numbers[i], (uint16_t)lround(points / SOLVED_POINT),
                                        (uint16_t)lround(MIN(chance, 1) * UINT16_MAX)};
    }
}

/* Returns what the openings in that layer add to the score of a whole game. */
static double value_layer(solver *s, size_t layer, solution *out) {
    value_slid(s, layer, out);
    value_positions(s, layer);
    double score = 0;
    for (int i = 0; i < OPENINGS; i++) {
        size_t its_layer;
        double odds;
        tiny b = opening(i, &its_layer, &odds);
        score += its_layer == layer ? odds * best_from(s, b).points : 0;
    }
    return score;
}

weight_file *solve(const atomic_bool *cancelled, findings *found, parlor_error *error) {
    enum { FIRST_LAYER = 2 };
    solver *s = mem_alloc(1, sizeof *s);
    fill_rows(s);
    for (int i = 0; i < AT_HAND; i++)
        pile_clear(&s->positions[i], 0);
    *found = (findings){0};
    for (size_t layer = FIRST_LAYER; layer < LAYERS && !atomic_load(cancelled); layer++)
        found->positions += list_layer(s, layer);
    weight_file *file = weights_create(SOLUTION, s->count, error);
    for (size_t layer = LAYERS; file && layer-- > FIRST_LAYER && !atomic_load(cancelled);)
        found->score += value_layer(s, layer, body_of(file));
    if (file && atomic_load(cancelled)) {
        set_error(error, "interrupted before 3x3 was solved, so nothing was saved");
        weights_free(file);
        file = NULL;
    } else if (file) {
        memcpy(((solution *)body_of(file))->starts, s->starts, sizeof s->starts);
    }
    for (int i = 0; i < AT_HAND; i++)
        free(s->positions[i].slots);
    free(s->slid.slots);
    free(s->numbers);
    free(s);
    return file;
}
