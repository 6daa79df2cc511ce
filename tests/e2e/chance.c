/* Seeds, undo and practice. */
#include "support/games.h"

#include <stdlib.h>
#include <time.h>

static const char *boards_with_seed(const char *seed) {
    return column(RUN(textf("%snew\n%s", circling(20), circling(20)), "--seed", seed).out, "board");
}

TEST(a_seed_fixes_every_game_of_the_run) {
    ck_assert_str_eq(boards_with_seed("0"), boards_with_seed("0"));
    ck_assert_str_ne(boards_with_seed("0"), boards_with_seed("1"));
    ck_assert_str_ne(boards_with_seed("0"), boards_with_seed("4294967296"));
}

/* Worked out from the documented formula. If these change, no stored log verifies any more. */
TEST(a_seed_means_the_same_in_every_version) {
    outcome run = RUN("left\nnew\n", "--seed", "42");
    ck_assert_str_eq(board_of(event_at(run.out, 0)), "0,0,0,0/0,0,2,0/0,0,0,0/2,0,0,0");
    ck_assert_str_eq(board_of(event_at(run.out, 1)), "0,0,0,0/2,0,0,0/0,0,0,0/2,0,2,0");
    ck_assert_str_eq(column(run.out, "seed"), "42 279565198475132803");
}

TEST(the_largest_seed_is_kept_exactly) {
    outcome run = RUN(circling(8), "--seed", "18446744073709551615");
    ck_assert_str_eq(column(run.out, "seed"), "18446744073709551615");
    assert_holds(only_log());
}

TEST(runs_without_a_seed_differ) {
    ck_assert_str_ne(column(RUN("", NULL).out, "seed"), column(RUN("", NULL).out, "seed"));
}

TEST(a_later_game_can_be_played_again_from_its_own_seed) {
    outcome run = RUN(textf("new\n%s", circling(20)), "--seed", "5");
    const char *seed = field(event_at(run.out, 2), "seed");
    ck_assert_str_ne(seed, "5");
    const char *spawns = column(run.out, "spawn");
    ck_assert_str_eq(column(RUN(circling(20), "--seed", seed).out, "spawn"), spawns);
    const char *commands = textf("new 2048 seed=%s\n%s", seed, circling(20));
    ck_assert_str_eq(column(RUN(commands, NULL).out, "spawn"), spawns);
}

static const char *daily_seed_in(const char *zone) {
    setenv("TZ", zone, 1);
    return column(RUN("", "--daily").out, "seed");
}

/* These zones are 26 hours apart, so they never share a date. */
TEST(the_daily_game_is_the_same_in_every_time_zone) {
    const char *east, *west;
    time_t day;
    do {
        day = time(NULL) / 86400;
        east = daily_seed_in("EAST-14");
        west = daily_seed_in("WEST+12");
    } while (day != time(NULL) / 86400);
    ck_assert_str_ne(east, "");
    ck_assert_str_eq(east, west);
}

TEST(one_spawn_in_ten_is_a_four_and_every_cell_gets_some) {
    const char *out = RUN(circling(4000), "--seed", "1", "--size", "8", "--no-log").out;
    const char *values = column(out, "spawn.value"), *cells = column(out, "spawn.cell");
    double fours = (double)count_of(values, "4"), twos = (double)count_of(values, "2");
    ck_assert_double_eq_tol(fours / (fours + twos), 0.1, 0.02);
    for (int cell = 0; cell < 64; cell++)
        assert_contains(cells, textf("%c%d", 'a' + cell % 8, 1 + cell / 8));
}

TEST(undo_goes_back_to_the_start_and_never_rolls_again) {
    enum { MOVES = 25 };
    process *player = START("--seed", "9");
    json_t *seen[MOVES + 1] = {stream_expect(player->io, "start")};
    for (int i = 1; i <= MOVES; i++)
        seen[i] = make_moves(player, 1);
    for (int i = MOVES - 1; i >= 0; i--) {
        json_t *undo = stream_ask(player->io, "undo", "undo");
        assert_field(undo, "board", field(seen[i], "board"));
        assert_field(undo, "score", field(seen[i], "score"));
    }
    assert_field(stream_ask(player->io, "undo", "error"), "code", "nothing-to-undo");
    for (int i = 1; i <= MOVES; i++)
        assert_field(stream_ask(player->io, field(seen[i], "move"), "move"), "board",
                     field(seen[i], "board"));
    assert_clean(process_finish(player));
    assert_holds(only_log());
}

TEST(a_loss_can_be_undone) {
    outcome run = RUN("left\nundo\nleft\n", "--size", "3", "--board", NEARLY_LOST, "--log", "log");
    assert_events(run.out, "start move over undo move over");
    ck_assert_str_eq(column(run.out, "status"), "playing lost lost playing lost lost");
    assert_holds("log");
}

TEST(undo_makes_the_rest_of_that_game_practice) {
    process *player = START("--seed", "1");
    stream_expect(player->io, "start");
    assert_field(stream_ask(player->io, "undo", "error"), "code", "nothing-to-undo");
    assert_field(make_moves(player, 1), "practice", "");
    assert_field(stream_ask(player->io, "undo", "undo"), "practice", "true");
    assert_field(make_moves(player, 1), "practice", "true");
    assert_field(stream_ask(player->io, "new", "over"), "practice", "true");
    assert_field(stream_expect(player->io, "start"), "practice", "");
}

TEST(a_custom_board_is_practice_for_one_game) {
    outcome run = RUN("new\n", "--board", "64,0,0,0" EMPTY_ROWS);
    assert_field(event_at(run.out, 0), "practice", "true");
    assert_field(event_at(run.out, 2), "practice", "");
    assert_lacks(board_of(event_at(run.out, 2)), "64");
}
