/* Best scores. */
#include "support/games.h"

#include <sqlite3.h>

#define DATABASE DATA_FOLDER "/scores.db"

static json_t *all_scores(void) {
    outcome run = RUN("", "scores", "--json");
    assert_clean(run);
    return parse_json(run.out);
}

static int64_t best_with(const char *name, const char *rules, const char *size) {
    json_t *rows = all_scores();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (str_equal(field(row, "game"), "2048") && str_equal(field(row, "name"), name) &&
            str_equal(field(row, "options.rules"), rules) &&
            str_equal(field(row, "options.size"), size))
            return json_number_at(row, "best");
    }
    return 0;
}

static int64_t best_of(const char *name) {
    return best_with(name, "classic", "4");
}

static int64_t final_score(outcome run) {
    int64_t score = json_number_at(event_at(story_of(run.out), -1), "score");
    ck_assert_int_gt(score, 0);
    return score;
}

static int64_t play_as(const char *name, size_t moves) {
    outcome run = RUN(circling(moves), "--seed", "1", "--name", name);
    assert_clean(run);
    return final_score(run);
}

static process *start_scoring(int64_t *score) {
    process *player = START("--seed", "1", "--name", "ada");
    stream_expect(player->io, "start");
    *score = json_number_at(make_moves(player, 20), "score");
    ck_assert_int_gt(*score, 0);
    return player;
}

TEST(at_first_there_are_no_scores) {
    ck_assert_uint_eq(json_array_size(all_scores()), 0);
    assert_clean(RUN("", "scores"));
}

static const char *const endings[] = {"", "quit", "new", "new 2048 size=5", "undo"};

TEST_EACH(the_best_survives_whatever_comes_next, endings) {
    int64_t score;
    process *player = start_scoring(&score);
    stream_say(player->io, endings[_i]);
    assert_clean(process_finish(player));
    ck_assert_int_eq(best_of("ada"), score);
}

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

TEST_EACH(the_best_survives_a_signal, signals) {
    int64_t score;
    assert_clean(process_kill(start_scoring(&score), signals[_i]));
    ck_assert_int_eq(best_of("ada"), score);
}

TEST(the_best_is_stored_as_the_game_goes_and_survives_a_kill) {
    int64_t score;
    process *player = start_scoring(&score);
    WAIT_UNTIL(best_of("ada") == score);
    process_kill(player, SIGKILL);
    ck_assert_int_eq(best_of("ada"), score);
}

TEST(the_best_only_rises) {
    int64_t middling = play_as("ada", 30);
    ck_assert_int_lt(play_as("ada", 10), middling);
    ck_assert_int_eq(best_of("ada"), middling);
    int64_t high = play_as("ada", 60);
    ck_assert_int_eq(best_of("ada"), high);
}

TEST(each_name_and_set_of_options_has_its_own_best) {
    const char *quoted = "Zoë'); --%s";
    int64_t hers = play_as(quoted, 50), classic = play_as("ada", 20);
    int64_t large = final_score(RUN(circling(30), "--seed", "1", "--size", "5"));
    int64_t twos = final_score(RUN(circling(40), "--seed", "1", "--rules", "twos"));
    ck_assert_uint_eq(json_array_size(all_scores()), 4);
    ck_assert_int_eq(best_of(quoted), hers);
    ck_assert_int_eq(best_of("ada"), classic);
    ck_assert_int_eq(best_with("ada", "classic", "5"), large);
    ck_assert_int_eq(best_with("ada", "twos", "4"), twos);

    outcome table = RUN("", "scores", "2048");
    assert_clean(table);
    assert_contains(table.out, quoted);
    assert_contains(table.out, textf("%d", (int)hers));
    assert_lacks(table.out, "{");
}

TEST(practice_raises_no_best) {
    final_score(RUN("left\n", "--name", "ada", "--board", "512,512,0,0" EMPTY_ROWS));
    ck_assert_int_eq(best_of("ada"), 0);

    int64_t honest = play_as("ada", 10);
    outcome run = RUN(textf("%sundo\n%s", circling(10), circling(40)), "--seed", "1");
    ck_assert_int_gt(final_score(run), honest);
    ck_assert_int_gt(final_score(RUN(circling(20), "--resume")), honest);
    ck_assert_int_eq(best_of("ada"), honest);
}

TEST(unscored_watched_and_replayed_games_raise_no_best) {
    process *host = START("--no-scores", "--listen", "0", "--seed", "1", "--name", "ada");
    process *viewer = START("watch", process_address(host));
    stream_expect(viewer->io, "state");
    stream_say(host->io, circling(20));
    process_finish(host);
    final_score(process_wait(viewer));
    final_score(RUN("", "replay", "--last", "--speed", "max"));
    ck_assert_uint_eq(json_array_size(all_scores()), 0);
}

TEST(eight_processes_can_make_and_write_the_file_at_once) {
    process *players[8];
    for (size_t i = 0; i < COUNT_OF(players); i++)
        players[i] = START("--seed", textf("%zu", i), "--name", textf("player %zu", i));
    for (int round = 0; round < 15; round++)
        for (size_t i = 0; i < COUNT_OF(players); i++)
            stream_say(players[i]->io, circling(4));
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        outcome run = process_finish(players[i]);
        assert_clean(run);
        ck_assert_int_eq(best_of(textf("player %zu", i)), final_score(run));
    }
}

static sqlite3 *open_and_run(const char *statement) {
    sqlite3 *database;
    ck_assert_int_eq(sqlite3_open(DATABASE, &database), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(database, statement, NULL, NULL, NULL), SQLITE_OK);
    return database;
}

TEST(a_locked_file_does_not_stall_the_game) {
    int64_t earlier = play_as("ada", 8), score;
    sqlite3 *holder = open_and_run("BEGIN IMMEDIATE");
    process *player = start_scoring(&score);
    ck_assert_int_gt(score, earlier);
    sqlite3_close(holder);
    assert_clean(process_finish(player));
    ck_assert_int_eq(best_of("ada"), score);
}

static void assert_set_aside_as(const char *aside) {
    file_copy(DATABASE, "before");
    outcome run = RUN(circling(20), "--seed", "1", "--name", "ada");
    assert_refused(run, 0, basename(aside));
    ck_assert_int_eq(process_run("", ARGV("cmp", "before", aside)).status, 0);
    ck_assert_int_eq(best_of("ada"), final_score(run));
}

TEST(a_damaged_file_is_set_aside_and_never_overwritten) {
    file_write(DATABASE, repeated("not a database\n", 100));
    assert_set_aside_as(DATABASE ".damaged");
    file_write(DATABASE, repeated("nor is this\n", 100));
    assert_set_aside_as(DATABASE ".damaged-2");
    assert_contains(file_read(DATABASE ".damaged"), "not a database");
}

TEST(damage_past_the_header_is_set_aside_too) {
    play_as("ada", 8);
    char *bytes = file_read(DATABASE);
    ck_assert_uint_gt(file_size(DATABASE), 4096);
    memset(bytes + 4096, 'x', file_size(DATABASE) - 4096);
    file_write_bytes(DATABASE, bytes, file_size(DATABASE));
    assert_set_aside_as(DATABASE ".damaged");
}

TEST(a_file_from_a_newer_version_is_left_as_it_is) {
    int64_t kept = play_as("ada", 8);
    sqlite3_close(open_and_run("PRAGMA user_version = 99"));
    outcome run = RUN(circling(40), "--seed", "1");
    assert_contains(run.err, "newer");
    ck_assert_int_gt(final_score(run), kept);
    assert_refused(RUN("", "scores"), 1, "newer");
    ck_assert(!file_exists(DATABASE ".damaged"));

    sqlite3_close(open_and_run("PRAGMA user_version = 2"));
    ck_assert_int_eq(best_of("ada"), final_score(run)); /* its log has it */
}
