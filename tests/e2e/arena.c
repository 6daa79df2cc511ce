/* The arena, with players and with bots. */
#include "support/games.h"

#define ARENA(...) RUN("", "arena", __VA_ARGS__)
#define EXAMPLE PARLOR_SOURCE "/docs/examples/bot.py"

static json_t *report_of(outcome run) {
    ck_assert_msg(run.status == 0, "%s", run.err);
    json_t *report = parse_json(run.out);
    json_object_del(report, "moves_per_second");
    json_object_del(report, "moves_per_core_second");
    return report;
}

static double real_of(const json_t *report, const char *path) {
    return parse_decimal(field(report, path));
}

TEST(results_and_logs_do_not_depend_on_the_threads) {
    json_t *one = report_of(ARENA("2048", "--player", "random", "--games", "40", "--seed", "1",
                                  "--json", "--threads", "1", "--log", "one.jsonl"));
    json_t *four = report_of(ARENA("2048", "--player", "random", "--games", "40", "--seed", "1",
                                   "--json", "--threads", "4", "--log", "four.jsonl"));
    ck_assert(json_equal(one, four));
    ck_assert(str_equal(story_of(file_read("one.jsonl")), story_of(file_read("four.jsonl"))));
    assert_contains(RUN("", "verify", "four.jsonl").out, "ok, 40 games");
}

TEST(the_figures_are_those_of_the_logged_games) {
    json_t *report = report_of(ARENA("2048", "--player", "random", "--games", "30", "--seed", "2",
                                     "--json", "--log", "all.jsonl"));
    json_t *events = events_of(file_read("all.jsonl"));
    double sum = 0, squares = 0, reached = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        if (!str_equal(json_text_at(event, "event"), "over"))
            continue;
        double score = (double)json_number_at(event, "score");
        sum += score;
        squares += score * score;
        reached += strstr(board_of(event), "128") || strstr(board_of(event), "256");
    }
    double error = real_of(report, "standard_error");
    ck_assert_double_eq_tol(real_of(report, "mean_score"), sum / 30, 0.001);
    ck_assert_double_eq_tol(error * error, (squares - sum * sum / 30) / 29 / 30, 0.01);
    ck_assert_double_eq_tol(real_of(report, "reach.128"), reached / 30, 0.001);
    assert_field(report, "reach.2048", "0.0");
    ck_assert_str_eq(board_of(json_array_get(events, 0)),
                     board_of(event_at(RUN("", "--seed", "2").out, 0)));
}

TEST(quick_wins_and_copes_with_other_sizes) {
    assert_field(
        report_of(ARENA("2048", "--games", "2", "--seed", "1", "--max-moves", "1100", "--json")),
        "reach.2048", "1.0");
    json_t *small = report_of(ARENA("2048", "--size", "3", "--player", "quick,random", "--games",
                                    "10", "--seed", "1", "--json"));
    ck_assert_double_gt(real_of(small, "mean_score"), 4 * real_of(small, "versus.mean_score"));
    assert_field(report_of(ARENA("2048", "--size", "5", "--games", "1", "--max-moves", "1500",
                                 "--seed", "1", "--json")),
                 "cut_short", "1");
}

TEST(players_meet_head_to_head_on_both_sides) {
    json_t *report =
        report_of(ARENA("tictactoe", "--player", "perfect", "--player", "easy", "--games", "20",
                        "--seed", "1", "--json", "--log", "duel.jsonl"));
    assert_field(report, "losses", "0");
    ck_assert_int_gt(json_number_at(report, "wins"), 10);
    ck_assert_uint_eq(count_of(file_read("duel.jsonl"), "[\"easy\",\"perfect\"]"), 10);
    assert_holds("duel.jsonl");
}

TEST(the_documented_bot_beats_random_and_never_sees_the_seed) {
    assert_contains(file_read(PARLOR_SOURCE "/docs/bots.md"), file_read(EXAMPLE));
    json_t *report = report_of(ARENA("2048", "--bot", "tee -a seen | python3 " EXAMPLE, "--player",
                                     "random", "--games", "8", "--seed", "1", "--threads", "1",
                                     "--json", "--timeout", "60"));
    assert_field(report, "forfeits", "[]");
    ck_assert_double_gt(real_of(report, "difference.mean"),
                        real_of(report, "difference.standard_error"));
    ck_assert_uint_eq(count_of(file_read("seen"), "\"over\""), 8);
    assert_lacks(file_read("seen"), "seed");
}

static const struct {
    const char *bot;
    const char *reason;
} offenders[] = {
    {"exit 3", "crashed with status 3"},
    {"kill -SEGV $$", "crashed with signal 11"},
    {"no-such-program 2>/dev/null", "status 127"},
    {"yes left", "illegal move 'left'"},
    {"printf '\\033[2J\\n'", "illegal move '?[2J'"},
    {"cat /dev/zero", "illegal move"},
};

TEST_EACH(a_misbehaving_bot_forfeits_with_the_reason, offenders) {
    json_t *report = report_of(
        ARENA("2048", "--bot", offenders[_i].bot, "--games", "2", "--json", "--log", "out.jsonl"));
    ck_assert_uint_eq(json_array_size(json_object_get(report, "forfeits")), 2);
    assert_contains(field(report, "forfeits"), offenders[_i].reason);
    assert_field(report, "mean_score", "0.0");
    assert_holds("out.jsonl");
}

TEST(a_bot_that_runs_out_of_time_is_ended_with_its_children) {
    outcome run = ARENA("tictactoe", "--bot", "sleep 600 & wait", "--games", "2", "--timeout",
                        "0.1", "--startup", "0", "--log", "out.jsonl");
    assert_contains(run.out, "0 won, 0 drawn, 2 lost"); /* and `sleep` no longer holds our pipes */
    assert_contains(run.out, "ran out of time");
    assert_holds("out.jsonl");
}

TEST(wrong_usage_is_explained) {
    assert_refused(ARENA("2048", "--player", "perfect"), 2,
                   "no computer player 'perfect' plays 2048");
    assert_refused(ARENA("2048", "--games", "0"), 2, "--games must be");
    assert_refused(ARENA("chess"), 2, "unknown game");
}
