/* The frontend that speaks in sentences. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/terminal.h"

#define PLAIN(input, ...) RUN(input, "--frontend", "plain", __VA_ARGS__)

TEST(a_move_tells_what_merged_and_what_appeared) {
    outcome run = PLAIN("A\n", "--size", "3", "--rules", "twos", "--board", "4,8,16/8,8,32/4,8,2");
    assert_clean(run);
    assert_contains(run.out, "\nLeft. Made 16. New 2 at row 2, column 3. Score 16.\n");
}

TEST(several_merges_make_a_list) {
    assert_contains(PLAIN("left\n", "--size", "3", "--board", "2,2,0/4,4,0/8,8,0").out,
                    "Left. Made 4, 8 and 16. New ");
}

TEST(it_greets_and_reads_the_board_on_request) {
    const char *said =
        PLAIN("board\nstate\n", "--name", "ada", "--board", "2,0,0,4" EMPTY_ROWS).out;
    assert_contains(line_of(said, 1), "Hello, ada!");
    ck_assert_uint_eq(count_of(said, "Row 1: 2, empty, empty, 4.\nRow 2: all empty.\n"), 3);
}

TEST(a_cell_game_tells_who_played_whose_turn_it_is_and_the_result) {
    const char *said = PLAIN("1\n4\n2\n5\n3\n", "tictactoe", "--vs", "human", "--name", "ada").out;
    assert_contains(said, "X (ada) plays a1, row 1, column 1. O's turn.\n");
    assert_contains(said, "X (ada) plays c1, row 1, column 3. X wins");
    assert_contains(said, "The line is a1, b1, c1. X 1. O 0. Draws 0.");
}

TEST(new_asks_first_in_mid_game) {
    const char *said = PLAIN("new\na\nd\nnew\nno\nn\nboard\n", "--seed", "1").out;
    ck_assert_uint_eq(count_of(said, "Give up this game"), 2);
    ck_assert_uint_eq(count_of(said, "New game of"), 2);
    assert_contains(PLAIN("a\nd\nNEW 2048 size=5\ny\n", "--new").out, "New game of 2048, 5 rows");
}

TEST(it_asks_whatever_the_host_asks) {
    const char *said = PLAIN("5\nresign\nno\nleave\nno\nresign\nyes\n", "join",
                             process_address(SERVE(NULL)), "tictactoe", "--vs", "easy")
                           .out;
    ck_assert_uint_eq(count_of(said, "Resign this game? Type yes or no."), 2);
    ck_assert_uint_eq(count_of(said, "The game goes on."), 2);
    ck_assert_uint_eq(count_of(said, "X resigned"), 1);
}

TEST(it_resumes_the_unfinished_game) {
    assert_contains(PLAIN(circling(8), NULL).out, "New game of");
    assert_lacks(PLAIN("", NULL).out, "New game of");
    ck_assert_uint_eq(log_count(), 1);
}

TEST(a_dumb_terminal_gets_it_and_no_escape_sequence) {
    terminal *t =
        terminal_start("dumb", 80, 24, ARGV(PARLOR_PROGRAM, "--board", "0,0,2,2" EMPTY_ROWS));
    await_text(t, "Row 4");
    terminal_type(t, "a\n");
    await_text(t, "Left. Made 4.");
    terminal_type(t, "q\n");
    ck_assert_int_eq(terminal_wait(t), 0);
    assert_lacks(buffer_text(&t->output), "\033");
}

TEST(a_hint_is_a_sentence) {
    assert_contains(PLAIN("1\nhint\n", "tictactoe", "--vs", "human").out, "Best: b2 (draw). Then ");
    assert_contains(PLAIN("i\n", "--board", "512,512,0,0/2,4,0,0/0,0,0,0/0,0,0,0").out,
                    " points worse, 99%)");
}

TEST(a_review_is_offered_and_read_in_sentences) {
    const char *said = PLAIN("1\n4\n2\n5\n3\nreview\n", "tictactoe", "--vs", "human").out;
    assert_contains(said, "Type review to go through this game.\nGoing through the moves.\n");
    assert_contains(said,
                    " 50.0, over 5 moves.\n1 blunder.\n"
                    "Move 2, a2: a blunder; b2 was better (the turning point). After a2, X forces");
    assert_contains(said, "b2 was better.\nRow 1: X, empty, empty.\n");
}

TEST(autoplay_outlasts_the_input_and_ends_with_the_game) {
    outcome run = PLAIN("", "--size", "3", "--seed", "1", "--autoplay", "--speed", "max");
    assert_clean(run);
    assert_contains(line_of(run.out, 1), "The computer is playing.");
    assert_contains(run.out, "You have lost");

    run = PLAIN("speed max\no\n", "tictactoe", "--vs", "perfect");
    assert_clean(run);
    assert_contains(run.out, "It's a tie.\nX 0. O 0. Draws 0.");
}

TEST(stopping_autoplay_lets_the_end_of_input_quit) {
    outcome run = PLAIN("autoplay off\n", "--autoplay");
    assert_clean(run);
    assert_contains(run.out, "Your turn again.");
}

TEST(an_ending_that_no_move_brought_is_told_too) {
    outcome run = PLAIN("5\nresign\nyes\n", "join", process_address(SERVE(NULL)), "tictactoe",
                        "--vs", "easy");
    assert_contains(run.out, "O wins: X resigned.");
    assert_contains(PLAIN("1\nnew\ny\n", "tictactoe", "--vs", "human").out, "Abandoned.");
    run = PLAIN("1\n4\n2\n5\n3\n", "tictactoe", "--vs", "human", "--new");
    ck_assert_uint_eq(count_of(run.out, "X wins"), 1);
}
