#include "board.h"

#include "kit/base/common.h"

static void show(parlor_effects *effects, parlor_effect_kind kind, int from, int to) {
    if (effects)
        effects->items[effects->count++] =
            (parlor_effect){(uint8_t)kind, (uint8_t)from, (uint8_t)to};
}

/* Slides the line that starts at the wall on cell `wall` and runs away from it by `stride`. */
static bool slide_line(board *b, int wall, int stride, parlor_effects *effects) {
    bool moved = false;
    int vacant = wall;
    int mergeable = -1; /* the last tile that came to rest, unless a merge made it */
    for (int i = 0, from = wall; i < b->size; i++, from += stride) {
        uint8_t rank = b->ranks[from];
        if (!rank)
            continue;
        bool merges = mergeable >= 0 && b->ranks[mergeable] == rank;
        int to = merges ? mergeable : vacant;
        b->ranks[from] = 0;
        b->ranks[to] = (uint8_t)(rank + merges);
        if (to != from) {
            moved = true;
            show(effects, PARLOR_SLIDE, from, to);
        }
        if (merges) {
            b->score += (int64_t)1 << b->ranks[to];
            show(effects, PARLOR_MERGE, to, to);
        } else {
            vacant += stride;
        }
        mergeable = merges ? -1 : to;
    }
    return moved;
}

bool board_slide(board *b, parlor_direction direction, parlor_effects *effects) {
    bool sideways = direction == PARLOR_LEFT || direction == PARLOR_RIGHT;
    bool backwards = direction == PARLOR_RIGHT || direction == PARLOR_DOWN;
    int along = sideways ? 1 : b->size;
    int across = sideways ? b->size : 1;
    bool moved = false;
    for (int i = 0; i < b->size; i++)
        moved |= slide_line(b, i * across + (backwards ? (b->size - 1) * along : 0),
                            backwards ? -along : along, effects);
    return moved;
}

bool board_is_stuck(const board *b) {
    int cells = b->size * b->size;
    for (int i = 0; i < cells; i++) {
        if (!b->ranks[i] || (i + b->size < cells && b->ranks[i] == b->ranks[i + b->size]) ||
            ((i + 1) % b->size && b->ranks[i] == b->ranks[i + 1]))
            return false;
    }
    return true;
}

int board_highest_rank(const board *b) {
    uint8_t highest = 0;
    for (size_t i = 0; i < COUNT_OF(b->ranks); i++)
        highest = MAX(highest, b->ranks[i]);
    return highest;
}

int board_size_for(size_t cells) {
    for (size_t size = SMALLEST_SIZE; size <= LARGEST_SIZE; size++)
        if (size * size == cells)
            return (int)size;
    return 0;
}

int rank_of(uint64_t value, int highest) {
    if (value == 1 || (value & (value - 1)) || value > (uint64_t)1 << highest)
        return -1;
    return value ? __builtin_ctzll(value) : 0;
}

int rank_parse(const char *text, int highest) {
    uint64_t value;
    return parse_number(text, &value) ? rank_of(value, highest) : -1;
}
