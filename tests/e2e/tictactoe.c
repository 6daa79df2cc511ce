/* The second game, through everything that the first one has. */
#include "support/games.h"
#include "support/terminal.h"

#include <stdlib.h>

#define TWO_PEOPLE "tictactoe", "--vs", "human", "--name", "ada"

TEST(a_win_names_the_line_and_ends_the_game) {
    outcome run = RUN("1\n4\n2\n5\n3\n6\n", TWO_PEOPLE);
    assert_events(run.out, "start move move move move move over error");
    json_t *over = event_at(run.out, -2);
    assert_field(over, "result", "won");
    assert_field(over, "winner", "0");
    assert_field(over, "line", "[\"a1\",\"b1\",\"c1\"]");
    assert_field(over, "board", "[[\"X\",\"X\",\"X\"],[\"O\",\"O\",\"\"],[\"\",\"\",\"\"]]");
    assert_field(over, "turn", "null");
    assert_field(event_at(run.out, -1), "code", "game-over");
    assert_holds(only_log());
}

TEST(a_tie_is_counted_and_x_starts_again) {
    outcome run = RUN("B2\na1\nc1\na3\na2\nc2\nb1\nb3\nc3\nnew\n", TWO_PEOPLE);
    assert_field(event_at(run.out, -2), "result", "draw");
    assert_field(event_at(run.out, -1), "tally", "{\"draws\":1,\"wins\":[0,0]}");
    assert_field(event_at(run.out, -1), "turn", "0");
}

TEST(only_empty_cells_can_be_taken) {
    outcome run = RUN("5\nb2\nd1\nleft\ncell 9\ncell 0\n", TWO_PEOPLE);
    ck_assert_str_eq(column(run.out, "code"),
                     "illegal-move unknown-command unknown-command illegal-move");
    ck_assert_str_eq(column(run.out, "move"), "b2 a1");
}

TEST(the_computer_answers_before_the_next_line_and_before_the_end) {
    outcome run = RUN("5\nstate\n", "tictactoe");
    assert_events(run.out, "start move move state");
    assert_field(event_at(run.out, 0), "options", "{\"side\":\"x\",\"vs\":\"medium\"}");
    assert_events(RUN("", "tictactoe", "--side", "o").out, "start move");
}

TEST(a_seed_fixes_the_computer_too) {
    const char *script = repeated("1\n2\n3\n4\n5\n6\n7\n8\n9\nnew\n", 5);
    ck_assert_str_eq(story_of(RUN(script, "tictactoe", "--vs", "easy", "--seed", "4").out),
                     story_of(RUN(script, "tictactoe", "--vs", "easy", "--seed", "4").out));
}

TEST(undo_takes_back_both_moves) {
    outcome run = RUN("5\nundo\nundo\n", "tictactoe");
    assert_events(run.out, "start move move undo undo error");
    assert_field(event_at(run.out, 4), "board", field(event_at(run.out, 0), "board"));
    assert_field(event_at(run.out, 4), "practice", "true");
    assert_holds(only_log());
    assert_field(event_at(RUN("undo\n", "tictactoe", "--side", "o").out, -1), "code",
                 "nothing-to-undo");
}

TEST(tallies_are_kept_for_each_level_and_not_for_practice) {
    const char *sweep = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
    RUN(textf("%snew\n%s", sweep, sweep), "tictactoe", "--vs", "perfect", "--name", "ada");
    RUN(sweep, "tictactoe", "--vs", "perfect", "--side", "o");
    RUN(textf("1\nundo\n%s", sweep), "tictactoe", "--vs", "hard");
    json_t *rows = parse_json(RUN("", "scores", "tictactoe", "--json").out);
    ck_assert_uint_eq(json_array_size(rows), 1);
    json_t *row = json_array_get(rows, 0);
    assert_field(row, "options", "{\"vs\":\"perfect\"}");
    assert_field(row, "wins", "0");
    ck_assert_int_eq(json_number_at(row, "draws") + json_number_at(row, "losses"), 3);
}

TEST(live_watched_and_replayed_agree) {
    process *player = START(TWO_PEOPLE, "--listen", "0", "--log", "game.jsonl");
    process *watcher = START("watch", process_address(player));
    stream_expect(watcher->io, "state");
    stream_say(player->io, "1\n4\nundo\n4\n2\n5\n3\nnew\n5");
    const char *live = story_of(process_finish(player).out);
    ck_assert_str_eq(story_of(RUN("", "replay", "game.jsonl", "--speed", "max").out), live);
    ck_assert_str_eq(story_of(process_wait(watcher).out), strchr(live, '\n') + 1);
}

TEST(a_false_line_or_winner_does_not_hold) {
    const char *log = RUN("1\n4\n2\n5\n3\n", TWO_PEOPLE).out;
    assert_refused(RUN(replaced(log, "\"b1\",\"c1\"]", "\"a2\",\"a3\"]"), "verify", "-"), 1,
                   ":7: the winning line");
    assert_refused(RUN(replaced(log, "\"winner\":0", "\"winner\":1"), "verify", "-"), 1,
                   ":7: the winner");
}

TEST(a_resumed_game_gets_the_reply_that_was_due) {
    const char *log = RUN("5\n", "tictactoe", "--no-log").out;
    file_write("game.jsonl", textf("%s%s", line_of(log, 1), line_of(log, 2)));
    outcome run = RUN("", "tictactoe", "--resume", "--log", "game.jsonl");
    assert_events(run.out, "state move");
    ck_assert_str_eq(story_of(file_read("game.jsonl")), story_of(log));
}

static const char *const interruptions[] = {"u", "ny"};

TEST_EACH(a_reply_after_an_undo_or_a_reset_is_dropped, interruptions) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    terminal *t = PLAY("tictactoe", "--vs", "ponder", "--log", "game.jsonl");
    await_text(t, "X's turn");
    terminal_type(t, "5");
    await_text(t, "O's turn");
    WAIT_UNTIL(file_exists("thinking"));
    terminal_type(t, interruptions[_i]);
    await_text(t, "X's turn");
    terminal_type(t, "1");
    await_text(t, "O's turn");
    terminal_quit(t); /* while it thinks again */
    ck_assert_str_eq(column(file_read("game.jsonl"), "move"), "b2 a1");
}

TEST(a_wrong_opponent_or_side_is_explained) {
    assert_refused(RUN("", "tictactoe", "--vs", "prefect"), 2, "did you mean perfect?");
    assert_refused(RUN("", "tictactoe", "--side", "z"), 2, "x or o");
    assert_refused(RUN("", "2048", "--vs", "hard"), 2, "not an option of 2048");
    assert_refused(RUN("", "tictactoe", "--size", "5"), 2, "not an option of tictactoe");
}

TEST(the_core_and_the_frontends_know_no_such_game) {
    outcome found = process_run("", ARGV("grep", "-rliE", "tic.?tac.?toe", PARLOR_SOURCE "/core",
                                         PARLOR_SOURCE "/frontends"));
    ck_assert_msg(found.status == 1, "%s%s", found.out, found.err);
}
