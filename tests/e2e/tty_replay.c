/* Replaying and watching in the terminal. */
#include "support/terminal.h"
#include "support/test.h"

/* Three merges in a row: the score is 0, 16, 48 and 112. */
#define CHAIN "8,8,16,32/0,0,0,0/0,0,0,0/0,0,0,0"

static void record(void) {
    assert_clean(RUN("left\nleft\nleft\n", "--name", "ada", "--seed", "1", "--board", CHAIN,
                     "--log", "game.jsonl"));
}

static terminal *replay_to_end(int columns, int rows) {
    record();
    terminal *t = terminal_start("xterm-256color", columns, rows,
                                 ARGV(PARLOR_PROGRAM, "replay", "game.jsonl"));
    await_text(t, "End");
    await_text(t, "Score 112");
    return t;
}

static void press(terminal *t, const char *keys, const char *then_shown) {
    terminal_type(t, keys);
    await_text(t, then_shown);
}

TEST(arrows_step_both_ways_and_home_and_end_jump) {
    terminal *t = replay_to_end(80, 24);
    press(t, ARROW_LEFT, "Score 48");
    await_text(t, "Paused");
    await_text(t, "3/4");
    press(t, ARROW_LEFT, "Score 16");
    press(t, ARROW_RIGHT, "Score 48");
    press(t, "\033[H", "Score 0");
    await_text(t, "Paused");
    press(t, "\033[F", "Score 112");
    terminal_quit(t);
}

TEST(a_replay_rewinds_in_the_smallest_window) {
    terminal *t = replay_to_end(20, 8);
    press(t, ARROW_LEFT, "Score 48");
    await_text(t, "Paused");
}

TEST(space_pauses_and_plays_on) {
    record();
    const char *log = file_read("game.jsonl"), *last = line_of(log, 4);
    file_write("slow.jsonl", replaced(log, last, replaced(last, "\"time\":", "\"time\":1")));
    terminal *t = PLAY("replay", "slow.jsonl");
    await_text(t, "End");
    press(t, "\033[H", "Paused");
    /* Play, then pause: they arrive together, well within the long wait for the last move. */
    press(t, "  +", "Paused 2x");
    press(t, " ", "End");
}

TEST(plus_and_minus_change_speed) {
    terminal *t = replay_to_end(80, 24);
    await_text(t, " 1x ");
    press(t, "+", " 2x ");
    press(t, "--", " 0.5x ");
    press(t, "---", " 0.25x ");
    press(t, "++++++++++", " max ");
    press(t, "-", " 32x ");
}

TEST(a_replay_offers_only_its_own_keys) {
    terminal *t = replay_to_end(80, 24);
    await_text(t, "space pause");
    assert_lacks(terminal_text(t), "n new");
    press(t, "nu" ARROW_LEFT, "Score 48");
    assert_lacks(terminal_text(t), "y/n");
}

TEST(keys_work_when_the_log_comes_on_standard_input) {
    record();
    terminal *t =
        terminal_start("xterm-256color", 80, 24,
                       ARGV("sh", "-c", "exec \"$0\" replay - < game.jsonl", PARLOR_PROGRAM));
    await_text(t, "Score 112");
    press(t, ARROW_LEFT, "Score 48");
    terminal_quit(t);
    ck_assert(terminal_is_restored(t));
}

TEST(a_watcher_sees_moves_steps_back_and_returns_to_live) {
    process *player = START("--name", "ada", "--seed", "1", "--board", CHAIN, "--listen", "0");
    terminal *t = PLAY("watch", process_address(player), "--name", "bob");
    await_text(t, "Hello, bob! Watching ada.");
    stream_say(player->io, "left");
    await_text(t, "Score 16");
    await_text(t, "Live");
    press(t, ARROW_LEFT, "Score 0");
    stream_say(player->io, "left");
    await_text(t, "1/3");
    press(t, "\033[F", "Score 48");
    await_text(t, "Live");
    terminal_quit(t);
}

TEST(brackets_jump_between_marks_and_pages_between_games) {
    record();
    assert_clean(RUN("left\nup\n", "--name", "bob", "--seed", "1", "--log", "game.jsonl"));
    terminal *t = PLAY("replay", "game.jsonl", "--speed", "max");
    await_text(t, "End");
    press(t, "\033[H", "A game by ada");
    press(t, "]", "Score 112");
    press(t, "[", "Score 0");
    press(t, "\033[6~", "A game by bob");
    await_text(t, "Paused");
    press(t, "\033[5~", "A game by ada");
}

TEST(p_plays_on_from_the_position_shown) {
    terminal *t = replay_to_end(80, 24);
    press(t, ARROW_LEFT, "Score 48");
    press(t, "p", "n new");
    press(t, ARROW_LEFT, "Score 112");
    await_text(t, "Practice");
}
