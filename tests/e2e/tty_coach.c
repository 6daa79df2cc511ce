/* Hints, autoplay and review in the terminal. */
#include "support/games.h"
#include "support/hosting.h"
#include "support/terminal.h"

#define SMALL(...) terminal_start("xterm-256color", 20, 8, ARGV(PARLOR_PROGRAM, __VA_ARGS__))
#define TWO_PEOPLE "tictactoe", "--vs", "human", "--name", "ada"

/* O's first move, the second of the game, loses by force; no other changes the outcome. */
#define ONE_BLUNDER "14253"

/* Only right and down are legal. */
#define CORNERED "2,0,0,0" EMPTY_ROWS

static terminal *reviewed(terminal *t, const char *moves) {
    await_text(t, "q quit");
    terminal_type(t, moves);
    await_text(t, "e review");
    terminal_type(t, "e");
    await_text(t, "blunder");
    return t;
}

/* The screen with each run of spaces and line ends as one space. */
static const char *unwrapped(terminal *t) {
    buffer words = {0};
    char *rest;
    for (char *word = strtok_r(textf("%s", terminal_text(t)), " \n", &rest); word;
         word = strtok_r(NULL, " \n", &rest))
        buffer_join(&words, " ", word);
    return own_text(&words);
}

TEST(a_hint_puts_an_arrow_on_each_legal_side_until_the_next_move) {
    terminal *t = PLAY("--board", CORNERED);
    await_text(t, "i hint");
    terminal_type(t, "i");
    await_text(t, "Best: ");
    await_text(t, "i hint");
    const char *screen = terminal_text(t);
    ck_assert_uint_eq(count_of(screen, " best"), 1);
    ck_assert_uint_eq(count_of(screen, "→"), 2); /* the row of keys has one of each */
    ck_assert_uint_eq(count_of(screen, "↓"), 2);
    ck_assert_uint_eq(count_of(screen, "←"), 1);
    ck_assert_uint_eq(count_of(screen, "↑"), 1);
    terminal_type(t, ARROW_RIGHT);
    await_no_text(t, "Best: ");
    await_no_text(t, " best");
    terminal_quit(t);
}

TEST(a_hint_writes_the_outcome_on_every_empty_cell) {
    terminal *t = PLAY(TWO_PEOPLE);
    await_text(t, "i hint");
    terminal_type(t, "1i");
    await_text(t, "Best: b2");
    await_text(t, "Practice");
    WAIT_UNTIL(count_of(terminal_text(t), "loss") == 7);
    ck_assert_uint_eq(count_of(terminal_text(t), "draw"), 1);
    terminal_type(t, "5");
    await_no_text(t, "loss");
    terminal_quit(t);
}

TEST(a_hint_overtaken_by_a_move_says_nothing) {
    terminal *t = PLAY(TWO_PEOPLE);
    await_text(t, "i hint");
    terminal_type(t, "i1i2i3i");
    await_text(t, "Best: ");
    terminal_quit(t);
    assert_lacks(buffer_text(&t->output), "changed");
}

TEST(autoplay_shows_its_pace_and_stops) {
    terminal *t = PLAY("--seed", "1");
    await_text(t, "o auto");
    terminal_type(t, "o");
    await_text(t, "Autoplay 1x");
    await_text(t, "Practice");
    terminal_type(t, "++");
    await_text(t, "Autoplay 4x");
    await_no_text(t, "Score 0");
    terminal_type(t, "---");
    await_text(t, "Autoplay 0.5x");
    terminal_type(t, "o");
    await_no_text(t, "Autoplay");
    terminal_quit(t);
}

TEST(a_review_leads_to_the_blunder_and_the_better_move_can_be_tried) {
    terminal *t = reviewed(PLAY(TWO_PEOPLE), ONE_BLUNDER);
    await_text(t, "Accuracy 100.0");
    await_text(t, "Accuracy  50.0");
    await_text(t, "! 1 blunder");
    await_text(t, "turning point");
    terminal_type(t, "\r");
    await_text(t, "Move 2, a2: a blunder; b2 was better");
    await_text(t, "played");
    await_text(t, "2/7");
    terminal_type(t, "p");
    await_text(t, "Practice");
    await_no_text(t, "blunder");
    terminal_type(t, "5");
    await_text(t, "X's turn");
    terminal_quit(t);
}

TEST(keys_jump_between_the_mistakes_that_the_timeline_marks) {
    terminal *t = reviewed(PLAY(TWO_PEOPLE), "142596");
    terminal_type(t, "e");
    await_text(t, "z x mistakes");
    ck_assert_uint_eq(
        count_of(line_of(terminal_text(t), (size_t)terminal_row_of(t, "End") + 1), "!"), 2);
    terminal_type(t, "z");
    await_text(t, "Move 5, c3: a blunder");
    terminal_type(t, "z");
    await_text(t, "Move 2, a2: a blunder");
    terminal_type(t, "z");
    await_text(t, "no earlier mistake");
    terminal_type(t, ARROW_RIGHT);
    await_text(t, "Move 3, b1: sound");
    terminal_type(t, "x");
    await_text(t, "Move 5, c3");
    terminal_type(t, "b");
    await_text(t, "Press e to review");
    terminal_quit(t);
}

TEST(each_game_of_a_replay_has_its_own_review) {
    assert_clean(RUN("1\n4\n2\n5\n3\nnew\n5\n1\n", TWO_PEOPLE, "--log", "games.jsonl"));
    terminal *t = PLAY("replay", "games.jsonl", "--speed", "max");
    await_text(t, "End");
    terminal_type(t, "e");
    await_text(t, "No mistakes.");
    terminal_type(t, "e");
    await_text(t, "z x mistakes");
    terminal_type(t, "\033[H");
    await_no_text(t, "z x mistakes");
    terminal_type(t, "e");
    await_text(t, "! 1 blunder");
    terminal_quit(t);
}

TEST(a_review_says_which_moves_it_has_not_seen) {
    assert_clean(RUN("5\n9\n", TWO_PEOPLE));
    file_write("late.jsonl", RUN("1\n2\n", "tictactoe", "--resume").out);
    terminal *t = PLAY("replay", "late.jsonl", "--speed", "max");
    await_text(t, "End");
    terminal_type(t, "e");
    await_text(t, "The first 2 moves are not graded");
    press_until(t, "\t", "Move 4, b1: a blunder");
    terminal_quit(t);
}

TEST(a_lost_game_of_slides_is_one_key_from_its_review) {
    terminal *t = PLAY("--size", "3", "--board", NEARLY_LOST);
    await_text(t, "q quit");
    terminal_type(t, ARROW_LEFT);
    await_text(t, "Press e to review");
    terminal_type(t, "e");
    await_text(t, "Accuracy");
    await_text(t, "1 move, judged");
    terminal_quit(t);
}

TEST(online_a_review_is_the_page_alone) {
    process *server = SERVE(NULL);
    guest x = guest_arrive(server, "ada");
    guest_sit(&x, "new tictactoe vs=human");
    terminal *t = PLAY("join", process_address(server), x.table, "--name", "bob");
    await_text(t, "O: bob (you)");
    assert_lacks(terminal_text(t), "i hint");
    stream_say(x.io, "1");
    await_text(t, "O's turn");
    terminal_type(t, "4ry");
    await_text(t, "Press e to review");
    terminal_type(t, "e");
    await_text(t, "b2 was better");
    assert_lacks(terminal_text(t), "enter go");
    terminal_type(t, "\re");
    await_text(t, "O resigned");
    terminal_quit(t);
}

TEST(a_review_that_takes_long_shows_that_time_passes) {
    file_copy(PARLOR_TEST_PLUGINS "/ponder.so", DATA_FOLDER "/plugins/ponder.so");
    terminal *t = PLAY("tictactoe", "--vs", "human", "--player", "ponder");
    await_text(t, "X's turn");
    press_until(t, "14253", "Press e to review");
    press_until(t, "e", "Going through the moves... 0:0");
    await_no_text(t, "0:00");
    await_text(t, "Going through the moves... 0:");
    terminal_quit(t);
}

TEST(the_smallest_window_has_hints_and_reviews) {
    terminal *t = SMALL("--board", CORNERED);
    await_text(t, "q quit");
    terminal_type(t, "i");
    await_text(t, "→");
    await_text(t, "↓");
    terminal_quit(t);

    t = reviewed(SMALL(TWO_PEOPLE), ONE_BLUNDER);
    await_text(t, "50.0");
    terminal_type(t, "\r");
    await_text(t, "blunder: try b2");
    terminal_quit(t);
}

TEST(the_help_page_names_the_keys) {
    terminal *t = PLAY("--seed", "1");
    await_text(t, "q quit");
    terminal_type(t, "?");
    await_text(t, "compare the moves");
    await_text(t, "start or stop autoplay");
    terminal_quit(t);
}

TEST(a_long_review_line_is_wrapped) {
    const char *game = textf("%sreview\n", repeated("left\ndown\nright\nup\n", 100));
    const char *lines = RUN(game, "--seed", "2").out;
    assert_contains(lines, " (the turning point)\"");
    const char *end = strstr(lines, " (the turning point)\""), *start = end;
    while (start[-1] != '"')
        start--;
    const char *said = textf("%.*s (the turning point)", (int)(end - start), start);
    ck_assert_uint_gt(strlen(said), 80);
    terminal *t = PLAY("replay", only_log());
    await_text(t, "e review");
    terminal_type(t, "e");
    await_text(t, "tab graph");
    terminal_type(t, "\t");
    WAIT_UNTIL(strstr(unwrapped(t), said));
    terminal_type(t, "\r");
    await_no_text(t, "esc close");
    WAIT_UNTIL(strstr(unwrapped(t), said));
    terminal_quit(t);
}

TEST(a_review_leads_with_its_moments_and_steps_through_the_better_line) {
    terminal *t = reviewed(PLAY(TWO_PEOPLE), "159238");
    await_text(t, "Review: moment 1 of ");
    press_until(t, ARROW_UP, "O threatens to win on b3");
    press_until(t, ARROW_RIGHT, "X plays b3.");
    await_no_text(t, "played");
    press_until(t, ARROW_LEFT, "played");
    press_until(t, "\r", "Move 5, c1: a blunder");
    terminal_quit(t);
}
