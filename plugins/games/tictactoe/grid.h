/* The board. Cells count from 0 in reading order, and a set of them has a bit for each. */
#ifndef TICTACTOE_GRID_H
#define TICTACTOE_GRID_H

#include "kit/base/common.h"

enum { SIDE = 3, CELLS = SIDE * SIDE, FULL = 0777 };

/* For each seat, the cells that it has taken. */
typedef struct grid {
    uint16_t marks[2];
} grid;

/* The cells of every completed line: the last mark can complete two. */
static inline unsigned lines_in(unsigned marks) {
    static const unsigned lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    unsigned cells = 0;
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if ((marks & lines[i]) == lines[i])
            cells |= lines[i];
    return cells;
}

/* How many more marks X has than O, which is also the seat to move. */
static inline int lead_of_x(const grid *g) {
    return __builtin_popcount(g->marks[0]) - __builtin_popcount(g->marks[1]);
}

/* With the mover's mark on a cell that is open. */
static inline grid grid_after(grid g, int cell) {
    g.marks[lead_of_x(&g)] |= (uint16_t)(1U << cell);
    return g;
}

/* There are none once the game is won. */
static inline unsigned open_cells(const grid *g) {
    return lines_in(g->marks[!lead_of_x(g)]) ? 0 : FULL & ~(unsigned)(g->marks[0] | g->marks[1]);
}

#endif
