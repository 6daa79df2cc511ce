/* Expectimax over a fixed taste for room, for neighbours that can merge, and for rows and
 * columns that rise or fall steadily. */
#include "heuristic.h"

#include "kit/base/common.h"

#include <math.h>
#include <string.h>

enum { SPAWNS_TRIED = 4, ROOM = 300, PAIR = 600, DISORDER = 40, BULK = 10 };

static const double DEAD = -1e12;

static double line_value(const uint8_t *first, int stride, int side) {
    double value = 0;
    double rising = 0;
    double falling = 0;
    double before = 0;
    for (int i = 0, last_tile = 0; i < side; i++) {
        int rank = first[i * stride];
        double weight = (double)rank * rank * rank * rank;
        value += !rank ? ROOM : (rank == last_tile) * PAIR - BULK * (double)rank * rank * rank;
        last_tile = rank ? rank : last_tile;
        rising += i ? MAX(weight - before, 0) : 0;
        falling += MAX(before - weight, 0);
        before = weight;
    }
    return value - DISORDER * MIN(rising, falling);
}

static double board_value(const grid *g) {
    double value = 0;
    for (int i = 0; i < g->side; i++)
        value += line_value(&g->ranks[i * g->side], 1, g->side) +
                 line_value(&g->ranks[i], g->side, g->side);
    return value;
}

static double before_spawn(grid g, int depth);

static double before_slide(const grid *g, int depth) {
    double best = DEAD;
    for (parlor_direction way = PARLOR_LEFT; way <= PARLOR_DOWN; way++) {
        grid after = grid_slid(g, way);
        if (memcmp(after.ranks, g->ranks, sizeof after.ranks) == 0)
            continue;
        double value = depth > 1 ? before_spawn(after, depth - 1) : board_value(&after);
        best = MAX(best, value);
    }
    return best;
}

static int list_empty(const grid *g, int cells[]) {
    int count = 0;
    for (int cell = 0; cell < g->side * g->side; cell++)
        if (!g->ranks[cell])
            cells[count++] = cell;
    return count;
}

/* Where there is room, a few 2s spread over it stand for all that can happen. */
static double before_spawn(grid g, int depth) {
    int empty[LARGEST_SIDE * LARGEST_SIDE];
    int count = list_empty(&g, empty);
    int tried = MIN(count, SPAWNS_TRIED);
    double total = 0;
    for (int i = 0; i < tried; i++) {
        uint8_t *cell = &g.ranks[empty[(2 * i + 1) * count / (2 * tried)]];
        *cell = 1;
        double two = before_slide(&g, depth);
        *cell = 2;
        total += count > SPAWNS_TRIED ? two : 0.9 * two + 0.1 * before_slide(&g, depth);
        *cell = 0;
    }
    return total / MAX(tried, 1);
}

double heuristic_value(const grid *g, parlor_direction way) {
    int empty[LARGEST_SIDE * LARGEST_SIDE];
    return before_spawn(grid_slid(g, way), list_empty(g, empty) > 2 * g->side ? 1 : 2);
}

/* A risk of dying counts in full. A board that merely looks worse never loses more than UGLIEST. */
double heuristic_cost(double best, double value) {
    static const double UGLIEST = 0.25, SLIGHT = 10000;
    double risk = round((best - value) / -DEAD * 1e4) / 1e4;
    if (risk > 0 || best < DEAD / 1e4)
        return risk;
    return UGLIEST * (best - value) / (best - value + SLIGHT + MAX(-best, 0));
}
