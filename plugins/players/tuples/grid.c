#include "grid.h"

#include "kit/base/common.h"

static int cell_of(int side, parlor_direction way, int line, int from_wall) {
    int along = way == PARLOR_RIGHT || way == PARLOR_DOWN ? side - 1 - from_wall : from_wall;
    return way == PARLOR_LEFT || way == PARLOR_RIGHT ? line * side + along : along * side + line;
}

grid grid_slid(const grid *g, parlor_direction way) {
    grid after = {.side = g->side};
    for (int line = 0; line < g->side; line++) {
        uint8_t *mergeable = NULL;
        for (int i = 0, placed = 0; i < g->side; i++) {
            uint8_t rank = g->ranks[cell_of(g->side, way, line, i)];
            if (rank && mergeable && *mergeable == rank) {
                ++*mergeable;
                mergeable = NULL;
            } else if (rank) {
                mergeable = &after.ranks[cell_of(g->side, way, line, placed++)];
                *mergeable = rank;
            }
        }
    }
    return after;
}

int grid_highest(const grid *g) {
    int highest = 0;
    for (int i = 0; i < g->side * g->side; i++)
        highest = MAX(highest, g->ranks[i]);
    return highest;
}

double grid_worth(const grid *g) {
    double worth = 0;
    for (int i = 0; i < g->side * g->side; i++)
        worth += g->ranks[i] ? (g->ranks[i] - 1) * (double)(UINT64_C(1) << g->ranks[i]) : 0;
    return worth;
}

static bool close_highest_gap(grid *g) {
    enum { LOWEST_GAP = 4 }; /* below it, new tiles would close the gap for real */
    uint64_t present = 0;
    for (int i = 0; i < 16; i++)
        present |= (uint64_t)1 << g->ranks[i];
    int gap = 63 - __builtin_clzll(present);
    while (gap >= LOWEST_GAP && (present >> gap & 1))
        gap--;
    for (int i = 0; gap >= LOWEST_GAP && i < 16; i++)
        g->ranks[i] = (uint8_t)(g->ranks[i] - (g->ranks[i] > gap));
    return gap >= LOWEST_GAP;
}

int grid_fit(grid *g, int highest_rank, bitboard *b) {
    while (grid_highest(g) > highest_rank && close_highest_gap(g))
        continue;
    *b = 0;
    for (int i = 0; i < 16; i++)
        *b |= (bitboard)g->ranks[i] << 4 * i;
    return grid_highest(g);
}
