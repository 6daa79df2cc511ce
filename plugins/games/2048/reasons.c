/* Each reason is a difference between the two boards that the slides leave, before the new tile.
 * They are tried from the gravest on. If the better slide has the graver fault, then whatever else
 * is true of the two does not explain the coach, and no reason is given. */
#include "reasons.h"

#include "kit/present/board.h"
#include "kit/rules/reason.h"

#include <inttypes.h>

/* Ranks below this are too small for their place to matter. */
enum { LARGE = 5 };

typedef struct outcome {
    const char *name; /* of the slide, and the same to begin a sentence with */
    const char *title;
    const board *before;
    board after;
    int merged; /* the rank of the largest pair that it merges, or 0 */
    int free_cells;
    int stuck, forced; /* percentages of the new tiles that leave no slide, and only one */
} outcome;

static int64_t tile(int rank) {
    return INT64_C(1) << rank;
}

static int cells_of(const board *b) {
    return b->size * b->size;
}

static int slides_left(const board *b) {
    int count = 0;
    for (parlor_direction way = PARLOR_LEFT; way <= PARLOR_DOWN; way++) {
        board trial = *b;
        count += board_slide(&trial, way, NULL);
    }
    return count;
}

/* Returns the rank of the largest pair that has merged, or 0. */
static int slide(board *b, parlor_direction way) {
    parlor_effects effects;
    effects.count = 0;
    board_slide(b, way, &effects);
    int merged = 0;
    for (size_t i = 0; i < effects.count; i++)
        if (effects.items[i].kind == PARLOR_MERGE)
            merged = MAX(merged, b->ranks[effects.items[i].to] - 1);
    return merged;
}

static outcome outcome_of(const board *before, parlor_direction way) {
    static const char *const titles[] = {"Left", "Right", "Up", "Down"};
    outcome o = {direction_names[way], titles[way], before, .after = *before};
    o.merged = slide(&o.after, way);
    int tenths[2] = {0, 0};
    for (int cell = 0; cell < cells_of(before); cell++) {
        o.free_cells += !o.after.ranks[cell];
        for (int rank = 1; !o.after.ranks[cell] && rank <= (before->twos ? 1 : 2); rank++) {
            board next = o.after;
            next.ranks[cell] = (uint8_t)rank;
            int left = slides_left(&next);
            if (left < 2)
                tenths[left] += before->twos ? 10 : rank == 1 ? 9 : 1;
        }
    }
    o.stuck = (10 * tenths[0] + o.free_cells / 2) / o.free_cells;
    o.forced = (10 * tenths[1] + o.free_cells / 2) / o.free_cells;
    return o;
}

/* Writes the cells beside one, and returns their number. */
static int neighbours(const board *b, int cell, int beside[4]) {
    int count = 0;
    int column = cell % MAX(b->size, SMALLEST_SIZE);
    if (column)
        beside[count++] = cell - 1;
    if (column + 1 < b->size)
        beside[count++] = cell + 1;
    if (cell >= b->size)
        beside[count++] = cell - b->size;
    if (cell + b->size < cells_of(b))
        beside[count++] = cell + b->size;
    return count;
}

static bool is_cornered(const board *b) {
    int last = b->size - 1, highest = board_highest_rank(b);
    return b->ranks[0] == highest || b->ranks[last] == highest ||
           b->ranks[cells_of(b) - b->size] == highest || b->ranks[cells_of(b) - 1] == highest;
}

static bool touch(const board *b, int rank, int other) {
    for (int cell = 0, beside[4]; cell < cells_of(b); cell++)
        for (int i = b->ranks[cell] == rank ? neighbours(b, cell, beside) : 0; i-- > 0;)
            if (b->ranks[beside[i]] == other)
                return true;
    return false;
}

static bool can_merge(const board *b, int rank) {
    board across = *b, down = *b;
    return slide(&across, PARLOR_LEFT) >= rank || slide(&down, PARLOR_UP) >= rank;
}

static bool is_small(const board *b, int cell) {
    return b->ranks[cell] < LARGE - 1;
}

/* For a small tile between two that are not, the distance from its cell to theirs; else 0. */
static int wedging(const board *b, int cell) {
    int column = cell % b->size, row = cell / b->size, last = b->size - 1;
    if (!b->ranks[cell] || !is_small(b, cell))
        return 0;
    if (column && column < last && !is_small(b, cell - 1) && !is_small(b, cell + 1))
        return 1;
    return row && row < last && !is_small(b, cell - b->size) && !is_small(b, cell + b->size)
               ? b->size
               : 0;
}

/* Whether a small tile or a free cell has only large tiles beside it. */
static int walling(const board *b, int cell) {
    int beside[4], walled = is_small(b, cell);
    for (int i = neighbours(b, cell, beside); i-- > 0;)
        walled &= b->ranks[beside[i]] >= LARGE;
    return walled;
}

/* A cell that the bad slide traps in that way, if it leaves more such than there were and than the
 * good one does; else -1. */
static int newly_trapped(const outcome *bad, const outcome *good,
                         int (*traps)(const board *, int)) {
    int before = 0, worse = 0, better = 0, fresh = -1;
    for (int cell = 0; cell < cells_of(bad->before); cell++) {
        before += traps(bad->before, cell) != 0;
        better += traps(&good->after, cell) != 0;
        worse += traps(&bad->after, cell) != 0;
        if (traps(&bad->after, cell) && !traps(bad->before, cell))
            fresh = cell;
    }
    return worse > MAX(before, better) ? fresh : -1;
}

static bool has_pair(const board *b) {
    return can_merge(b, 1);
}

/* Whether `bad` has a fault that `good` lacks; if so, it writes the reason. */
typedef bool fault(const outcome *bad, const outcome *good, parlor_reason *r);

static bool risks_the_end(const outcome *bad, const outcome *good, parlor_reason *r) {
    static const char kind[] = "risking the end";
    if (bad->stuck < good->stuck + 5)
        return false;
    if (bad->stuck == 100)
        return reason_give(r, kind, "After %s no slide is left, whatever tile comes.", bad->name);
    if (!good->stuck)
        return reason_give(r, kind,
                           "After %s, %d%% of new tiles end the game. After %s, none does.",
                           bad->name, bad->stuck, good->name);
    return reason_give(r, kind, "After %s, %d%% of new tiles end the game. After %s, %d%% do.",
                       bad->name, bad->stuck, good->name, good->stuck);
}

static bool leaves_the_corner(const outcome *bad, const outcome *good, parlor_reason *r) {
    int highest = board_highest_rank(bad->before);
    return highest > LARGE && board_highest_rank(&bad->after) == highest &&
           is_cornered(bad->before) && is_cornered(&good->after) && !is_cornered(&bad->after) &&
           reason_give(r, "leaving the corner", "%s takes the %" PRId64 " out of its corner.",
                       bad->title, tile(highest));
}

static bool misses_a_merge(const outcome *bad, const outcome *good, parlor_reason *r) {
    return good->merged >= LARGE - 1 && good->merged > bad->merged &&
           !can_merge(&bad->after, good->merged) &&
           reason_give(r, "missing a merge", "%s merges two %" PRId64 "s, and %s pulls them apart.",
                       good->title, tile(good->merged), bad->name);
}

static bool traps_a_tile(const outcome *bad, const outcome *good, parlor_reason *r) {
    static const char kind[] = "trapping a small tile";
    const uint8_t *ranks = bad->after.ranks;
    int cell = newly_trapped(bad, good, walling), size = bad->after.size;
    if (cell >= 0 && ranks[cell])
        return reason_give(r, kind,
                           "After %s, the %" PRId64 " in row %d is trapped behind large tiles.",
                           bad->name, tile(ranks[cell]), cell / size + 1);
    if (cell >= 0)
        return reason_give(
            r, kind,
            "After %s, large tiles wall in a free cell in row %d: a new tile there is trapped.",
            bad->name, cell / size + 1);
    cell = newly_trapped(bad, good, wedging);
    if (cell < 0)
        return false;
    int reach = wedging(&bad->after, cell);
    return reason_give(r, kind,
                       "After %s, the %" PRId64 " in row %d is trapped between %" PRId64
                       " and %" PRId64 ".",
                       bad->name, tile(ranks[cell]), cell / size + 1, tile(ranks[cell - reach]),
                       tile(ranks[cell + reach]));
}

static bool leaves_one_slide(const outcome *bad, const outcome *good, parlor_reason *r) {
    static const char kind[] = "leaving one slide";
    if (good->forced + good->stuck || bad->forced < 20)
        return false;
    if (bad->forced == 100)
        return reason_give(r, kind, "After %s only one slide is left, whatever tile comes.",
                           bad->name);
    return reason_give(r, kind, "After %s, %d%% of new tiles leave only one slide.", bad->name,
                       bad->forced);
}

static bool parts_the_largest(const outcome *bad, const outcome *good, parlor_reason *r) {
    const board *b = bad->before;
    int highest = board_highest_rank(b), second = 0;
    for (int cell = 0; cell < cells_of(b); cell++)
        second = b->ranks[cell] < highest ? MAX(second, b->ranks[cell]) : second;
    return second >= LARGE && bad->merged < second && touch(b, highest, second) &&
           touch(&good->after, highest, second) && !touch(&bad->after, highest, second) &&
           reason_give(r, "parting large tiles", "%s parts the %" PRId64 " from the %" PRId64 ".",
                       bad->title, tile(second), tile(highest));
}

static bool misses_a_pair(const outcome *bad, const outcome *good, parlor_reason *r) {
    for (int rank = board_highest_rank(bad->before); rank >= LARGE - 2 && rank > bad->merged;
         rank--) {
        if (can_merge(&bad->after, rank))
            return false;
        if (touch(&good->after, rank, rank))
            return reason_give(r, "missing a merge",
                               "%s leaves two %" PRId64 "s ready to merge, and %s does not.",
                               good->title, tile(rank), bad->name);
    }
    return false;
}

static bool crowds_the_board(const outcome *bad, const outcome *good, parlor_reason *r) {
    return bad->free_cells <= 2 && !has_pair(&bad->after) && has_pair(&good->after) &&
           reason_give(r, "crowding the board", "%s leaves %s and nothing to merge.", bad->title,
                       bad->free_cells == 1 ? "one free cell" : "two free cells");
}

bool reasons_explain(const void *state, parlor_move made, parlor_move better,
                     parlor_reason *reason) {
    static fault *const faults[] = {risks_the_end,    leaves_the_corner, misses_a_merge,
                                    leaves_one_slide, parts_the_largest, traps_a_tile,
                                    crowds_the_board, misses_a_pair};
    outcome worse = outcome_of(state, (parlor_direction)made);
    outcome best = outcome_of(state, (parlor_direction)better);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (faults[i](&best, &worse, reason))
            return false;
        if (faults[i](&worse, &best, reason))
            return true;
    }
    return false;
}
