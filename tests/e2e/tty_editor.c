/* Setting up a position in the terminal, and copying its code. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/terminal.h"

#define RELEASE PARLOR_SOURCE "/tests/releases/1.0"
#define PASTE(text) "\033[200~" text "\033[201~"

static void press(terminal *t, const char *keys, const char *then_shown) {
    terminal_type(t, keys);
    await_text(t, then_shown);
}

static void click(terminal *t, const char *label) {
    await_text(t, label);
    int row = terminal_row_of(t, label);
    const char *line = line_of(terminal_text(t), (size_t)row + 1);
    terminal_type(t, textf("\033[<0;%td;%dM", strstr(line, label) - line + 1, row + 1));
}

static terminal *open_editor(terminal *t) {
    await_text(t, "m menu");
    terminal_type(t, "m");
    click(t, "Set up a position");
    await_text(t, "From the game");
    return t;
}

static terminal *edit_a_pair(void) {
    terminal *t = open_editor(PLAY("--board", "2,2,0,0" EMPTY_ROWS));
    await_text(t, "Code: 1100000000000000");
    return t;
}

TEST(a_fault_is_named_while_typing_and_a_sound_board_is_played) {
    terminal *t = edit_a_pair();
    press(t, "64,q,0/0,0,0/0,0,64", "row 1: 'q' in cell 2");
    press(t, "\t\t\r", "enter select");
    press(t, "\t\t\t\t\t\033[H" ARROW_RIGHT ARROW_RIGHT ARROW_RIGHT ARROW_RIGHT "\17764",
          "Code: 660000006");
    press(t, "\t\t\r", "Practice");
    press(t, ARROW_LEFT, "Score 128");
}

static const char *const pastes[] = {PASTE("2\t\t\r\t4\t\r\t\t8"), "2\t\t\r\t4\t\r\t\t8"};

TEST_EACH(a_paste_keeps_its_tabs_and_lines, pastes) {
    press(edit_a_pair(), pastes[_i], "Code: 100020003");
}

TEST(cells_are_changed_by_keys_and_what_was_typed_can_be_restored) {
    terminal *t = edit_a_pair();
    press(t, "\t+" ARROW_RIGHT "0" ARROW_DOWN "-", "Code: 20000h0000000000");
    press(t, PASTE("nonsense"), "a list of 1 value");
    press(t, "\t+", "can be played");
    press(t, "\022", "nonsense");
}

TEST(a_click_marks_a_cell_and_the_hint_follows) {
    terminal *t = open_editor(PLAY("tictactoe", "--vs", "human"));
    await_text(t, "Code: .........");
    press(t, textf("\033[<0;75;%dM", terminal_row_of(t, ". . .") + 2), "Code: ..x......");
    click(t, "Hint");
    await_text(t, "O's turn");
    await_text(t, "draw");
}

TEST(the_code_is_shown_and_offered_to_the_clipboard) {
    terminal *t = PLAY("--board", "2,2,0,0" EMPTY_ROWS);
    await_text(t, "m menu");
    terminal_type(t, "m");
    click(t, "Copy the position's code");
    await_text(t, "clipboard: 1100000000000000");
    assert_contains(buffer_text(&t->output), "\033]52;c;MTEwMDAwMDAwMDAwMDAwMA==\a");
}

TEST(an_unplayed_position_is_still_there_after_leaving) {
    terminal *t = edit_a_pair();
    press(t, "128 256", "a list of 2 values");
    press(t, "\033", "Start this game");
    click(t, "Set up a position");
    await_text(t, "128 256");
}

TEST(a_position_is_played_on_a_host_with_a_hint) {
    const char *where = process_address(SERVE(NULL));
    terminal *t = PLAY("join", where, "2048", "--board", "110000000");
    await_text(t, "Practice");
    open_editor(t);
    await_text(t, "Code: 110000000");
    press(t, PASTE("512 512 . .\r. . . .\r. . . .\r. . . ."), "Code: 9900000000000000");
    click(t, "Hint");
    await_text(t, "Practice");
    await_text(t, "best");
    press(t, ARROW_LEFT, "Score 1024");
}

/* The game of release 1.0's samples, given an option that says how many sticks are gone. */
static void install_old_game(void) {
    const char *source = file_read(RELEASE "/plugins/nim.c");
    source = replaced(source, "parlor_error *error) {\n    return 0;",
                      "parlor_error *error) {\n"
                      "((heap *)state)->taken = values[0] ? *values[0] - '0' : 0;\n"
                      "snprintf(error->message, 99, \"give 0 to 6 sticks\");\n"
                      "return (unsigned)((heap *)state)->taken < STICKS ? 0 : PARLOR_EINVAL;");
    file_write("nim.c",
               replaced(source, ".game = &game",
                        ".game = &game, .options = (const parlor_option[]){"
                        "{\"gone\", \"N\", 0, 0, \"sticks\", PARLOR_OPTION_POSITION}, {0}}"));
    assert_clean(SHELL("mkdir -p " DATA_FOLDER "/plugins && cc -shared -fPIC -I" RELEASE
                       "/include nim.c -o " DATA_FOLDER "/plugins/nim.so"));
}

TEST(a_game_built_for_an_older_abi_gets_the_typed_field) {
    install_old_game();
    terminal *t = open_editor(PLAY("nim", "--vs", "human"));
    press(t, "9", "Give 0 to 6 sticks");
    press(t, "\1775", "can be played");
    assert_lacks(terminal_text(t), "Code:");
    press(t, "\t\t\r", "Practice");
}
