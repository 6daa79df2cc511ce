/* The menu reaches everything without flags. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/terminal.h"
#include "support/test.h"

static void press(terminal *t, const char *keys, const char *then_shown) {
    terminal_type(t, keys);
    await_text(t, then_shown);
}

static void click(terminal *t, const char *label) {
    await_text(t, label);
    terminal_type(t, textf("\033[<0;40;%dM", terminal_row_of(t, label) + 1));
}

static terminal *open_menu(void) {
    terminal *t = PLAY("--name", "ada", "--seed", "1");
    await_text(t, "m menu");
    press(t, "m", "Start this game");
    return t;
}

TEST(options_are_chosen_with_keys) {
    terminal *t = open_menu();
    press(t, ARROW_DOWN ARROW_RIGHT, "twos");
    press(t, ARROW_DOWN ARROW_LEFT ARROW_LEFT, "8");
    press(t, ARROW_DOWN "\r", "Playing Game");
    press(t, "wasd", "Score");
    terminal_quit(t);
    const char *options = column(
        textf("%s%s", file_read(log_path(0)), file_read(log_path(log_count() - 1))), "options");
    assert_contains(options, "{\"rules\":\"twos\",\"size\":8}");
}

TEST(another_game_starts_after_asking_about_the_one_in_play) {
    terminal *t = open_menu();
    press(t, "mwasdm", "Start this game");
    press(t, ARROW_LEFT, "Opponent");
    click(t, "Start this game");
    await_text(t, "y/n");
    press(t, "y", "medium (CPU)");
}

TEST(a_name_keeps_its_case_and_a_bad_one_is_explained) {
    terminal *t = open_menu();
    click(t, "Name");
    await_text(t, "ada_");
    press(t, textf("%s\r", repeated("q", 40)), "32");
    press(t, "\025Zoé\177e Q\r", "Start this game");
    press(t, "m", "Hello, Zoe Q!");
}

TEST(the_best_that_a_new_name_leaves_behind_is_told_until_the_next_move) {
    long long best = highest_score(RUN(circling(40), "--name", "ada", "--seed", "1").out);
    const char *told = textf("Your best score of %lld stays under the name ada.", best);
    terminal *t = PLAY("--name", "ada", "--seed", "1");
    await_text(t, textf("Best %lld", best));
    press(t, "m", "Start this game");
    click(t, "Name");
    await_text(t, "ada_");
    press(t, "\025Ann\r", told);
    press(t, "m", "Hello, Ann!");
    await_text(t, told);
    terminal_type(t, "wasd");
    await_no_text(t, told);
}

static const struct {
    const char *keys, *name;
} namings[] = {
    {"Ann", "Ann"}, {"\033[200~Ann\033[201~", "Ann"}, {"\177Ann", "Ann"}, {ARROW_RIGHT "m", "adam"},
    {"", "ada"},
};

TEST_EACH(typing_replaces_the_offered_name_unless_an_arrow_came_first, namings) {
    terminal *t = open_menu();
    click(t, "Name");
    await_text(t, "ada_");
    press(t, textf("%s\r", namings[_i].keys), "Start this game");
    press(t, "m", textf("Hello, %s!", namings[_i].name));
}

TEST(a_name_can_be_pasted) {
    terminal *t = open_menu();
    click(t, "Name");
    await_text(t, "ada_");
    press(t, "\025\033[200~Zoé\r\033[201~!", "Zoé!_");
}

TEST(scores_are_listed) {
    assert_clean(RUN(repeated("left\nup\nright\ndown\n", 5), "--name", "grace", "--seed", "7"));
    terminal *t = open_menu();
    click(t, "Scores");
    await_text(t, "grace");
    press(t, "\033", "Start this game");
}

static terminal *replay_past_game(void) {
    assert_clean(RUN("left\nleft\n", "--name", "grace", "--seed", "1", "--board",
                     "8,8,16,0/0,0,0,0/0,0,0,0/0,0,0,0"));
    terminal *t = open_menu();
    click(t, "Past games");
    click(t, "48 points");
    await_text(t, "A game by grace");
    await_text(t, "Score 48");
    return t;
}

TEST(a_past_game_replays_and_b_comes_back) {
    terminal *t = replay_past_game();
    press(t, "b", "Hello, ada!");
    await_text(t, "Score 0");
}

TEST(taking_over_a_past_game_asks_first_only_if_a_game_is_at_stake) {
    terminal *t = replay_past_game();
    press(t, "p", "n new");
    terminal_type(t, "d");
    press(t, "m", "Past games");
    click(t, "Past games");
    click(t, "2 moves");
    await_text(t, "A game by grace");
    await_text(t, "Score 48");
    press(t, "p", "y/n");
    press(t, "y", "n new");
    await_text(t, "Score 48");
    await_text(t, "Practice");
}

TEST(past_games_mark_practice_and_only_an_unfinished_one_can_be_continued) {
    assert_clean(RUN("left\n", "--name", "ada", "--size", "3", "--board", NEARLY_LOST));
    terminal *t = open_menu();
    click(t, "Past games");
    await_text(t, "lost       practice");
    await_text(t, "enter replay");
    assert_lacks(terminal_text(t), "c continue");
    press(t, "c\r", "A game by ada");
}

TEST(past_games_give_the_result_from_ones_own_side) {
    assert_clean(RUN("1\n4\n2\n5\n9\n6\n", "tictactoe", "--vs", "human", "--name", "ada"));
    terminal *t = open_menu();
    click(t, "Past games");
    await_text(t, "6 moves  lost");
}

TEST(an_unfinished_game_is_continued_in_full_and_the_one_in_play_is_kept) {
    assert_clean(RUN("5\n", "tictactoe", "--vs", "human", "--name", "ada"));
    terminal *t = PLAY("2048", "--name", "ada", "--board", "8,8,0,0" EMPTY_ROWS);
    await_text(t, "q quit");
    press(t, ARROW_LEFT, "Score 16");
    press(t, "m", "Past games");
    click(t, "Past games");
    await_text(t, "tictactoe");
    press(t, ARROW_DOWN, "vs=human");
    await_text(t, "c continue");
    press(t, "c", "O's turn");
    await_no_text(t, "Practice");
    press(t, "1", "X's turn");
    press(t, "m", "Past games");
    click(t, "Past games");
    await_text(t, "16 points     1 move   unfinished practice");
    terminal_quit(t);
}

TEST(the_menu_scrolls_in_the_smallest_window) {
    terminal *t = open_menu();
    terminal_resize(t, 20, 8);
    await_no_text(t, "Quit");
    press(t, "\033[F", "> Quit");
    terminal_type(t, "\r");
    ck_assert_int_eq(terminal_wait(t), 0);
    ck_assert(terminal_is_restored(t));
}

TEST(the_smallest_window_shows_the_way_out_of_the_menu_and_the_help) {
    terminal *t = terminal_start("xterm-256color", 20, 8, ARGV(PARLOR_PROGRAM));
    await_text(t, "q quit");
    press(t, "m", "esc back");
    press(t, "?", "Rules and keys");
    await_text(t, "esc back");
}

TEST(each_opponent_is_explained_in_the_words_of_its_plugin) {
    terminal *t = open_menu();
    press(t, ARROW_RIGHT, "Tic-tac-toe");
    press(t, ARROW_DOWN, "takes a win and blocks one");
    press(t, ARROW_RIGHT, "sets and avoids traps");
    terminal_quit(t);
}
