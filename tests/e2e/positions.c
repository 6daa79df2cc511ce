/* Starting positions and their codes: as flags, in config.ini and by commands. */
#include "support/games.h"

#define SMALL "2,0,0/0,4,0/0,0,8"

static const char *first_board(outcome run) {
    assert_clean(run);
    return board_of(event_at(run.out, 0));
}

TEST(the_size_follows_from_the_board_and_the_log_holds) {
    ck_assert_str_eq(first_board(RUN("left\n", "--board", SMALL, "--log", "log")), SMALL);
    assert_holds("log");
    assert_refused(RUN("", "--board", SMALL, "--size", "4"), 2, "the size is 4");
}

TEST(a_file_can_be_said_to_hold_exponents) {
    file_write("board", "2 0 0\n0 4 0\n0 0 8\n");
    ck_assert_str_eq(first_board(RUN("", "--board", "exponents:@board")), "4,0,0/0,16,0/0,0,256");
}

TEST(check_changes_nothing_and_gives_the_cells_or_the_fault) {
    outcome run = RUN("check 2048 board=2\\t\\t\\n\\t4\\t\\n\\t\\t8\n"
                      "check 2048 board=64 3 0/0 0 0/0 0 0\ncode\n",
                      "--board", "2,4,0,0" EMPTY_ROWS);
    ck_assert_str_eq(json_text_at(event_at(run.out, 1), "code"), "100020003");
    assert_contains(line_of(run.out, 2), "{\"label\":\"2\",\"style\":\"tile\",\"shade\":1}");
    assert_contains(json_text_at(event_at(run.out, 2), "fault"), "row 1: '3' in cell 2");
    ck_assert_str_eq(json_text_at(event_at(run.out, 3), "code"), "1200000000000000");
}

TEST(a_position_in_a_command_may_hold_an_equals_sign) {
    outcome run =
        RUN("new 2048 board=array([[2,0,0],[0,4,0],[0,0,8]], dtype=int) RULES=Twos\n", NULL);
    ck_assert_str_eq(board_of(event_at(run.out, 2)), SMALL);
    assert_contains(line_of(run.out, 3), "\"rules\":\"twos\"");
}

TEST(tictactoe_starts_with_the_person_to_move) {
    outcome run = RUN("code\n", "tictactoe", "--board", "X../.../...", "--log", "log");
    assert_contains(line_of(run.out, 1), "\"side\":\"o\"");
    ck_assert_str_eq(json_text_at(event_at(run.out, 1), "code"), "x........");
    assert_holds("log");
}

static const char *const for_2048[] = {"size = 3\nboard = " SMALL, "board = @missing",
                                       "game = tictactoe\nboard = " SMALL};

TEST_EACH(a_configured_board_for_2048_leaves_tictactoe_alone, for_2048) {
    file_write(CONFIG_FILE, for_2048[_i]);
    outcome run = RUN("code\n", "tictactoe");
    assert_clean(run);
    assert_contains(run.out, "\"code\":\".........\"");
}

TEST(a_board_flag_goes_to_the_game_that_reads_it) {
    file_write(CONFIG_FILE, "game = tictactoe\n");
    ck_assert_str_eq(first_board(RUN("", "--board", SMALL)), SMALL);
    assert_contains(RUN("code\n", "--board", "xo.......").out, "\"code\":\"xo.......\"");
}

TEST(a_bad_board_in_a_games_own_section_is_named) {
    file_write(CONFIG_FILE, "[tictactoe]\nboard = xx.......\n");
    assert_refused(RUN("", "tictactoe"), 2, "config.ini:2: no game leads to this board");
}

TEST(plain_checks_a_board_and_gives_its_code) {
    outcome run = RUN("check 2048 board=" SMALL "\nnew tictactoe board=xo.......\ncode\n",
                      "--frontend", "plain");
    assert_contains(run.out,
                    "2 0 0\n0 4 0\n0 0 8\nThis position can be played.\nCode: 100020003\n");
    assert_contains(run.out, "Code: xo.......\n");
}
