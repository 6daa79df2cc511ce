/* What the history tells of games and of logs, and what --no-scores keeps out of the scores. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"
#include "support/ledger.h"

#define TWO_AT_A_KEYBOARD "tictactoe", "--vs", "human", "--name", "ada"

TEST(history_tells_games_apart_by_their_options_and_origin) {
    assert_clean(RUN(circling(4), "--name", "ada"));
    assert_clean(RUN(circling(4), "--size", "5"));
    assert_clean(RUN(circling(4), "--daily"));
    ck_assert_str_eq(history_column("continuable"), "true true true");
    assert_field(json_array_get(history_rows(), 0), "daily", "true");
    assert_field(json_array_get(history_rows(), 1), "daily", "");
    RUN("", "arena", "2048", "--player", "random", "--games", "1", "--log", LOGS_FOLDER "/a.jsonl");
    assert_field(json_array_get(history_rows(), 0), "continuable", "");
    const char *text = RUN("", "history").out;
    for (const char *const *end = ARGV(" ada\n", " ada, size=5\n", " ada, daily\n", ", watched\n");
         *end; end++)
        ck_assert_uint_eq(count_of(text, *end), 1);
}

TEST(usual_rows_of_the_history_fit_80_columns) {
    assert_clean(RUN(textf("%sundo\n", circling(40)), "--name", "jonathan"));
    assert_clean(RUN("5\n", "tictactoe", "--name", "jonathan"));
    const char *text = RUN("", "history").out;
    assert_contains(text, "jonathan against medium\n");
    assert_contains(text, "jonathan, practice\n");
    for (; *text; text += strcspn(text, "\n") + 1)
        ck_assert_uint_le(strcspn(text, "\n"), 80);
}

TEST(a_loss_that_is_undone_is_practice_and_keeps_its_score) {
    const char *first = RUN(textf("%sundo\n", circling(600)), "--size", "3", "--seed", "1").out;
    assert_contains(first, "\"lost\"");
    RUN(circling(600), "--resume");
    ck_assert_str_eq(history_column("result"), "lost");
    ck_assert_str_eq(history_column("practice"), "true");
    ck_assert_int_eq(stored_best(), highest_score(first));
}

TEST(history_names_each_log_that_does_not_hold_once) {
    const char *log = RUN(circling(8), "--no-log", "--no-scores").out;
    file_write(LOGS_FOLDER "/junk.jsonl", "junk\n");
    file_write(LOGS_FOLDER "/forged.jsonl", textf("%s{\"event\":\"move\"}\n", story_of(log)));
    assert_clean(RUN("", "scores"));
    outcome run = RUN("", "history");
    ck_assert_int_eq(run.status, 0);
    ck_assert_uint_eq(count_of(run.err, "junk.jsonl: not a Parlor log"), 1);
    ck_assert_uint_eq(count_of(run.err, "forged.jsonl:"), 1);
}

TEST(verify_takes_ids_among_files) {
    record_sample();
    const char *ids = history_column("id"), *second = textf("%.14s", ids), *first = ids + 15;
    outcome run = RUN("", "verify", first, "game.jsonl", second);
    assert_clean(run);
    assert_contains(run.out, textf("%s: ok, 1 game", first));
    assert_contains(run.out, textf("%s: ok, 1 game", second));
    assert_contains(run.out, "game.jsonl: ok, 2 games");
    assert_refused(RUN("", "verify", "0123456789abcd"), 1, "no game has that id");
}

static const char *const ways_back[] = {"continue", "--resume"};

TEST_EACH(what_is_played_under_no_scores_never_counts, ways_back) {
    int64_t fair = highest_score(RUN(circling(20), "--seed", "1", "--name", "ada").out);
    assert_refused(RUN("state\n", ways_back[_i], "--no-scores"), 0, "becomes practice");
    ck_assert_str_eq(history_column("practice"), "false");
    ck_assert_int_gt(highest_score(RUN(circling(40), ways_back[_i], "--no-scores").out), fair);
    assert_holds(only_log());
    assert_clean(RUN("1\n4\n2\n5\n", TWO_AT_A_KEYBOARD));
    assert_contains(RUN("3\n", ways_back[_i], "--no-scores").out, "\"over\"");
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(stored_best(), fair);
        ck_assert_str_eq(tally_of("ada"), "0-0-0");
        assert_clean(SHELL("rm " SCORE_FILE));
    }
}

TEST(a_resignation_on_a_host_without_scores_never_counts) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4");
    process_kill(server, SIGTERM);
    server = SERVE("--no-scores");
    guest back = guest_arrive(server, "ada");
    stream_say(back.io, textf("rejoin %s\nresign", x.token));
    next_named(back.io, "over");
    process_kill(server, SIGTERM);
    ck_assert_str_eq(tally_of("bob"), "0-0-0");
    assert_clean(RUN(hosted_logs(), "verify", "-"));
}

TEST(the_last_game_is_one_that_has_a_move) {
    RUN("left\ndown\n", "--seed", "1");
    RUN("", "tictactoe");
    assert_field(event_at(RUN("", "replay", "--last", "--speed", "max").out, 0), "game", "2048");
}
