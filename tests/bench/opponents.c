/* The opponents of ultimate: their speed, and how they fare against each other and against 1.0. */
#include "support/figures.h"
#include "support/players.h"
#include "support/test.h"

#include "../../plugins/games/ultimate/search.h"
#include "../../plugins/players/mcts/tree.h"

#include <math.h>

enum { GAMES = 200, ROUNDS = 9, PLAYOUTS = 150000, MOVES = 3000000 };

static const atomic_bool never = false;

static void report_series(const char *what, score_card card) {
    report(what, "%.1f%%: %d won, %d drawn, %d lost", percent_of(card), card.won, card.drawn,
           card.lost);
}

TEST(playouts_from_the_opening) {
    parlor_question q = question_about(match_of("ultimate", 1), &never);
    double own[ROUNDS], generic[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++, q.seed++) {
        parlor_ranking ranking;
        double began = processor_seconds();
        own[i] = (double)search_rank(&q, PLAYOUTS, &ranking) / (processor_seconds() - began);
        began = processor_seconds();
        generic[i] = (double)tree_search(&q, &ranking, MOVES, &(dice){q.seed, 0}) /
                     (processor_seconds() - began);
    }
    report("hard, playouts a second", "%.0f", median(own, ROUNDS));
    report("mcts, playouts a second", "%.0f", median(generic, ROUNDS));
    report("ratio", "%.2f", median(own, ROUNDS) / median(generic, ROUNDS));
}

TEST(the_lower_levels) {
    contender easy = {move_as, "easy"};
    report_series("easy against random",
                  play_series("ultimate", easy, (contender){move_as, "random"}, GAMES));
    report_series("a beginner against easy",
                  play_series("ultimate", (contender){move_as_beginner, NULL}, easy, GAMES));
    report_series("medium against easy",
                  play_series("ultimate", (contender){move_as, "medium"}, easy, GAMES));
}

typedef struct timed {
    computer *player;
    int effort;
    double seconds, longest;
    int moves;
} timed;

static timed timed_player(const char *name) {
    parlor_error error;
    computer *player =
        computers_find(test_computers(), name, match_of("ultimate", 1)->setup.game, &error);
    ck_assert_msg(player, "%s", error.message);
    return (timed){.player = player, .effort = USUAL_EFFORT};
}

static parlor_move move_timed(const match *m, void *user) {
    timed *t = user;
    parlor_question q = question_about(m, &never);
    parlor_ranking ranking;
    parlor_error error;
    q.effort = t->effort;
    double began = processor_seconds();
    if (computer_rank(t->player, &q, &ranking, &error) < 0)
        ck_abort_msg("%s", error.message);
    double taken = processor_seconds() - began;
    t->seconds += taken;
    t->longest = MAX(t->longest, taken);
    t->moves++;
    return ranking.moves[0].move;
}

static void report_times(const char *what, const timed *t) {
    report(what, "%.0f ms a move, and at most %.0f", 1e3 * t->seconds / t->moves, 1e3 * t->longest);
}

TEST(hard_against_medium) {
    timed hard = timed_player("hard");
    report_series("hard against medium", play_series("ultimate", (contender){move_timed, &hard},
                                                     (contender){move_as, "medium"}, GAMES));
    report_times("hard", &hard);
}

/* The effort at which the old player takes as long for a move as hard does, over a few games. */
static int equal_effort(void) {
    timed hard = timed_player("hard"), old = timed_player("old-mcts");
    old.effort *= 10;
    play_series("ultimate", (contender){move_timed, &hard}, (contender){move_timed, &old}, 4);
    return (int)ceil(old.effort * (hard.seconds / hard.moves) / (old.seconds / old.moves));
}

TEST(hard_against_the_mcts_of_1_0_in_equal_time) {
    timed hard = timed_player("hard"), old = timed_player("old-mcts");
    old.effort = equal_effort();
    report_series("hard against 1.0's mcts", play_series("ultimate", (contender){move_timed, &hard},
                                                         (contender){move_timed, &old}, GAMES));
    report_times("hard", &hard);
    report_times("1.0's mcts", &old);
}
