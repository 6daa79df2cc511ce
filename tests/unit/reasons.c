/* The reasons that games give, against positions in which each is plain to see. */
#include "kit/base/ranking.h"
#include "kit/present/board.h"
#include "support/players.h"
#include "support/test.h"

#include <stdlib.h>

static const char *board_option(const void *board, const char *name) {
    return str_equal(name, "board") ? board : NULL;
}

static const char *reason_for(const match *m, parlor_move made, parlor_move better) {
    static parlor_reason reason;
    return match_game(m)->explain(&m->state, made, better, &reason) ? reason.say : "";
}

#define NO_ROWS "/........./........./........."

static const struct {
    const char *game, *board, *made, *better, *reason;
} cases[] = {
    {"2048", "0,8,16,32/64,128,256,512/128,16,32,64/16,256,512,8", "left", "up",
     "After left no slide is left, whatever tile comes."},
    {"2048", "4,64,16,4/64,16,4,2/32,8,2,4/2,16,2,2", "left", "up",
     "After left, 90% of new tiles end the game. After up, none does."},
    {"2048", "512,64,8,0/16,4,0,0/0,0,0,0/0,0,0,0", "down", "right", ""},
    {"2048", "512,64,8,2/16,4,0,0/0,0,0,0/0,0,0,0", "down", "right",
     "Down takes the 512 out of its corner."},
    {"2048", "16,8,4,2/2,4,0,0/0,0,0,0/0,0,0,0", "down", "right", ""},
    {"2048", "0,0,0,0/0,32,32,0/0,2,0,0/0,4,0,0", "down", "left",
     "Left merges two 32s, and down pulls them apart."},
    {"2048", "0,0,0,0/0,32,32,0/0,0,0,0/0,0,0,0", "down", "left", ""},
    {"2048", "0,0,0,0/0,256,128,0/0,2,0,0/0,0,0,0", "down", "up",
     "Down parts the 128 from the 256."},
    {"2048", "0,0,0,0/64,2,0,16/0,0,0,0/0,0,0,0", "left", "up",
     "After left, the 2 in row 2 is trapped between 64 and 16."},
    {"2048", "0,0,0,0/0,64,0,0/0,0,0,0/2,0,64,0", "left", "down",
     "Down leaves two 64s ready to merge, and left does not."},
    {"2048", "2,4,8,16/8,16,4,0/4,8,16,4/0,0,0,0", "up", "down", ""},
    {"tictactoe", "xx./oo./...", "a3", "c1", "Playing c1 wins at once."},
    {"tictactoe", "x../oo./..x", "b1", "c2", "O threatens to win on c2, and b1 does not block it."},
    {"tictactoe", "xo./.x./..o", "c1", "a2", "Playing a2 forks: it threatens two lines at once."},
    {"tictactoe", "x../.o./..x", "c1", "b1",
     "After c1, X forks with a3, which threatens two lines."},
    {"tictactoe", ".../..o/..x", "c1", "b3", "Playing b3 forces O to block, and then b2 forks."},
    {"ultimate", "xx......./........./o..o....." NO_ROWS NO_ROWS, "a2", "c1",
     "Playing c1 wins the top left board."},
    {"ultimate", "x..oo..../........./...x....." NO_ROWS NO_ROWS, "b1", "b2",
     "After b1, O can win the top board on f1."},
    {"ultimate", "x.......o/........./..x.....o" NO_ROWS NO_ROWS, "e5", "a3",
     "Playing a3 forks: it threatens two lines in the top left board."},
    {"ultimate",
     "xxxxxxxx./oo.oo.oo./........./o..o....."
     "/........./........." NO_ROWS,
     "i3", "i1", "Playing i1 wins the game at once."},
    {"ultimate",
     "oooooooo./xx.xx.xx./........./x..x....."
     "/........./........." NO_ROWS,
     "i7", "i1", "After i7, O wins the game on i1. Playing i1 stops that."},
};

TEST_EACH(a_reason_is_what_the_board_shows, cases) {
    match *m = match_of(cases[_i].game, 1);
    parlor_error error;
    ck_assert_msg(setup_choose(&m->setup, m->setup.game, board_option, cases[_i].board, &m->state,
                               &error) >= 0,
                  "%s", error.message);
    step unused;
    parlor_move made = match_game(m)->parse_move(&m->state, cases[_i].made);
    parlor_move better = match_game(m)->parse_move(&m->state, cases[_i].better);
    ck_assert(match_propose(m, made, &unused) == 0 && match_propose(m, better, &unused) == 0);
    ck_assert_str_eq(reason_for(m, made, better), cases[_i].reason);
}

/* The percentage of new tiles after which just so many slides are legal, by the game's own calls.
 */
static double percent_leaving(const match *m, parlor_move move, size_t slides) {
    const parlor_game *game = match_game(m);
    game_state slid = m->state;
    parlor_spawn spawns[PARLOR_MAX_SPAWNS];
    parlor_move moves[PARLOR_MAX_MOVES];
    game->play(&slid, move, NULL);
    double all = 0, leaving = 0;
    for (size_t i = game->spawns(&slid, spawns); i-- > 0;) {
        all += spawns[i].weight;
        game_state next = slid;
        game->place(&next, spawns[i], NULL);
        leaving += game->moves(&next, moves) == slides ? spawns[i].weight : 0;
    }
    return 100 * leaving / all;
}

static bool has_corner(const match *m, parlor_move move) {
    game_state slid = m->state;
    parlor_view view;
    match_game(m)->play(&slid, move, NULL);
    view_of(match_game(m), &slid, &view);
    static const int corners[] = {0, 3, 12, 15};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        found |= strtol(view.cells[corners[i]].label, NULL, 10) == view.milestone;
    return found;
}

/* Returns the sort of claim that it has checked, from 1; or 0. */
static int check_claim(const match *m, parlor_move made, parlor_move better) {
    const char *say = reason_for(m, made, better), *comma = strchr(say, ',');
    double said = strstr(say, "whatever") || !comma ? 100 : strtod(comma + 1, NULL);
    bool ends = strstr(say, "end the game") || strstr(say, "no slide"),
         forces = strstr(say, "one slide");
    double real = ends || forces ? percent_leaving(m, made, forces) : 0;
    if ((ends || forces) && (real < said - 0.51 || real > said + 0.51))
        ck_abort_msg("'%s' is %.1f%%", say, real);
    if (strstr(say, "corner") && (has_corner(m, made) || !has_corner(m, better)))
        ck_abort_msg("'%s' is not so", say);
    return ends ? 1 : forces ? 2 : strstr(say, "corner") ? 3 : 0;
}

TEST(what_is_said_of_2048_holds_in_random_games) {
    int checked[4] = {0};
    for (uint64_t seed = 1; seed <= 200; seed++) {
        match *m = match_of("2048", seed);
        parlor_move moves[PARLOR_MAX_MOVES];
        dice d = {seed, 0};
        for (size_t count; (count = match_game(m)->moves(&m->state, moves));) {
            size_t made = dice_roll(&d, count), other = (made + 1) % count;
            if (other != made)
                checked[check_claim(m, moves[made], moves[other])]++;
            step s;
            parlor_error unused;
            match_propose(m, moves[made], &s);
            match_apply(m, &s, NULL, &unused);
        }
    }
    ck_assert(checked[1] > 20 && checked[2] > 2 && checked[3] > 20);
}

static void count_blunders(computers *players, match *m, int depth, int counts[2]) {
    parlor_ranking ranking;
    if (match_standing(m).turn < 0 || !depth)
        return;
    ask_player(players, "perfect", m, &ranking);
    for (const parlor_ranked *r = ranking.moves; r < ranking.moves + ranking.count; r++) {
        if (r->value < ranking.moves[0].value)
            counts[*reason_for(m, r->move, ranking.moves[0].move) != '\0']++;
        match next = {.setup = m->setup, .state = m->state};
        match_game(m)->play(&next.state, r->move, NULL);
        count_blunders(players, &next, depth - 1, counts);
    }
}

TEST(nearly_every_blunder_in_tictactoe_has_a_reason) {
    int counts[2] = {0, 0};
    match *m = match_of("tictactoe", 1);
    match_make(m, "b1");
    count_blunders(test_computers(), m, 5, counts);
    ck_assert_int_gt(counts[1], 50 * counts[0]);
}
