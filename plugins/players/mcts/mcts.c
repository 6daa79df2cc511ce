/* A player for any game. Random games put the moves in order, and then a search of every short line
 * overrules them wherever a win or a loss is forced. */
#include "proof.h"
#include "tree.h"

enum {
    MOVES_PER_EFFORT = 1500, /* that each of the two makes for a percent of effort */
    CHOICES_PER_BUDGET = 64, /* it takes that once more for each so many legal moves */
    GAMES_TO_BE_SURE = 100,  /* for each move that is not proved; chances are then good to 0.05 */
};

static bool plays_for_points(const parlor_game *game) {
    return game->seats == 1 && (game->flags & PARLOR_GAME_SCORED);
}

/* Quick wins go first, and quick losses last. Points have no value for a win, so there the moves
 * are only put in that order, and values follow it. */
static void apply_proofs(parlor_ranking *ranking, int worths[PARLOR_MAX_MOVES], bool is_solved) {
    parlor_ranked *moves = ranking->moves;
    for (size_t i = 0; ranking->scale == PARLOR_SCALE_CHANCES && i < ranking->count; i++)
        if (worths[i] || is_solved)
            moves[i].value = worths[i] ? worths[i] > 0 : 0.5;
    parlor_ranking order = {.count = ranking->count};
    for (size_t i = 0; i < ranking->count; i++)
        order.moves[i] = (parlor_ranked){(parlor_move)i, worths[i]};
    ranking_sort(&order);
    for (size_t i = 0; i < ranking->count; i++)
        order.moves[i] = moves[order.moves[i].move];
    for (size_t i = ranking->count; i-- > 0;) {
        moves[i] = order.moves[i];
        if (i + 1 < ranking->count)
            moves[i].value = MAX(moves[i].value, moves[i + 1].value);
    }
}

static bool is_sure(const parlor_ranking *ranking, long games) {
    long open = (long)ranking->count;
    if (ranking->scale == PARLOR_SCALE_CHANCES)
        while (open && (ranking->moves[open - 1].value == 0 || ranking->moves[0].value == 1))
            open--;
    return open < 2 || games >= open * GAMES_TO_BE_SURE;
}

static int rank(void *instance, const parlor_question *q, parlor_ranking *ranking) {
    const parlor_game *game = q->game->game;
    bool has_points = plays_for_points(game);
    dice d = {q->seed, 0};
    ranking_begin(ranking, has_points ? PARLOR_SCALE_POINTS : PARLOR_SCALE_CHANCES, q, &d);
    long budget =
        (long)q->effort * MOVES_PER_EFFORT * (long)(1 + ranking->count / CHOICES_PER_BUDGET);
    long games = tree_search(q, ranking, budget, &d);
    ranking_sort(ranking);
    int worths[PARLOR_MAX_MOVES] = {0};
    bool is_solved = game->standing(q->state).status == PARLOR_PLAYING &&
                     proof_search(q, ranking, has_points ? 0 : budget, worths);
    apply_proofs(ranking, worths, is_solved);
    if (is_cancelled(q))
        return PARLOR_ECANCELED;
    return is_solved || is_sure(ranking, games) ? 0 : PARLOR_UNSURE;
}

static bool plays(const char *name, const parlor_plugin *game) {
    return true;
}

static const char *describe(const char *name) {
    return "tries many random games, and picks what wins most";
}

static const parlor_player player = {
    .names = "mcts", .plays = plays, .rank = rank, .describe = describe};

PARLOR_PLUGIN(.kind = PARLOR_PLAYER, .name = "mcts", .version = PARLOR_VERSION,
              .summary = "plays any game by Monte Carlo tree search", .player = &player);
