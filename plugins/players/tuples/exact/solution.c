#include "solution.h"

#include "kit/base/common.h"

#include <stdlib.h>
#include <string.h>

static tiny tiny_of(const grid *g) {
    tiny b = 0;
    for (int i = 0; i < 9; i++)
        b |= (tiny)g->ranks[i] << 4 * i;
    return b;
}

static int by_number(const void *a, const void *b) {
    uint32_t one = ((const solved_board *)a)->number, other = ((const solved_board *)b)->number;
    return (one > other) - (one < other);
}

static const solved_board *find(const solution *s, uint64_t count, const grid *g) {
    uint32_t layer = 0;
    for (int i = 0; i < 9; i++)
        layer += 1U << g->ranks[i] >> 1;
    if (layer >= LAYERS || s->starts[layer] > s->starts[layer + 1] || s->starts[layer + 1] > count)
        return NULL;
    solved_board wanted = {.number = tiny_number(tiny_least(tiny_of(g)))};
    return bsearch(&wanted, &s->boards[s->starts[layer]], s->starts[layer + 1] - s->starts[layer],
                   sizeof wanted, by_number);
}

bool solution_appraise(const solution *s, uint64_t count, const grid *g, appraisal *a) {
    if (g->side != 3 || grid_highest(g) >= TINY_RANKS)
        return false;
    a->goal_rank = tiny_goal(tiny_of(g));
    for (parlor_direction way = PARLOR_LEFT; way <= PARLOR_DOWN; way++) {
        grid after = grid_slid(g, way);
        if (memcmp(after.ranks, g->ranks, sizeof after.ranks) == 0)
            continue;
        const solved_board *solved = find(s, count, &after);
        if (!solved)
            return false;
        a->values[way] = grid_worth(&after) - grid_worth(g) + solved->points * (double)SOLVED_POINT;
        a->chances[way] =
            grid_highest(&after) >= a->goal_rank ? 1 : (double)solved->chance / UINT16_MAX;
    }
    return true;
}
