/* Playing in the terminal: what is on the screen, and what keys do and do not do. */
#include "support/terminal.h"
#include "support/test.h"

#define PAIR "8,8,0,0/0,0,0,0/0,0,0,0/0,0,0,0"
#define MIDDLE "0,0,0,0/0,64,0,0/0,0,0,0/0,0,0,0"
#define ONE_FROM_LOSS "0,8,16,32/64,128,256,512/8,16,32,64/64,128,256,512"
#define ONE_FROM_WIN "1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0"

static terminal *play_from(const char *board) {
    terminal *t = PLAY("--name", "ada", "--seed", "1", "--board", board);
    await_text(t, "q quit");
    return t;
}

static const char *logged_after_quit(terminal *t, const char *path) {
    terminal_quit(t);
    return column(file_read(only_log()), path);
}

TEST(the_first_frame_has_title_greeting_scores_status_and_keys) {
    terminal *t = play_from(MIDDLE);
    await_text(t, "Best 0");
    const char *const above[] = {"2048", "Hello, ada!", "Score 0", "Best 0", "Playing Game"};
    for (size_t i = 0; i < COUNT_OF(above); i++) {
        await_text(t, above[i]);
        ck_assert_int_lt(terminal_row_of(t, above[i]), terminal_row_of(t, "64"));
    }
    await_text(t, "wasd hjkl move  i hint  o auto  m menu  ? help  n new  u undo  q quit");
    ck_assert(!t->cursor_visible);
}

static const struct {
    const char *keys;
    const char *moves;
} spellings[] = {
    {ARROW_LEFT ARROW_UP ARROW_RIGHT ARROW_DOWN, "left up right down"},
    {"\033OD\033OA\033OC\033OB", "left up right down"},
    {"wasd", "up left down right"},
    {"WASD", "up left down right"},
    {"hkljq", "left up right down"},
};

TEST_EACH(arrows_wasd_and_hjkl_move, spellings) {
    terminal *t = play_from(MIDDLE);
    terminal_type(t, spellings[_i].keys);
    if (!str_ends_with(spellings[_i].keys, "q"))
        terminal_type(t, "q");
    ck_assert_int_eq(terminal_wait(t), 0);
    ck_assert_str_eq(column(file_read(only_log()), "move"), spellings[_i].moves);
}

static const char *const strays[] = {
    "\033OP",                        /* F1 */
    "\033OS",                        /* F4 */
    "\033[[A\033[[D",                /* F1 and F4 on the Linux console */
    "\033[20~",                      /* F9 */
    "\033[2~",                       /* Insert */
    "\033[2$",                       /* Shift-Insert in rxvt */
    "\033[6~",                       /* PgDn */
    "\033[1;5D",                     /* Ctrl-Left */
    "\033[d",                        /* Shift-Left in rxvt */
    "\033a",                         /* Alt-A */
    "\033]11;rgb:dddd/aaaa/0000\a",  /* a colour report */
    "\033[1;2;3;4;5;6;7;8;9;10;11D", /* longer than any key */
    "\023",                          /* Ctrl-S */
    "\033[200~wasd\033[Aq\033[201~",
    "a quick word, and a new line\n",
    "sad lad",
    "wäsd",
};

TEST_EACH(stray_keys_and_pasted_text_move_nothing, strays) {
    terminal *t = play_from(PAIR);
    terminal_type(t, textf("%s" ARROW_RIGHT, strays[_i]));
    await_text(t, "Score 16");
    ck_assert_str_eq(logged_after_quit(t, "move"), "right");
}

TEST(an_arrow_split_after_its_escape_is_still_that_arrow) {
    terminal *t = play_from(PAIR);
    terminal_type(t, ARROW_DOWN "n");
    await_text(t, "y/n");
    terminal_type(t, "\033");
    await_no_text(t, "y/n");
    terminal_type(t, "[D");
    await_text(t, "Score 16");
    ck_assert_str_eq(logged_after_quit(t, "move"), "down left");
}

TEST(more_keys_than_the_command_queue_holds_are_all_applied) {
    enum { ROUNDS = 700 };
    terminal *t = play_from(MIDDLE);
    terminal_type(t, repeated("auu", ROUNDS / 2));
    terminal_type(t, repeated("du", ROUNDS / 2));
    const char *moves = logged_after_quit(t, "move");
    ck_assert_uint_eq(count_of(moves, "left"), ROUNDS / 2);
    ck_assert_uint_eq(count_of(moves, "right"), ROUNDS / 2);
}

TEST(sixty_arrows_give_the_game_that_sixty_commands_give) {
    terminal *t = PLAY("--name", "ada", "--seed", "7");
    await_text(t, "q quit");
    terminal_type(t, repeated(ARROW_LEFT ARROW_UP ARROW_RIGHT ARROW_DOWN, 15));
    outcome run = RUN(repeated("left\nup\nright\ndown\n", 15), "--name", "ada", "--seed", "7",
                      "--no-log", "--no-scores");
    terminal_quit(t);
    ck_assert_str_eq(story_of(file_read(only_log())), story_of(run.out));
}

TEST(a_loss_stands_in_red_above_the_board_and_moves_are_ignored) {
    terminal *t = play_from(ONE_FROM_LOSS);
    terminal_type(t, ARROW_LEFT);
    await_text(t, "You have lost: no moves left");
    ck_assert_uint_eq(count_of(terminal_text(t), "You have lost"), 2);
    ck_assert_int_lt(terminal_row_of(t, "You have lost:"), terminal_row_of(t, " 16 "));
    ck_assert_uint_eq(terminal_appearance(t, "lost:").ground, 0xD70000);

    terminal_type(t, "wasd");
    ck_assert_str_eq(logged_after_quit(t, "event"), "start move over");
}

TEST(after_a_loss_n_starts_again_without_asking) {
    terminal *t = play_from(ONE_FROM_LOSS);
    terminal_type(t, ARROW_LEFT);
    await_text(t, "You have lost");
    terminal_type(t, "n");
    await_text(t, "Playing Game");
    await_no_text(t, "You have lost");
}

TEST(reaching_2048_is_announced_and_play_goes_on) {
    terminal *t = play_from(ONE_FROM_WIN);
    terminal_type(t, ARROW_LEFT);
    await_text(t, "Winner");
    await_text(t, "You reached 2048! Keep going.");
    terminal_type(t, ARROW_DOWN);
    ck_assert_str_eq(logged_after_quit(t, "move"), "left down");
}

TEST(the_banner_of_a_game_that_goes_on_passes_and_is_not_resumed) {
    terminal *t = play_from("1024,1024,0,0/1024,1024,0,0/0,0,0,0/0,0,0,0");
    press_until(t, ARROW_LEFT, "You reached 2048!");
    press_until(t, ARROW_UP, "You reached 4096!");
    terminal_type(t, ARROW_DOWN ARROW_RIGHT);
    await_no_text(t, "You reached");
    await_text(t, "Winner");
    terminal_quit(t);
    t = PLAY("--name", "ada", "--resume");
    await_text(t, "Winner");
    await_text(t, "q quit");
    assert_lacks(terminal_text(t), "You reached");
}

TEST(n_asks_first_in_mid_game) {
    terminal *t = play_from(PAIR);
    terminal_type(t, ARROW_LEFT "n");
    await_text(t, "y/n");
    terminal_type(t, "n");
    await_no_text(t, "y/n");
    await_text(t, "Score 16");
    ck_assert_uint_eq(log_count(), 1);

    terminal_type(t, "n");
    await_text(t, "y/n");
    terminal_type(t, "y");
    await_text(t, "Score 0");
    await_no_text(t, "y/n");
}

TEST(u_takes_a_move_back_and_marks_the_game_as_practice) {
    terminal *t = PLAY("--seed", "1");
    await_text(t, "q quit");
    assert_lacks(terminal_text(t), "Practice");
    terminal_type(t, "asu");
    await_text(t, "Practice");
    ck_assert(str_ends_with(logged_after_quit(t, "event"), "move undo"));
}

static const char *const aids[] = {"u", "i", "o"};

TEST_EACH(what_practice_costs_is_told_until_the_next_move, aids) {
    terminal *t = PLAY("--seed", "1");
    await_text(t, "q quit");
    press_until(t, textf("as%s", aids[_i]), "Practice: new points do not raise Best");
    await_text(t, "Parlor project");
    if (str_equal(aids[_i], "o"))
        press_until(t, "o", "o auto");
    press_until(t, "wasd", "Practice\n");
    press_until(t, "?", "raises no best score");
}

TEST(an_unfinished_game_and_its_best_score_come_back) {
    const char *moves = repeated("left\nup\nright\ndown\n", 5);
    const char *score =
        field(event_at(RUN(textf("%sstate\n", moves), "--seed", "7").out, -1), "score");
    ck_assert_str_ne(score, "0");
    terminal *t = PLAY(NULL);
    await_text(t, textf("Score %s ", score));
    await_text(t, textf("Best %s\n", score));
}

TEST(the_address_and_the_number_watching_are_shown) {
    static const char prefix[] = "spectator: listening on ";
    terminal *t = PLAY("--listen", "0");
    await_text(t, prefix);
    await_text(t, "0 watching");
    const char *shown = strstr(terminal_text(t), prefix) + strlen(prefix);
    const char *address = textf("%.*s", (int)strcspn(shown, " \n"), shown);
    stream_expect(stream_connect(address, 0), "state");
    await_text(t, "1 watching");
    stream_expect(stream_connect(address, 0), "state");
    await_text(t, "2 watching");
}

TEST(the_command_that_is_shown_for_a_friend_watches_the_game) {
    terminal *t = PLAY("--name", "ada", "--listen", "0");
    await_text(t, "Parlor project");
    const char *where =
        terminal_word_after(t, "A friend on this machine can watch with: parlor watch ");
    await_text(PLAY("watch", where, "--name", "bob"), "Watching ada");
}

TEST(a_warning_is_shown_until_dismissed_and_again_after_the_exit) {
    ck_assert_int_eq(RUN("left\n", "--seed", "1", "--no-log").status, 0);
    file_write(DATA_FOLDER "/scores.db", repeated("not a database ", 100));
    terminal *t = PLAY("--seed", "1");
    await_text(t, "damaged");
    await_text(t, "Playing Game");
    terminal_type(t, "\033");
    await_no_text(t, "damaged");
    terminal_quit(t);
    await_text(t, "damaged");
}

TEST(in_a_narrow_window_the_move_keys_outrank_the_credit) {
    terminal *t = terminal_start("xterm-256color", 40, 12, ARGV(PARLOR_PROGRAM, "--seed", "1"));
    await_text(t, "wasd hjkl move");
    await_text(t, "by the Parlor project");
    press_until(t, "asu", "Practice: new points do not raise Best");
    await_text(t, "wasd hjkl move");
    await_text(t, "q quit");
}
