/* Which game `parlor` opens, and picking up any other that is unfinished. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"
#include "support/ledger.h"

#include <stdlib.h>

#define X_WINS "1\n4\n2\n5\n3\n"

/* What a person's start opens: that frontend resumes by itself, and the socket tells the game. */
#define OPENED(...) opened(START("--frontend", "plain", "--listen", "0", __VA_ARGS__))

static json_t *opened(process *player) {
    json_t *state = stream_expect(stream_connect(process_address(player), 0), "state");
    ck_assert_int_eq(process_finish(player).status, 0);
    return state;
}

static void assert_continues(const json_t *state, const char *played) {
    assert_field(state, "id", field(event_at(played, 0), "id"));
    for (const char *const *key = ARGV("board", "seq", "practice"); *key; key++)
        assert_field(state, *key, field(event_at(story_of(played), -1), *key));
}

static const char *const sizes[] = {"4", "5"};

TEST_EACH(an_unfinished_game_goes_on_after_a_daily_one_is_lost, sizes) {
    const char *played = RUN(circling(55), "--size", sizes[_i]).out;
    assert_contains(RUN(circling(4000), "--daily").out, "\"over\"");
    assert_continues(OPENED(NULL), played);
}

TEST(the_game_and_options_last_played_come_back) {
    const char *older = RUN(circling(8), NULL).out;
    const char *round = RUN("5\n", "tictactoe", "--vs", "human").out;
    assert_continues(OPENED(NULL), round);
    assert_clean(RUN(X_WINS, "tictactoe", "--vs", "human"));
    assert_continues(OPENED(NULL), round);

    assert_clean(RUN("left\n", "--size", "3", "--board", NEARLY_LOST));
    json_t *fresh = OPENED(NULL);
    assert_field(fresh, "options.size", "3");
    assert_field(fresh, "ply", "0");
    assert_field(fresh, "practice", "");
    assert_continues(OPENED("--size", "4"), older);
    assert_continues(OPENED("tictactoe"), round);
}

TEST(settings_win_over_the_last_options_and_scripts_get_the_defaults) {
    assert_clean(RUN(X_WINS, "tictactoe", "--vs", "human"));
    assert_field(event_at(RUN("", "--no-log").out, 0), "game", "2048");
    file_write(CONFIG_FILE, "vs = hard\n");
    assert_field(OPENED(NULL), "options.vs", "hard");
    file_write(CONFIG_FILE, "game = 2048\n");
    assert_field(OPENED(NULL), "game", "2048");
}

TEST(a_log_dated_tomorrow_does_not_hide_the_game_last_played) {
    const char *played = RUN(circling(8), "--size", "8").out;
    const char *other = RUN(circling(4), "--no-log", "--no-scores").out;
    file_write(LOGS_FOLDER "/2999.jsonl", replaced(other, "\"time\":", "\"time\":1"));
    assert_clean(SHELL("touch -d tomorrow " LOGS_FOLDER "/2999.jsonl"));
    assert_continues(OPENED(NULL), played);
    assert_field(event_at(RUN("", "replay", "--last", "--speed", "max").out, 0), "options.size",
                 "8");
}

TEST(the_game_last_played_comes_first_though_the_clock_was_ahead_before) {
    setenv("PARLOR_PLUGIN_PATH", PARLOR_TEST_PLUGINS, 1);
    assert_clean(RUN(textf("redate 86400\n%s", circling(4)), "--frontend", "clockwork"));
    const char *played = RUN(circling(8), "--size", "6").out;
    assert_continues(OPENED(NULL), played);
}

TEST(any_unfinished_game_can_be_picked_up_in_full_and_the_one_in_play_waits) {
    const char *first = RUN(circling(8), "--seed", "1", "--size", "5", "--name", "ada").out;
    const char *id = field(event_at(first, 0), "id");
    process *player = START("--seed", "2");
    const char *second = field(stream_expect(player->io, "start"), "id");
    json_t *put_aside = make_moves(player, 3);
    assert_continues(stream_ask(player->io, textf("continue %s", id), "state"), first);
    json_t *last = make_moves(player, 30);
    assert_field(last, "practice", "");
    assert_field(stream_ask(player->io, textf("continue %s", id), "state"), "id", id);
    json_t *back = stream_ask(player->io, "continue", "state");
    assert_field(back, "id", second);
    assert_field(back, "board", field(put_aside, "board"));
    stream_ask(player->io, "undo", "undo");
    assert_clean(process_finish(player));

    ck_assert_str_eq(history_column("result"), "null null");
    ck_assert_int_eq(stored_best(), json_number_at(last, "score"));
    assert_holds(log_path(0));
    assert_holds(log_path(1));
    assert_field(event_at(RUN("", "continue", id).out, 0), "board", field(last, "board"));
}

TEST(a_game_in_the_middle_of_a_named_log_goes_on_in_a_log_of_its_own) {
    const char *played = RUN(circling(8), "--log", "all.jsonl").out;
    assert_clean(RUN(circling(4), "--log", "all.jsonl"));
    const char *before = fingerprint("all.jsonl"), *id = field(event_at(played, 0), "id");
    outcome run = RUN(circling(4), "continue", id);
    assert_clean(run);
    assert_continues(event_at(run.out, 0), played);
    ck_assert_str_eq(story_of(file_read(only_log())),
                     textf("%s%s", story_of(played), story_of(run.out)));
    ck_assert_str_eq(fingerprint("all.jsonl"), before);
    ck_assert_uint_eq(json_array_size(history_rows()), 2);
}

TEST(what_cannot_be_continued_is_refused_by_its_cause) {
    assert_refused(RUN("", "continue"), 2, "no unfinished game");
    assert_contains(RUN("continue\n", NULL).out, "no other unfinished game");
    assert_refused(RUN("", "continue", "nosuchgame0000"), 2, "no game has the id");
    const char *ended = field(event_at(RUN(X_WINS, "tictactoe", "--vs", "human").out, 0), "id");
    assert_refused(RUN("", "continue", ended), 2, "has ended");
    const char *unlogged = field(event_at(RUN(circling(4), "--no-log").out, 0), "id");
    assert_refused(RUN("", "continue", unlogged), 2, "no log");
    process *player = START(NULL);
    const char *busy = field(stream_expect(player->io, "start"), "id");
    make_moves(player, 1);
    WAIT_UNTIL(strstr(history_column("id"), busy));
    assert_refused(RUN("", "continue", busy), 1, "another Parlor");
    assert_contains(RUN(textf("continue %s\n", busy), "--log", "log").out, "not with --log");
}

static const char *const ways_without_scores[] = {"--no-scores", NULL};

TEST_EACH(a_game_is_found_without_the_score_file_or_while_it_is_locked, ways_without_scores) {
    assert_clean(RUN(circling(4), "--size", "5"));
    sqlite3 *lock = score_file_run("BEGIN IMMEDIATE");
    const char *played = RUN(circling(8), ways_without_scores[_i]).out;
    assert_continues(event_at(RUN("", "--resume", ways_without_scores[_i]).out, 0), played);
    sqlite3_close(lock);
}

TEST(a_long_game_comes_back_with_all_its_undos) {
    const char *played = RUN(circling(3000), "--seed", "1", "--size", "8").out;
    json_t *last = event_at(played, -1);
    process *player = START("--resume", "--player", "random");
    assert_continues(stream_expect(player->io, "state"), played);
    stream_say(player->io, repeated("undo\n", 1001));
    const char *undone = stream_until(player->io, "nothing-to-undo");
    ck_assert_uint_eq(count_of(undone, "\"event\":\"undo\""), 1000);
    ck_assert_int_eq(json_number_at(event_at(undone, -2), "ply"),
                     json_number_at(last, "ply") - 1000);
    assert_clean(process_finish(player));
    assert_holds(only_log());
}

TEST(a_long_game_that_was_resumed_is_reviewed_and_rewound_from_its_first_move) {
    const char *played = RUN(circling(20000), "--seed", "1", "--size", "5").out;
    const char *log = file_read(only_log()), *over = strstr(log, "{\"event\":\"over\"");
    ck_assert_ptr_nonnull(over);
    ck_assert_int_gt(over - log, 448 << 10); /* or it would be read whole */
    file_write_bytes(only_log(), log, (size_t)(over - log));
    assert_clean(SHELL("rm " SCORE_FILE));
    process *player = START("--resume", "--player", "random");
    next_named(player->io, "over");
    json_t *review = stream_ask(player->io, "review", "review");
    ck_assert_uint_eq(json_array_size(json_object_get(review, "moves")),
                      count_of(played, "\"move\":"));
    stream_ask(player->io, "rewind", "state");
    assert_field(stream_ask(player->io, "seek start", "state"), "board",
                 field(event_at(played, 0), "board"));
}
