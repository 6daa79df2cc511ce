/* parlor stats, and the `progress` command. */
#include "support/club.h"
#include "support/games.h"
#include "support/ledger.h"
#include "support/terminal.h"

#include <inttypes.h>

#define PROGRESS_FILE DATA_FOLDER "/progress.db"

enum { WEEK_MS = 7 * 86400000 };

/* Returns its `over`. */
static json_t *play(const char *name, int seed) {
    outcome run = RUN(circling(600), "--size", "3", "--name", name, "--seed", textf("%d", seed));
    const json_t *events = events_of(run.out);
    for (size_t i = 0; i < json_array_size(events); i++)
        if (str_equal(json_text_at(json_array_get(events, i), "event"), "over"))
            return json_array_get(events, i);
    ck_abort_msg("the game has not ended");
}

#define STATS(...) parse_json(RUN("", "stats", "--json", __VA_ARGS__).out)

static double accuracy_in_review(const json_t *over) {
    const json_t *games =
        json_object_get(parse_json(RUN("", "review", field(over, "id"), "--json").out), "games");
    return json_real_at(json_array_get(games, 0), "accuracy");
}

TEST(the_figures_are_those_of_the_games_that_count) {
    json_t *games[] = {play("ada", 1), play("ada", 2), play("ada", 3)};
    play("bob", 4);
    RUN(textf("left\nup\nundo\n%s", circling(600)), "--size", "3", "--name", "ada", "--seed", "5");
    RUN(circling(600), "--size", "3", "--name", "ada", "--seed", "6", "--no-scores");
    RUN(circling(8), "--size", "3", "--name", "ada", "--seed", "7");
    RUN("", "arena", "2048", "--size", "3", "--games", "2", "--player", "random");
    double total = 0, accuracy = 0;
    int64_t best = 0;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        total += json_real_at(games[i], "score");
        best = MAX(best, json_number_at(games[i], "score"));
        accuracy += accuracy_in_review(games[i]);
    }
    json_t *rows = STATS(NULL), *ada = json_array_get(rows, 0);
    ck_assert_uint_eq(json_array_size(rows), 2);
    assert_field(ada, "name", "ada");
    assert_field(ada, "options.size", "3");
    assert_field(ada, "games", "3");
    ck_assert_double_eq_tol(json_real_at(ada, "mean_score"), total / 3, 0.001);
    ck_assert_int_eq(json_number_at(ada, "best"), best);
    ck_assert_double_eq_tol(json_real_at(ada, "accuracy"), accuracy / 3, 0.06);
    assert_field(ada, "reach.4", "1.0");
    assert_field(ada, "reach.2048", "0.0");
    assert_field(ada, "unreviewed", "0");
    ck_assert_str_eq(json_object_iter_key(json_object_iter(json_object_get(ada, "mistakes"))),
                     field(ada, "mistake"));
    ck_assert_int_eq(json_number_at(json_array_get(json_object_get(ada, "records"), 0), "value"),
                     best);
    assert_field(json_array_get(STATS("--name", "bob"), 0), "games", "1");
    ck_assert_uint_eq(json_array_size(STATS("tictactoe")), 0);
}

TEST(both_sides_of_a_game_for_two_are_one_row) {
    RUN("a1\na2\nb1\nb2\nc1\n", "tictactoe", "--vs", "human", "--name", "ada");
    RUN("a1\na2\nb1\nb2\nc1\n", "tictactoe", "--vs", "human", "--name", "ada");
    RUN("a1\na2\nb1\nb2\nc1\n", "tictactoe", "--vs", "human", "--name", "ada", "--side", "o");
    RUN("a1\nnew\n", "tictactoe", "--vs", "human", "--name", "ada");
    json_t *rows = STATS(NULL), *row = json_array_get(rows, 0);
    ck_assert_uint_eq(json_array_size(rows), 1);
    assert_field(row, "options", "{\"vs\":\"human\"}");
    ck_assert_str_eq(
        textf("%s %s %s", field(row, "wins"), field(row, "draws"), field(row, "losses")), "2 0 1");
    ck_assert_str_eq(each(row, "records", "value"), "2");
    assert_contains(RUN("", "stats").out, "3 games, 2 won, 0 drawn, 1 lost");
}

/* Puts the newest log at that time. */
static void redate(int64_t time) {
    assert_clean(SHELL(textf("cd " LOGS_FOLDER "; f=$(ls | grep -v ^old | tail -1); sed -E "
                             "'s/\"time\":[0-9]+/\"time\":%" PRId64 "/' $f >old%" PRId64
                             ".jsonl; rm $f ../scores.db*",
                             time, time)));
}

TEST(weeks_begin_on_monday_and_are_drawn_with_their_gaps) {
    const int64_t monday = INT64_C(1767571200000); /* 2026-01-05 */
    const int64_t times[] = {monday - 1, monday, monday + WEEK_MS - 1,
                             monday + INT64_C(2) * WEEK_MS};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        play("ada", (int)i + 1);
        redate(times[i]);
    }
    json_t *row = json_array_get(STATS(NULL), 0);
    ck_assert_str_eq(each(row, "weeks", "week"), "2025-12-29 2026-01-05 2026-01-19");
    ck_assert_str_eq(each(row, "weeks", "games"), "1 2 1");
    const char *text = SHELL("LC_ALL=C \"$0\" stats").out;
    assert_contains(text, "Mean score by week:");
    assert_contains(text, "0 |##### #####       #####\n         2025-12-29   2026-01-19\n");
}

TEST(a_game_is_reviewed_once) {
    play("ada", 1);
    const char *first = RUN("", "stats", "--json").out;
    assert_clean(SHELL("sed -i 's/\"left\"/\"leak\"/' " LOGS_FOLDER "/*.jsonl"));
    ck_assert_str_eq(RUN("", "stats", "--json").out, first);
}

TEST(a_game_without_its_log_counts_but_has_no_accuracy) {
    play("ada", 1);
    assert_clean(SHELL("rm " LOGS_FOLDER "/*"));
    json_t *row = json_array_get(STATS(NULL), 0);
    assert_field(row, "games", "1");
    assert_field(row, "accuracy", "null");
    assert_field(row, "unreviewed", "0");
}

TEST(an_open_terminal_reviews_by_itself_and_shows_the_page) {
    play("ada", 1);
    play("ada", 2);
    ck_assert(!file_exists(PROGRESS_FILE));
    terminal *t = PLAY("--name", "ada");
    WAIT_UNTIL(file_exists(PROGRESS_FILE));
    terminal_type(t, "m");
    terminal_click(t, "Progress");
    await_text(t, "Progress of ada: 2048");
    await_text(t, ", accuracy ");
    await_text(t, "Scores of the latest games:");
    press_until(t, "\033[F", "Best score");
    terminal_quit(t);
}

TEST(asking_sets_the_reviews_going) {
    play("ada", 1);
    process *p = START("--name", "ada");
    json_t *row;
    WAIT_UNTIL(!json_number_at(
        row =
            json_array_get(json_object_get(club_ask(p->io, "progress", "progress"), "progress"), 0),
        "unreviewed"));
    ck_assert_double_gt(json_real_at(row, "accuracy"), 0);
    assert_field(club_ask(p->io, "progress 2048 name=Someone Else", "progress"), "progress", "[]");
    ck_assert_str_eq(club_refusal(p->io, "progress chess"), "bad-option");
    assert_clean(process_finish(p));
    assert_contains(RUN("progress\n", "--no-scores").out, "because of --no-scores");
}

TEST(a_damaged_file_is_set_aside_and_a_newer_one_left_alone) {
    play("ada", 1);
    file_write(PROGRESS_FILE, repeated("not a database ", 100));
    assert_field(json_array_get(STATS(NULL), 0), "unreviewed", "0");
    assert_contains(file_read(PROGRESS_FILE ".damaged"), "not a database");
    assert_clean(SHELL("printf '\\011' | dd of=" PROGRESS_FILE
                       " bs=1 seek=63 conv=notrunc status=none; cp " PROGRESS_FILE " newer"));
    assert_refused(RUN("", "stats"), 1, "from a newer version of Parlor");
    assert_clean(SHELL("cmp newer " PROGRESS_FILE));
}

TEST(nothing_is_made_for_someone_who_has_not_played) {
    assert_contains(RUN("", "stats").out, "No finished games yet");
    ck_assert(!file_exists(PROGRESS_FILE));
    assert_refused(RUN("", "stats", "chess"), 2, "chess");
}

static json_t *row_at(stream *s, const char *command) {
    return json_array_get(json_object_get(club_ask(s, command, "progress"), "progress"), 0);
}

TEST(on_a_host_it_belongs_to_an_account) {
    process *server = SERVE(NULL);
    guest namesake = guest_arrive(server, "ada");
    guest_sit(&namesake, "new 2048");
    club_slide(namesake.io, 3);
    club_ask(namesake.io, "resign", "over");
    ck_assert_str_eq(club_refusal(namesake.io, "progress"), "not-allowed");
    ck_assert_str_eq(club_refusal(namesake.io, "drill"), "not-allowed");
    account ada = club_register(server, "ada"), bob = club_register(server, "bob");
    const char *id = club_win(&ada, &bob);
    json_t *row;
    WAIT_UNTIL(
        json_is_real(json_object_get(row = row_at(namesake.io, "progress name=bob"), "accuracy")));
    assert_field(row, "losses", "1");
    ck_assert_str_eq(each(club_ask(ada.io, "progress", "progress"), "progress", "game"),
                     "tictactoe");
    assert_clean(RUN("", "admin", "void", id));
    ck_assert_ptr_null(row_at(ada.io, "progress"));
}

TEST(a_daily_game_is_not_reviewed_before_its_day_is_over) {
    process *server = SERVE_WITH_CLOCK(NULL);
    account ada = club_register(server, "ada");
    club_sit(&ada, "new 2048 daily=on");
    club_slide(ada.io, 30);
    club_ask(ada.io, "resign", "over");
    assert_field(club_ask(ada.io, "drill", "drill"), "id", "");
    assert_field(row_at(ada.io, "progress"), "accuracy", "null");
    let_time_pass(server, 2 * 86400);
    club_return(server, &ada);
    WAIT_UNTIL(json_is_real(json_object_get(row_at(ada.io, "progress"), "accuracy")));
}

TEST(a_hosts_games_are_reviewed_after_its_ledger_has_gone_back_to_earlier_marks) {
    process *server = SERVE(NULL);
    account ada = club_register(server, "ada"), bob = club_register(server, "bob");
    for (int i = 0; i < 2; i++) {
        club_win(&ada, &bob);
        WAIT_UNTIL(str_equal(field(row_at(ada.io, "progress"), "unreviewed"), "0"));
        sqlite3_close(data_file_run("progress.db", "UPDATE marks SET mark = mark * 2"));
    }
}
