/* Reasons are tried from the gravest on: first those that decide the game, then those about one
 * small board. If the better move has the graver fault, no reason is given. */
#include "reasons.h"

#include "kit/present/board.h"
#include "kit/rules/marks.h"
#include "kit/rules/reason.h"

typedef struct choice {
    char name[PARLOR_WORD];
    const board *before;
    board after;
    unsigned small; /* the board that it is made in */
    unsigned seat;
    const char *other; /* "X" or "O" */
} choice;

static board after(board b, parlor_move move) {
    board_play(&b, (unsigned)move / NINE, (unsigned)move % NINE);
    return b;
}

static choice choice_of(const board *b, parlor_move move) {
    choice c = {"", b, after(*b, move), (unsigned)move / NINE, b->turn, b->turn ? "X" : "O"};
    cell_name(board_transpose(move), NINE, c.name);
    return c;
}

/* Each asks about the board just after a move. */
typedef bool test(const board *before, const board *b);

static bool wins_game(const board *before, const board *b) {
    return board_winner(b) != PARLOR_NOBODY;
}

static bool wins_small_board(const board *before, const board *b) {
    return b->won[before->turn] != before->won[before->turn];
}

/* The first move that passes, or PARLOR_NO_MOVE. */
static parlor_move move_that(const board *b, test *passes) {
    parlor_move moves[CELLS];
    for (size_t i = 0, count = board_moves(b, moves); i < count; i++) {
        board next = after(*b, moves[i]);
        if (passes(b, &next))
            return moves[i];
    }
    return PARLOR_NO_MOVE;
}

static bool escapes(const board *before, const board *b) {
    return move_that(b, wins_game) == PARLOR_NO_MOVE;
}

static bool wins_next(const board *before, const board *b) {
    return !board_is_over(b) && move_that(b, escapes) == PARLOR_NO_MOVE;
}

/* Whether only the first choice allows such a reply, which it then names. */
static bool allows(const choice *bad, const choice *good, test *passes, choice *reply) {
    parlor_move move = move_that(&bad->after, passes);
    if (move == PARLOR_NO_MOVE || move_that(&good->after, passes) != PARLOR_NO_MOVE)
        return false;
    *reply = choice_of(&bad->after, move);
    return true;
}

static bool misses(const choice *bad, const choice *good, test *passes) {
    return passes(good->before, &good->after) && !passes(bad->before, &bad->after);
}

/* Whether `bad` has a fault that `good` lacks; if so, it writes the reason. */
typedef bool fault(const choice *bad, const choice *good, parlor_reason *r);

static bool misses_the_win(const choice *bad, const choice *good, parlor_reason *r) {
    return misses(bad, good, wins_game) &&
           reason_give(r, MISSED_WIN, "Playing %s wins the game at once.", good->name);
}

static bool gives_the_game(const choice *bad, const choice *good, parlor_reason *r) {
    choice reply;
    return allows(bad, good, wins_game, &reply) &&
           reason_give(r, MISSED_BLOCK, "After %s, %s wins the game on %s. Playing %s stops that.",
                       bad->name, bad->other, reply.name, good->name);
}

static bool misses_a_sure_win(const choice *bad, const choice *good, parlor_reason *r) {
    return misses(bad, good, wins_next) &&
           reason_give(r, MISSED_WIN, "After %s the next move wins the game, whatever %s plays.",
                       good->name, bad->other);
}

static bool allows_a_sure_win(const choice *bad, const choice *good, parlor_reason *r) {
    choice reply;
    return allows(bad, good, wins_next, &reply) &&
           reason_give(r, ALLOWED_FORK, "After %s, %s plays %s, and then wins against any reply.",
                       bad->name, bad->other, reply.name);
}

static bool misses_a_board(const choice *bad, const choice *good, parlor_reason *r) {
    return misses(bad, good, wins_small_board) &&
           reason_give(r, "missing a small board", "Playing %s wins the %s.", good->name,
                       board_names[good->small]);
}

static bool gives_a_board(const choice *bad, const choice *good, parlor_reason *r) {
    choice reply;
    return allows(bad, good, wins_small_board, &reply) &&
           reason_give(r, "giving a small board", "After %s, %s can win the %s on %s.", bad->name,
                       bad->other, board_names[reply.small], reply.name);
}

static bool gives_a_free_choice(const choice *bad, const choice *good, parlor_reason *r) {
    return __builtin_popcount(board_choices(&bad->after)) > 1 &&
           __builtin_popcount(board_choices(&good->after)) == 1 &&
           reason_give(r, "giving a free choice", "After %s, %s may play in any open board.",
                       bad->name, bad->other);
}

static int threats(const board *b, unsigned seat, unsigned small) {
    return b->closed >> small & 1 ? 0 : __builtin_popcount(board_winning_spots(b, seat, small));
}

static bool misses_a_block(const choice *bad, const choice *good, parlor_reason *r) {
    unsigned small = good->small, other = !good->seat;
    return threats(&bad->after, other, small) && !threats(&good->after, other, small) &&
           reason_give(r, MISSED_BLOCK, "Playing %s blocks %s's line in the %s.", good->name,
                       bad->other, board_names[small]);
}

static bool misses_a_fork(const choice *bad, const choice *good, parlor_reason *r) {
    return threats(&good->after, good->seat, good->small) > 1 &&
           threats(good->before, good->seat, good->small) < 2 &&
           threats(&bad->after, bad->seat, bad->small) < 2 &&
           reason_give(r, MISSED_FORK, "Playing %s forks: it threatens two lines in the %s.",
                       good->name, board_names[good->small]);
}

bool reasons_explain(const void *state, parlor_move made, parlor_move better,
                     parlor_reason *reason) {
    static fault *const faults[] = {misses_the_win,      gives_the_game, misses_a_sure_win,
                                    allows_a_sure_win,   misses_a_board, gives_a_board,
                                    gives_a_free_choice, misses_a_block, misses_a_fork};
    choice worse = choice_of(state, made), best = choice_of(state, better);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (faults[i](&best, &worse, reason))
            return false;
        if (faults[i](&worse, &best, reason))
            return true;
    }
    return false;
}
