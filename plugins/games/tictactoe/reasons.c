#include "reasons.h"

#include "kit/present/board.h"
#include "kit/rules/marks.h"
#include "kit/rules/reason.h"

enum { NO_CELL = -1 };

typedef struct word {
    char text[PARLOR_WORD];
} word;

static word name(int cell) {
    word w;
    cell_name(cell, SIDE, w.text);
    return w;
}

/* The open cells on which a seat would complete a line. */
static unsigned threats(const grid *g, int seat) {
    unsigned cells = 0;
    for (unsigned open = open_cells(g); open; open &= open - 1)
        if (lines_in(g->marks[seat] | (open & -open)))
            cells |= open & -open;
    return cells;
}

/* The threats that a move makes, unless the other side can then complete a line first. */
static unsigned threats_of(const grid *g, int cell) {
    grid next = grid_after(*g, cell);
    return threats(&next, !lead_of_x(g)) ? 0 : threats(&next, lead_of_x(g));
}

static bool forks(const grid *g, int cell) {
    return __builtin_popcount(threats_of(g, cell)) > 1;
}

static int first_that(const grid *g, bool (*passes)(const grid *g, int cell)) {
    for (unsigned open = open_cells(g); open; open &= open - 1)
        if (passes(g, __builtin_ctz(open)))
            return __builtin_ctz(open);
    return NO_CELL;
}

/* The fork that follows once a move's one threat has been blocked; or NO_CELL. */
static int fork_behind(const grid *g, int cell) {
    if (__builtin_popcount(threats_of(g, cell)) != 1)
        return NO_CELL;
    grid blocked = grid_after(grid_after(*g, cell), __builtin_ctz(threats_of(g, cell)));
    return first_that(&blocked, forks);
}

static bool forces_a_fork(const grid *g, int cell) {
    return fork_behind(g, cell) != NO_CELL;
}

static bool explain_fork(const grid *g, int made, int better, parlor_reason *r) {
    const char *other = lead_of_x(g) ? "X" : "O";
    grid bad = grid_after(*g, made);
    if (forks(g, better))
        return reason_give(r, MISSED_FORK, "Playing %s forks: it threatens two lines at once.",
                           name(better).text);
    if (forces_a_fork(g, better))
        return reason_give(r, MISSED_FORK, "Playing %s forces %s to block, and then %s forks.",
                           name(better).text, other, name(fork_behind(g, better)).text);
    int reply = first_that(&bad, forks);
    if (reply != NO_CELL)
        return reason_give(r, ALLOWED_FORK,
                           "After %s, %s forks with %s, which threatens two lines.",
                           name(made).text, other, name(reply).text);
    reply = first_that(&bad, forces_a_fork);
    return reply != NO_CELL &&
           reason_give(
               r, ALLOWED_FORK, "After %s, %s forces a block with %s, and then forks with %s.",
               name(made).text, other, name(reply).text, name(fork_behind(&bad, reply)).text);
}

bool reasons_explain(const void *state, parlor_move made, parlor_move better, parlor_reason *r) {
    int seat = lead_of_x(state);
    unsigned wins = threats(state, seat);
    if (wins)
        return reason_give(r, MISSED_WIN, "Playing %s wins at once.",
                           name(wins >> better & 1 ? better : __builtin_ctz(wins)).text);
    if (threats(state, !seat) == 1U << better)
        return reason_give(r, MISSED_BLOCK, "%s threatens to win on %s, and %s does not block it.",
                           seat ? "X" : "O", name(better).text, name(made).text);
    return explain_fork(state, made, better, r);
}

int reasons_stage(const void *state) {
    enum { TAKE_THE_WIN, BLOCK_THE_LINE, SEE_THE_FORK }; /* in the order of STAGES */
    int seat = lead_of_x(state);
    return threats(state, seat)    ? TAKE_THE_WIN
           : threats(state, !seat) ? BLOCK_THE_LINE
                                   : SEE_THE_FORK;
}
