/* The whole game tree, through the plugin, and each computer player on all of it. */
#include "support/players.h"
#include "support/test.h"

#include "kit/present/board.h"

#include <stdlib.h>

enum { CODES = 19683, POSITIONS = 5478 };

typedef struct tree {
    const parlor_game *game;
    long games[3]; /* won by X, won by O, drawn */
    size_t count;
    uint64_t states[POSITIONS + 1]; /* the state fits eight bytes */
    bool seen[CODES];
} tree;

static void walk(tree *t, uint64_t state, int code) {
    static const int powers[] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};
    if (!t->seen[code] && t->count <= POSITIONS)
        t->states[t->count++] = state;
    t->seen[code] = true;
    parlor_standing now = t->game->standing(&state);
    if (now.turn < 0)
        t->games[now.status == PARLOR_DRAW ? 2 : now.winner]++;
    parlor_move moves[PARLOR_MAX_MOVES];
    for (size_t i = t->game->moves(&state, moves); i-- > 0;) {
        uint64_t next = state;
        t->game->play(&next, moves[i], NULL);
        walk(t, next, code + (now.turn + 1) * powers[moves[i]]);
    }
}

static tree *whole_tree(const match *m) {
    tree *t = own(mem_alloc(1, sizeof *t), free);
    t->game = match_game(m);
    ck_assert_uint_le(t->game->state_size, sizeof(uint64_t));
    walk(t, 0, 0);
    return t;
}

TEST(the_tree_has_the_known_size) {
    tree *t = whole_tree(match_of("tictactoe", 1));
    ck_assert_uint_eq(t->count, 5478);
    ck_assert_int_eq(t->games[0], 131184);
    ck_assert_int_eq(t->games[1], 77904);
    ck_assert_int_eq(t->games[2], 46080);
}

TEST(exactly_the_reachable_boards_load) {
    match *m = match_of("tictactoe", 1);
    tree *t = whole_tree(m);
    parlor_view board;
    view_of(t->game, &m->state, &board);
    for (int code = 0; code < CODES; code++) {
        for (int cell = 0, rest = code; cell < 9; cell++, rest /= 3)
            PRINT(board.cells[cell].label, "%s", ARGV("", "X", "O")[rest % 3]);
        parlor_error error;
        if ((t->game->load(&m->state, &board, &(parlor_standing){0}, &error) == 0) != t->seen[code])
            ck_abort_msg("board %d is judged wrongly", code);
    }
}

/* An independent answer: positive for a win by `seat`, the sooner the higher. */
static int solve(const parlor_game *game, uint64_t state, int seat) {
    parlor_standing now = game->standing(&state);
    if (now.turn < 0)
        return now.winner < 0 ? 0 : now.winner == seat ? 20 : -20;
    int best = now.turn == seat ? -99 : 99;
    parlor_move moves[PARLOR_MAX_MOVES];
    for (size_t i = game->moves(&state, moves); i-- > 0;) {
        uint64_t next = state;
        game->play(&next, moves[i], NULL);
        int value = solve(game, next, seat);
        best = now.turn == seat ? MAX(best, value) : MIN(best, value);
    }
    return best - (best > 0) + (best < 0);
}

static bool wins_at_once(const parlor_game *game, uint64_t state) {
    parlor_move moves[PARLOR_MAX_MOVES];
    for (size_t i = game->moves(&state, moves); i-- > 0;) {
        uint64_t next = state;
        game->play(&next, moves[i], NULL);
        if (game->standing(&next).winner >= 0)
            return true;
    }
    return false;
}

static const char *const levels[] = {"easy", "medium", "hard", "perfect"};

static void judge(const parlor_game *game, size_t level, uint64_t state, parlor_move move) {
    int seat = game->standing(&state).turn;
    uint64_t after = state;
    if (game->play(&after, move, NULL) < 0)
        ck_abort_msg("%s makes an illegal move", levels[level]);
    if (level >= 1 && wins_at_once(game, state) && game->standing(&after).winner != seat)
        ck_abort_msg("%s misses a win", levels[level]);
    if (level >= 1 && wins_at_once(game, after) && solve(game, state, seat) != -18)
        ck_abort_msg("%s misses a block", levels[level]);
    int value = level == 3 ? solve(game, after, seat) : 0;
    if (level == 3 && value - (value > 0) + (value < 0) != solve(game, state, seat))
        ck_abort_msg("perfect does not make the best and quickest move");
}

TEST_EACH(each_level_keeps_its_promise_in_every_position, levels) {
    match *m = match_of("tictactoe", 1);
    tree *t = whole_tree(m);
    computers *r = test_computers();
    int asked = 0;
    for (size_t i = 0; i < t->count; i++) {
        memcpy(&m->state, &t->states[i], sizeof(uint64_t));
        m->setup.seed = i;
        if (match_standing(m).turn < 0)
            continue;
        parlor_ranking ranking;
        ask_player(r, levels[_i], m, &ranking);
        judge(t->game, (size_t)_i, t->states[i], ranking.moves[0].move);
        asked++;
    }
    ck_assert_int_eq(asked, 4520);
}

TEST(perfect_varies_among_equal_moves) {
    computers *r = test_computers();
    match *m = match_of("tictactoe", 0);
    match_make(m, "b2");
    unsigned replies = 0;
    for (m->setup.seed = 0; m->setup.seed < 60; m->setup.seed++) {
        parlor_ranking ranking;
        ask_player(r, "perfect", m, &ranking);
        replies |= 1U << ranking.moves[0].move;
    }
    ck_assert_uint_eq(replies, 0505); /* the four corners */
}

static int losses(const char *player, const char *opponent, int games) {
    computers *r = test_computers();
    match *m = match_of("tictactoe", 0);
    int lost = 0;
    for (int game = 0; game < games; game++) {
        setup s = m->setup;
        s.seed = (uint64_t)game;
        match_set(m, &s, &(progress){0}, &(game_state){0});
        for (int turn; (turn = match_standing(m).turn) >= 0;) {
            parlor_ranking ranking;
            ask_player(r, turn == game % 2 ? player : opponent, m, &ranking);
            match_make_move(m, ranking.moves[0].move);
        }
        lost += match_standing(m).winner == 1 - game % 2;
    }
    return lost;
}

TEST(the_levels_differ_measurably) {
    int lost[COUNT_OF(levels)];
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        lost[i] = losses(levels[i], "perfect", 200);
    ck_assert_int_gt(lost[0], lost[1] + 20);
    ck_assert_int_gt(lost[1], lost[2] + 10);
    ck_assert_int_gt(lost[2], 10);
    ck_assert_int_eq(lost[3], 0);
}

TEST(tree_search_holds_perfect_play_to_a_draw) {
    ck_assert_int_eq(losses("mcts", "perfect", 10), 0);
}

TEST(tree_search_plays_games_of_chance_too) {
    match *m = match_of("2048", 3);
    parlor_move legal[PARLOR_MAX_MOVES];
    parlor_ranking ranking;
    ask_player(test_computers(), "mcts", m, &ranking);
    ck_assert_uint_eq(ranking.count, match_game(m)->moves(&m->state, legal));
    ck_assert_int_eq(ranking.scale, PARLOR_SCALE_POINTS);
    ck_assert(ranking.moves[0].value > 100);
}
