/* The generic player's tactics, in a game that it knows nothing of and that has 225 moves. */
#include "support/players.h"
#include "support/test.h"

static const struct {
    const char *moves;
    const char *answers;
} tactics[] = {
    {"h8 a1 i8 c1 j8 e1 k8 g8", "l8"},            /* a win in one */
    {"h8 g8 i8 a1 j8 c1 k8", "l8"},               /* a block */
    {"h8 g8 i8 a1 j8 b1 a15 c1 c15 d1 k8", "e1"}, /* a win before a block */
    {"h8 a1 i8 c1 j8", "g8 k8"},                  /* an open three must be stopped now */
    {"h8 a1 i8 c1 j8 e1", "g8 k8"},               /* an open four wins */
    {"a1 o15 b2 m15 d4 k15 e5", "c3"},            /* a gap in a diagonal */
};

TEST_EACH(it_takes_wins_and_blocks_losses, tactics) {
    for (uint64_t seed = 1; seed <= 2; seed++) {
        match *m = match_of("five", seed);
        match_make(m, tactics[_i].moves);
        char name[PARLOR_WORD];
        match_game(m)->name_move(&m->state, move_as(m, "mcts"), name);
        assert_contains(tactics[_i].answers, name);
    }
}

TEST(what_it_proves_is_certain_and_what_it_guesses_is_called_so) {
    static const atomic_bool never = false;
    match *m = match_of("five", 1);
    parlor_error error;
    parlor_ranking ranking;
    computer *player = computers_find(test_computers(), "mcts", m->setup.game, &error);
    parlor_question q = question_about(m, &never);
    ck_assert_int_eq(computer_rank(player, &q, &ranking, &error), PARLOR_UNSURE);
    ck_assert_uint_eq(ranking.count, 225);
    match_make(m, "h8 g8 i8 a1 j8 c1 k8");
    ck_assert_int_ge(computer_rank(player, &q, &ranking, &error), 0);
    ck_assert(ranking.moves[0].value > 0 && ranking.moves[1].value == 0);
    match_make(m, "e1");
    ck_assert_int_ge(computer_rank(player, &q, &ranking, &error), 0);
    ck_assert(ranking.moves[0].value == 1);
}

TEST(it_solves_a_small_game) {
    match *m = match_of("tictactoe", 1);
    match_make(m, "a1 b1");
    parlor_ranking ranking;
    ask_player(test_computers(), "mcts", m, &ranking);
    /* X wins with a2, b2 or a3, and with nothing else. */
    ck_assert(ranking.moves[2].value == 1 && ranking.moves[3].value < 1);
}
