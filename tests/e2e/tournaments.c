/* Arenas of three and more, and what a bot may take to start and to finish. */
#include "support/bots.h"
#include "support/club.h"
#include "support/games.h"

#define ARENA(...) RUN("", "arena", __VA_ARGS__)

static json_t *report_of(outcome run) {
    assert_clean(run);
    json_t *report = parse_json(run.out);
    json_object_del(report, "moves_per_second");
    return report;
}

static json_t *standing_of(const json_t *report, const char *name) {
    const json_t *standings = json_object_get(report, "standings");
    size_t place = 0;
    while (place < json_array_size(standings) &&
           !str_equal(json_text_at(json_array_get(standings, place), "name"), name))
        place++;
    ck_assert_msg(place < json_array_size(standings), "%s is not in the standings", name);
    return json_array_get(standings, place);
}

static json_t *class_report(const char *threads, const char *log) {
    return report_of(ARENA("2048", "--bot", FIRST_BOT, "--as", "Ada L", "--player", "random",
                           "--as", "Dice", "--bot", "exit 3", "--bot", LAST_BOT, "--games", "10",
                           "--seed", "5", "--json", "--threads", threads, "--log", log));
}

TEST(all_play_the_same_seeds_and_a_bad_bot_spoils_nothing) {
    json_t *report = class_report("1", "one.jsonl");
    ck_assert(json_equal(report, class_report("4", "four.jsonl")));
    ck_assert_str_eq(story_of(file_read("one.jsonl")), story_of(file_read("four.jsonl")));
    assert_contains(RUN("", "verify", "four.jsonl").out, "ok, 40 games");
    ck_assert_uint_eq(count_of(file_read("one.jsonl"), "\"seed\":\"5\""), 4);
    ck_assert_uint_eq(count_of(file_read("one.jsonl"), "\"players\":[\"Ada L\"]"), 10);
    ck_assert_uint_eq(count_of(file_read("one.jsonl"), "\"players\":[\"Dice\"]"), 10);

    json_t *alone =
        report_of(ARENA("2048", "--bot", LAST_BOT, "--games", "10", "--seed", "5", "--json"));
    assert_field(standing_of(report, "bot-2"), "mean_score", field(alone, "mean_score"));
    assert_field(standing_of(report, "bot-2"), "standard_error", field(alone, "standard_error"));
    assert_field(standing_of(report, "bot"), "place", "4");
    assert_field(standing_of(report, "bot"), "forfeits", "10");
    assert_contains(field(standing_of(report, "Dice"), "ahead_of"), "4");
    assert_contains(field(report, "crosstable"), "[0.0,0.0,0.0,null]]");
}

TEST(a_round_robin_swaps_sides_and_rates) {
    json_t *report =
        report_of(ARENA("tictactoe", "--player", "random,perfect,medium", "--bot", "true",
                        "--games", "20", "--seed", "1", "--json", "--log", "all.jsonl"));
    ck_assert_str_eq(each(report, "standings", "name"), "perfect medium random bot");
    ck_assert_str_eq(each(report, "standings", "games"), "60 60 60 60");
    assert_field(standing_of(report, "perfect"), "losses", "0");
    assert_field(standing_of(report, "bot"), "losses", "60");
    ck_assert_int_gt(json_number_at(standing_of(report, "perfect"), "rating"),
                     json_number_at(standing_of(report, "medium"), "rating"));
    ck_assert_uint_eq(count_of(file_read("all.jsonl"), "[\"random\",\"medium\"]"), 10);
    ck_assert_uint_eq(count_of(file_read("all.jsonl"), "[\"medium\",\"random\"]"), 10);
    assert_holds("all.jsonl");
}

TEST(equals_are_not_told_apart_and_few_games_prove_nothing) {
    json_t *report =
        report_of(ARENA("2048", "--player", "random,random,random", "--games", "30", "--json"));
    ck_assert_str_eq(each(report, "standings", "name"), "random random-2 random-3");
    ck_assert_str_eq(each(report, "standings", "place"), "1 1 1");
    ck_assert_str_eq(each(report, "gaps", "real"), "false false false");
    assert_contains(ARENA("tictactoe", "--bot", "true", "--games", "2").out, "cannot tell");
    assert_contains(ARENA("tictactoe", "--bot", "true", "--games", "8").out,
                    "real: medium is ahead");
}

TEST(entrants_come_from_a_file_as_editors_save_it) {
    file_write("class.txt",
               "\xEF\xBB\xBF# the class\r\n\r\n Zo\xC3\xAB = A=1 " FIRST_BOT "\r\nRandom\r\n");
    outcome run = ARENA("2048", "--entrants", "class.txt", "--player", "random", "--games", "2");
    assert_clean(run);
    assert_contains(run.out, "3 entrants: 6 games of 2048");
    assert_contains(run.out, " Zo\xC3\xAB      ");
    assert_lacks(run.out, "forfeited");
}

static const struct {
    const char *text, *cause;
} bad_files[] = {
    {"", "class.txt names no entrant"},
    {"a = true\npython3 b.py\n", "class.txt:2: expected NAME = COMMAND"},
    {"python3 b.py --depth=2\n", "class.txt:1: expected"},
    {"a =\n", "class.txt:1: expected"},
    {"a = true\na = false\n", "class.txt:2: two entrants are called a"},
    {"\033[2J = true\n", "class.txt:1: a name cannot hold"},
    {"\nrandm\n", "class.txt:2: no computer player 'randm'"},
};

TEST_EACH(a_bad_file_is_refused_with_its_line, bad_files) {
    file_write("class.txt", bad_files[_i].text);
    assert_refused(ARENA("2048", "--entrants", "class.txt"), 2, bad_files[_i].cause);
}

TEST(wrong_flags_are_explained) {
    assert_refused(ARENA("2048", "--as", "a", "--bot", "true"), 2, "--as names the --bot");
    assert_refused(ARENA("2048", "--bot", "true", "--as", "a", "--as", "b"), 2, "only once");
    assert_refused(ARENA("2048", "--startup", "soon"), 2, "--startup must be");
    assert_refused(ARENA("2048", "--csv", "--json"), 2, "contradict");
    assert_refused(ARENA("tictactoe", "--player", "easy,hard,random", "--side", "x"), 2,
                   "both sides");
}

static const struct {
    const char *name, *cell;
} cells[] = {
    {"Ada", "\"Ada\""},
    {"a,\"b\"", "\"a,\"\"b\"\"\""},
    {"=1+1", "\"'=1+1\""},
    {" @x", "\"' @x\""},
    {"007", "\"'007\""},
    {"True", "\"'True\""},
    {"March 1", "\"'March 1\""},
    {"\xEF\xBC\x9D"
     "1",
     "\"'\xEF\xBC\x9D"
     "1\""},
};

TEST_EACH(a_name_stays_text_in_a_spreadsheet, cells) {
    outcome run =
        ARENA("2048", "--player", "random", "--as", cells[_i].name, "--games", "3", "--csv");
    assert_contains(run.out, "place,name,games,mean_score,standard_error,");
    assert_contains(run.out, textf("\r\n1,%s,3,", cells[_i].cell));
}

TEST(an_interrupted_run_reports_and_logs_what_it_has) {
    process *run = START("arena", "2048", "--player", "random,random", "--bot", FIRST_BOT,
                         "--games", "100000", "--json", "--log", "some.jsonl");
    WAIT_UNTIL(file_exists("some.jsonl") && count_of(file_read("some.jsonl"), "\"over\"") >= 6);
    outcome end = process_kill(run, SIGINT);
    assert_refused(end, 1, "interrupted");
    json_t *report = parse_json(end.out);
    assert_field(report, "interrupted", "true");
    ck_assert_int_ge(json_number_at(standing_of(report, "bot"), "games"), 1);
    assert_field(standing_of(report, "bot"), "games",
                 field(standing_of(report, "random"), "games"));
    assert_contains(RUN("", "verify", "some.jsonl").out,
                    textf("ok, %s games", field(report, "played")));
}

TEST(a_bot_has_time_to_load_and_to_save) {
    const char *slow = "sleep 1.2; " FIRST_BOT "; echo saving; sleep 0.8; echo >>saved";
    assert_field(
        report_of(ARENA("tictactoe", "--bot", slow, "--timeout", "1", "--games", "1", "--json")),
        "forfeits", "[]");
    ck_assert_uint_eq(file_size("saved"), 1);
    assert_contains(
        ARENA("tictactoe", "--bot", slow, "--timeout", "0.1", "--startup", "0.1", "--games", "1")
            .out,
        "ran out of time (see --timeout and --startup");
}

TEST(a_bot_that_never_moves_is_not_waited_for_again_and_again) {
    json_t *report =
        report_of(ARENA("2048", "--bot", "echo >>started; cat >/dev/null", "--timeout", "0.2",
                        "--startup", "0", "--games", "500", "--threads", "1", "--json"));
    ck_assert_uint_eq(json_array_size(json_object_get(report, "forfeits")), 500);
    ck_assert_uint_eq(file_size("started"), 3);
}

TEST(a_kept_bot_is_one_process_with_the_same_results) {
    const char *counted = "echo >>started; tee -a seen | " FIRST_BOT "; echo >>saved";
    json_t *kept =
        report_of(ARENA("tictactoe", "--bot", counted, "--player", "easy,random", "--keep",
                        "--games", "6", "--seed", "1", "--threads", "4", "--json"));
    ck_assert_uint_eq(file_size("started"), 1);
    ck_assert_uint_eq(file_size("saved"), 1);
    ck_assert_uint_eq(count_of(file_read("seen"), "\"event\":\"seat\""), 12);
    ck_assert_uint_eq(count_of(file_read("seen"), "\"event\":\"over\""), 12);
    ck_assert(
        json_equal(kept, report_of(ARENA("tictactoe", "--bot", FIRST_BOT, "--player", "easy,random",
                                         "--games", "6", "--seed", "1", "--json"))));
}

static const struct {
    const char *bot, *forfeited;
} leavers[] = {
    {"[ -e once ] || { : >once; echo nonsense; }; " FIRST_BOT, "1"},
    {FIRST_BOT " -e '/\"over\"/q'", ""},
};

TEST_EACH(a_kept_bot_that_has_failed_or_left_is_started_again, leavers) {
    json_t *report =
        report_of(ARENA("tictactoe", "--bot", leavers[_i].bot, "--keep", "--games", "3", "--json"));
    ck_assert_str_eq(each(report, "forfeits", "game"), leavers[_i].forfeited);
}

TEST(a_bot_that_is_killed_while_saving_is_named) {
    assert_refused(ARENA("tictactoe", "--bot", FIRST_BOT "; sleep 600", "--as", "Sam", "--startup",
                         ".1", "--games", "1"),
                   0, "Sam was killed before it had finished");
}

TEST(a_terminal_shows_progress_and_whose_errors_they_are) {
    outcome run = SHELL("TERM=xterm script -qec \"$0 arena 2048 --games 2 --player random,random "
                        "--bot 'printf oops >&2' --as Bo\" /dev/null");
    assert_contains(run.out, "] 0 of 6 games");
    assert_contains(run.out, "\033[KBo: oops\r\n");
    assert_contains(run.out, "Bo forfeited 2 games, first");
}
