/* Games that are played by choosing a cell. */
#include "support/terminal.h"
#include "support/test.h"

static terminal *play_against(const char *opponent) {
    terminal *t = PLAY("tictactoe", "--vs", opponent, "--name", "ada", "--seed", "1");
    await_text(t, "q quit");
    return t;
}

static const struct {
    const char *keys;
    const char *moves;
} ways[] = {
    {"159", "a1 b2 c3"},
    {"\r" ARROW_UP " " ARROW_LEFT ARROW_LEFT "\r", "b2 b1 a1"},
    {"ds\rhhkk ", "c3 a1"},
    {"551", "b2 a1"},
    {"142536", "a1 a2 b1 b2 c1"},
    {"\033[<0;30;7M\033[<0;30;7m\033[<0;50;17M", "a1 c3"},
    {"\033[M >'", "a1"},                             /* the older kind of report */
    {"\033[<2;30;7M\033[<0;1;1M\033[<0;30M5", "b2"}, /* right button, off the board, cut short */
};

TEST_EACH(cursor_digits_and_mouse_take_empty_cells, ways) {
    terminal *t = play_against("human");
    terminal_type(t, ways[_i].keys);
    terminal_quit(t);
    ck_assert_str_eq(column(file_read(only_log()), "move"), ways[_i].moves);
}

TEST(turn_winner_tie_and_scoreboard_are_shown) {
    terminal *t = play_against("human");
    await_text(t, "> X: ada");
    await_text(t, "by the Parlor project");
    terminal_type(t, "1");
    await_text(t, "O's turn");
    await_text(t, "> O: ");
    terminal_type(t, "4253");
    await_text(t, "X wins!");
    terminal_type(t, "n123546879");
    await_text(t, "It's a tie");
    await_text(t, "X 1   O 0   Draws 1");
}

TEST(the_winning_line_stands_out) {
    terminal *t = play_against("human");
    terminal_resize(t, 20, 8);
    terminal_type(t, "1234");
    await_text(t, "X's turn");
    terminal_type(t, "56");
    await_text(t, "[ O ]");
    appearance ordinary = terminal_appearance(t, "X");
    terminal_type(t, "7");
    await_text(t, "X wins");
    await_no_text(t, "[");
    ck_assert_uint_ne(terminal_appearance(t, "X").ground, ordinary.ground);
}

TEST(v_switches_opponent_and_returns_to_the_same_level) {
    terminal *t = play_against("hard");
    await_text(t, "hard (CPU)");
    terminal_type(t, "v");
    await_no_text(t, "(CPU)");
    terminal_type(t, "v");
    await_text(t, "hard (CPU)");
}

TEST(a_question_mark_toggles_the_rules) {
    terminal *t = play_against("human");
    terminal_type(t, "?");
    await_text(t, "Rules and keys");
    await_text(t, "move the cursor");
    terminal_type(t, "5?1");
    await_text(t, "O's turn");
    terminal_quit(t);
    ck_assert_str_eq(column(file_read(only_log()), "move"), "a1");
}

static const int endings[] = {SIGTERM, SIGINT, SIGQUIT};

TEST_EACH(the_mouse_is_given_back, endings) {
    terminal *t = play_against("human");
    assert_contains(buffer_text(&t->output), "\033[?1000h");
    ck_assert_int_eq(kill(t->pid, endings[_i]), 0);
    terminal_wait(t);
    const char *released = strstr(buffer_text(&t->output), "\033[?1006l\033[?1000l");
    ck_assert_ptr_nonnull(released);
    assert_lacks(released, "\033[?1000h");
}
