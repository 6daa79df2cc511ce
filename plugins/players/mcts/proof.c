/* Alpha-beta, always from the searching seat's side, so turns need not alternate. Among hundreds of
 * moves it gets four deep only because it first tries the moves that have refuted others. */
#include "proof.h"

#include "kit/base/ranking.h"

#include <string.h>

enum { ALWAYS_DEPTH = 2, MOST_DEPTH = 32, KILLERS = 3 };

typedef struct prover {
    const parlor_question *question;
    const parlor_game *game;
    int seat;
    int depth;
    long moves_left;
    bool cut_short; /* some line goes on past `depth`, or hangs on chance */
    parlor_move killers[MOST_DEPTH][KILLERS]; /* by moves made, the latest first */
} prover;

static int worth_of(prover *p, const void *state, int made, int alpha, int beta);

static int worth_after(prover *p, const void *state, parlor_move move, int made, int alpha,
                       int beta) {
    any_state after;
    memcpy(&after, state, p->game->state_size);
    p->game->play(&after, move, NULL);
    p->moves_left--;
    return worth_of(p, &after, made + 1, alpha, beta);
}

static bool is_spent(const prover *p) {
    return (p->moves_left < 0 && p->depth > ALWAYS_DEPTH) || is_cancelled(p->question);
}

static void put_killers_first(const parlor_move *killers, parlor_move *moves, size_t count) {
    for (size_t k = 0, first = 0; k < KILLERS; k++)
        for (size_t i = first; i < count; i++)
            if (moves[i] == killers[k]) {
                moves[i] = moves[first];
                moves[first++] = killers[k];
                break;
            }
}

static void note_killer(parlor_move *killers, parlor_move move) {
    size_t at = 0;
    while (at + 1 < KILLERS && killers[at] != move)
        at++;
    memmove(killers + 1, killers, at * sizeof *killers);
    killers[0] = move;
}

static int worth_of_choice(prover *p, const void *state, bool is_own, int made, int alpha,
                           int beta) {
    parlor_move moves[PARLOR_MAX_MOVES];
    size_t count = p->game->moves(state, moves);
    put_killers_first(p->killers[made], moves, count);
    for (size_t i = 0; i < count && alpha < beta && !is_spent(p); i++) {
        int worth = worth_after(p, state, moves[i], made, alpha, beta);
        if (is_own)
            alpha = MAX(alpha, worth);
        else
            beta = MIN(beta, worth);
        if (alpha >= beta)
            note_killer(p->killers[made], moves[i]);
    }
    return is_own ? alpha : beta;
}

/* Nothing is forced unless all that chance can do comes to the same. */
static int worth_of_chance(prover *p, const void *state, int made) {
    parlor_spawn spawns[PARLOR_MAX_SPAWNS];
    size_t count = p->game->spawns(state, spawns);
    int agreed = 0;
    for (size_t i = 0; i < count; i++) {
        any_state after;
        memcpy(&after, state, p->game->state_size);
        p->game->place(&after, spawns[i], NULL);
        p->moves_left--;
        int worth = worth_of(p, &after, made, -1, 1);
        if (!worth || (i && worth != agreed)) {
            p->cut_short = true;
            return 0;
        }
        agreed = worth;
    }
    return agreed;
}

/* 1 for a win, -1 for a loss and 0 for neither, as far as `alpha` and `beta` leave that open. */
static int worth_of(prover *p, const void *state, int made, int alpha, int beta) {
    parlor_standing now = p->game->standing(state);
    if (now.turn == PARLOR_NOBODY || now.status != PARLOR_PLAYING)
        return outcome_for(&now, p->seat);
    if (now.turn == PARLOR_CHANCE)
        return worth_of_chance(p, state, made);
    if (made < p->depth)
        return worth_of_choice(p, state, now.turn == p->seat, made, alpha, beta);
    p->cut_short = true;
    return 0;
}

/* Looks one move deeper, for wins (1) or for losses (-1). Returns whether a line is left open. */
static bool seek(prover *p, const parlor_ranking *ranking, int sought,
                 int worths[PARLOR_MAX_MOVES]) {
    p->depth++;
    p->cut_short = false;
    for (size_t i = 0; i < ranking->count && !is_spent(p); i++)
        if (!worths[i] &&
            worth_after(p, p->question->state, ranking->moves[i].move, 0, MIN(sought, 0),
                        MAX(sought, 0)) == sought &&
            !is_spent(p))
            worths[i] = sought * (PROOF_WIN - p->depth);
    return p->cut_short || is_spent(p);
}

bool proof_search(const parlor_question *q, const parlor_ranking *ranking, long budget,
                  int worths[PARLOR_MAX_MOVES]) {
    const parlor_game *game = q->game->game;
    prover p = {
        .question = q, .game = game, .seat = game->standing(q->state).turn, .moves_left = budget};
    memset(p.killers, PARLOR_NO_MOVE, sizeof p.killers);
    bool is_open = true;
    while (is_open && p.depth < MOST_DEPTH && (!p.depth || p.moves_left > 0) && !is_cancelled(q)) {
        is_open = seek(&p, ranking, 1, worths);
        is_open |= seek(&p, ranking, -1, worths);
    }
    return !is_open;
}
