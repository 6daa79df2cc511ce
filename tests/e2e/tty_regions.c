/* Large boards in the terminal: regions, legal cells, the last move and coordinates. */
#include "support/hosting.h"
#include "support/terminal.h"

#include <stdlib.h>

#define TWO_PEOPLE "ultimate", "--vs", "human", "--name", "ada"
#define LETTERS "a  b  c   d  e  f   g  h  i"

static terminal *ready(terminal *t) {
    await_text(t, "q quit");
    return t;
}

static const struct {
    const char *keys, *moves;
} ways[] = {
    {"\r", "e5"},
    {"5139", "e5 d4 c1 i3"}, /* digits count within the board that is to be played */
    {"55", "e5"},
    {"3" ARROW_UP ARROW_LEFT "\r", "f4 g1"},
    {ARROW_LEFT ARROW_LEFT ARROW_LEFT "1", "a4"}, /* or within the cursor's, on a free choice */
};

TEST_EACH(keys_take_cells_of_the_right_board, ways) {
    terminal *t = ready(PLAY(TWO_PEOPLE));
    terminal_type(t, ways[_i].keys);
    terminal_quit(t);
    ck_assert_str_eq(column(file_read(only_log()), "move"), ways[_i].moves);
}

TEST(a_click_plays_a_legal_cell_and_says_where_to_play_on_another) {
    terminal *t = ready(PLAY(TWO_PEOPLE));
    press_until(t, "1", "(X)");
    terminal_click(t, "(X)");
    await_text(t, "play in the top left board");
    terminal_click(t, "[5]");
    await_text(t, "(O)");
    terminal_quit(t);
    ck_assert_str_eq(column(file_read(only_log()), "move"), "d4 b2");
}

TEST(the_cursor_does_not_hide_the_last_move) {
    terminal *t = ready(PLAY(TWO_PEOPLE));
    press_until(t, "5", "(X)");
    press_until(t, ARROW_DOWN, "{X}");
    press_until(t, ARROW_DOWN, "(X)");
}

static const char *const themes[] = {"classic", "contrast", "cream", "dark", NULL};

TEST_EACH(all_is_shown_in_each_theme_and_without_colour, themes) {
    if (!themes[_i])
        setenv("NO_COLOR", "1", 1);
    terminal *t = ready(PLAY(TWO_PEOPLE, "--theme", themes[_i] ? themes[_i] : "dark", "--board",
                             "xxx24oo52:centre"));
    press_until(t, "9", "(O)");
    await_text(t, LETTERS);
    await_text(t, "Parlor project");
    assert_contains(terminal_text(t), "┼");
    assert_contains(line_of(terminal_text(t), (size_t)terminal_row_of(t, " 9 │") + 1), "7  8  9");
    assert_lacks(terminal_text(t), "X  X  X"); /* one large mark stands for the board */
    ck_assert_uint_ne(terminal_appearance(t, "7  8").ground, terminal_appearance(t, ".  .").ground);
}

TEST(it_fits_a_small_window) {
    terminal *t = ready(PLAY(TWO_PEOPLE));
    terminal_resize(t, 40, 16);
    press_until(t, "7", "7  8  9");
    await_text(t, LETTERS);
}

TEST(the_editor_keeps_the_board_to_play_in) {
    terminal *t = ready(PLAY(TWO_PEOPLE, "--board", "40x40:centre"));
    terminal_type(t, "m");
    terminal_click(t, "Set up a position");
    await_text(t, "Code: 40x40:centre");
    press_until(t, "\t++", "Code: o39x40:centre");
}

TEST(a_game_of_abi_1_0_gets_coordinates_and_its_last_move_too) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    terminal *t = ready(PLAY("five", "--vs", "human"));
    press_until(t, "\r" ARROW_UP, "(B)");
    await_text(t, "m  n  o");
    await_text(t, "15 ");
    press_until(t, "i", "**"); /* and no letter, which would look like a stone */
}

TEST(a_guest_on_a_host_is_shown_where_to_play) {
    process *server = SERVE(NULL);
    guest x = guest_arrive(server, "bob");
    guest_sit(&x, "new ultimate vs=human");
    terminal *t = ready(PLAY("join", process_address(server), x.table, "--name", "ada"));
    next_named(x.io, "start");
    stream_ask(x.io, "i9", "move");
    await_text(t, "7  8 (X)");
    terminal_type(t, "1");
    assert_field(next_named(x.io, "move"), "move", "g7");
}
