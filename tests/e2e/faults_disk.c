/* A disk that is full, a data folder that cannot be used, and no home at all. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"

#include <sqlite3.h>
#include <stdlib.h>

#define WEIGHTS DATA_FOLDER "/weights/2048-quick.weights"
#define TRAIN "train", "2048", "--player", "quick", "--threads", "1", "--minutes"
#define NO_SPACE "No space left on device"

static process *start_long_game(void) {
    process *player = START("--seed", "1", "--size", "8");
    stream_expect(player->io, "start");
    return player;
}

static void assert_caught_up(process *player, const json_t *last) {
    ck_assert_int_eq(process_finish(player).status, 1);
    assert_holds(only_log());
    ck_assert(json_equal(event_at(file_read(only_log()), -1), last));
    ck_assert_int_eq(stored_best(), json_number_at(last, "score"));
}

TEST(log_and_scores_catch_up_when_a_limit_on_file_size_is_lifted) {
    process *player = start_long_game();
    limit_file_size(player, 2000);
    make_moves(player, 60);
    assert_contains(process_announced(player, "cannot write the log"), "File too large");
    assert_contains(process_announced(player, "cannot keep scores"), "File too large");
    limit_file_size(player, RLIM_INFINITY);
    assert_caught_up(player, make_moves(player, 5));
}

static const int moves_before[] = {0, 30};

TEST_EACH(log_and_scores_catch_up_when_space_comes_back, moves_before) {
    if (!small_disk_mount())
        return;
    if (!moves_before[_i])
        small_disk_fill();
    process *player = start_long_game();
    if (moves_before[_i]) {
        int64_t score = json_number_at(make_moves(player, moves_before[_i]), "score");
        WAIT_UNTIL(stored_best() == score);
        small_disk_fill();
    }
    make_moves(player, 100);
    assert_contains(process_announced(player, "cannot keep scores"), NO_SPACE);
    small_disk_fill(); /* SQLite has given up its WAL */
    make_moves(player, 100);
    assert_contains(process_announced(player, "cannot write"), NO_SPACE);
    small_disk_make_room();
    assert_caught_up(player, make_moves(player, 5));
}

TEST(a_game_that_ends_on_a_full_disk_is_logged_when_space_comes_back) {
    if (!small_disk_mount())
        return;
    process *player = start_long_game();
    small_disk_fill();
    json_t *last = make_moves(player, 100);
    stream_ask(player->io, "new", "over");
    stream_expect(player->io, "start");
    assert_contains(process_announced(player, "cannot write a log"), NO_SPACE);
    small_disk_make_room();
    ck_assert_int_eq(process_finish(player).status, 1);
    ck_assert_uint_eq(log_count(), 2);
    assert_holds(log_path(0));
    assert_field(event_at(file_read(log_path(0)), -1), "result", "abandoned");
    ck_assert_int_eq(stored_best(), json_number_at(last, "score"));
}

TEST(a_disk_that_stays_full_harms_nothing_that_was_stored) {
    if (!small_disk_mount())
        return;
    int64_t best = highest_score(RUN(circling(20), "--size", "8", "--name", "ada").out);
    const char *log = file_read(only_log());
    small_disk_fill();
    outcome run = RUN(circling(200), "--resume");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, NO_SPACE);
    ck_assert_int_gt(highest_score(run.out), best);
    assert_contains(RUN("", "--name", "bob").err, "remembered.json: " NO_SPACE);

    small_disk_make_room();
    ck_assert_int_eq(strncmp(file_read(only_log()), log, strlen(log)), 0);
    ck_assert_int_ge(stored_best(), best);
    json_t *state = event_at(RUN("", "--resume").out, 0);
    assert_field(state, "event", "state");
    assert_field(state, "players", "[\"ada\"]");
    assert_holds(only_log());
}

TEST(a_host_plays_on_through_a_full_disk) {
    if (!small_disk_mount())
        return;
    process *server = SERVE(NULL);
    small_disk_fill();
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    assert_contains(process_announced(server, "cannot keep scores"), NO_SPACE);
    small_disk_make_room();
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 1);
    assert_contains(RUN(hosted_logs(), "verify", "-").out, "1 game, 5 moves");
    assert_contains(RUN("", "scores", "--json").out, "\"wins\":1");
}

TEST(a_log_on_a_full_device_is_an_error) {
    outcome run = RUN(circling(8), "--size", "8", "--log", "/dev/full");
    assert_refused(run, 1, NO_SPACE);
    ck_assert_uint_eq(count_of(run.out, "\n"), 9);
    assert_refused(
        RUN("", "arena", "2048", "--player", "random", "--games", "2", "--log", "/dev/full"), 1,
        NO_SPACE);
}

TEST(a_name_that_cannot_be_remembered_leaves_the_one_before) {
    assert_clean(RUN("", "--name", "ada"));
    const char *before = fingerprint("data ! -empty");
    /* Given a folder for it, ThreadSanitizer writes a file of its own before the program starts. */
    assert_contains(SHELL("ulimit -f 0; TMPDIR=absent exec \"$0\" --name bob --no-log 2>&1").out,
                    "remembered.json: File too large");
    ck_assert_str_eq(fingerprint("data ! -empty"), before);
}

TEST(weights_that_cannot_be_saved_leave_those_before) {
    assert_clean(RUN("", TRAIN, "0.001"));
    const char *before = fingerprint("data");
    outcome run = process_run(
        "", ARGV("sh", "-c", "ulimit -f 64; exec \"$0\" \"$@\"", PARLOR_PROGRAM, TRAIN, "0.01"));
    assert_refused(run, 1, "2048-quick.weights: File too large");
    ck_assert_str_eq(fingerprint("data"), before);
}

TEST(training_goes_on_when_space_has_come_back) {
    if (!small_disk_mount_sized(16))
        return;
    assert_clean(RUN("", TRAIN, "0.001"));
    const char *before = fingerprint(DATA_FOLDER);
    small_disk_fill();
    assert_refused(RUN("", TRAIN, "0.01"), 1, NO_SPACE);
    ck_assert_str_eq(fingerprint(DATA_FOLDER), before);
    small_disk_make_room();
    assert_contains(RUN("", TRAIN, "0.01").out, "Saved");
}

static const char *const last_words[] = {"new", "undo"};

TEST_EACH(a_best_that_waits_for_a_locked_file_survives_a_kill, last_words) {
    assert_clean(RUN(circling(8), "--seed", "1"));
    sqlite3 *lock;
    ck_assert_int_eq(sqlite3_open(DATA_FOLDER "/scores.db", &lock), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(lock, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    process *player = start_long_game();
    int64_t score = json_number_at(make_moves(player, 60), "score");
    stream_say(player->io, textf("%s\nlegal", last_words[_i]));
    next_named(player->io, "legal");
    process_kill(player, SIGKILL);
    sqlite3_close(lock);
    ck_assert_int_eq(stored_best(), score);
    assert_lacks(fingerprint("data"), ".best");
}

static void assert_plays_on(const char *cause) {
    outcome run = RUN(circling(40), "--size", "8", "--seed", "1", "--name", "bob");
    ck_assert_int_eq(run.status, 1);
    ck_assert_uint_eq(count_of(run.out, "\n"), 41);
    ck_assert_msg(count_of(run.err, cause) == 3 && count_of(run.err, "\n") == 3,
                  "the log, the scores and the name should each say \"%s\":\n%s", cause, run.err);
    assert_refused(RUN("", TRAIN, "0.001"), 1, cause);
}

TEST(a_read_only_data_folder_can_still_be_read) {
    int64_t best = highest_score(RUN(circling(20), "--seed", "1", "--name", "ada").out);
    make_data_read_only();
    const char *before = fingerprint("data");
    assert_plays_on("Permission denied");
    assert_contains(RUN("", "--resume").err, "Permission denied");
    assert_clean(RUN("", "replay", "--last", "--speed", "max"));
    assert_clean(RUN("", "review", "--last"));
    ck_assert_int_eq(stored_best(), best);
    ck_assert_str_eq(fingerprint("data"), before);
}

TEST(a_data_folder_that_cannot_be_made_is_named) {
    make_data_read_only();
    assert_plays_on(DATA_FOLDER ": Permission denied");
}

TEST(a_data_folder_that_cannot_be_entered_is_not_taken_for_an_empty_one) {
    assert_clean(RUN(circling(20), "--seed", "1"));
    make_data_read_only();
    assert_clean(SHELL("chmod 0 " DATA_FOLDER));
    assert_refused(RUN("", "scores"), 1, "Permission denied");
    assert_refused(RUN("", "replay", "--last"), 1, "Permission denied");
}

TEST(a_file_in_place_of_the_data_folder_is_kept) {
    file_write(DATA_FOLDER, "mine");
    assert_plays_on("Not a directory");
    ck_assert_str_eq(file_read(DATA_FOLDER), "mine");
}

TEST(a_missing_data_folder_is_made_when_there_is_something_to_keep) {
    setenv("XDG_DATA_HOME", absolute("far/below/here"), 1);
    ck_assert_int_eq(stored_best(), 0);
    assert_refused(RUN("", "replay", "--last"), 1, "play a game first");
    ck_assert(!file_exists("far"));
    outcome run = RUN(circling(20), "--seed", "1");
    assert_clean(run);
    ck_assert_int_eq(stored_best(), highest_score(run.out));
}

TEST(a_data_folder_that_is_removed_during_play_is_made_again) {
    process *player = start_long_game();
    int64_t score = json_number_at(make_moves(player, 20), "score");
    WAIT_UNTIL(stored_best() == score);
    assert_clean(SHELL("rm -r data"));
    stream_ask(player->io, "new", "over");
    stream_expect(player->io, "start");
    score = json_number_at(make_moves(player, 60), "score");
    assert_refused(process_finish(player), 0, "written again");
    assert_holds(log_path(0));
    assert_holds(log_path(1));
    ck_assert_int_eq(stored_best(), score);
}

TEST(without_a_home_nothing_is_kept_and_the_mend_is_named) {
    unsetenv("HOME");
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_CONFIG_HOME");
    assert_plays_on("XDG_DATA_HOME");
    assert_refused(RUN("", "scores"), 1, "XDG_DATA_HOME");
    assert_refused(RUN("", "review", "--last"), 1, "XDG_DATA_HOME");
    assert_clean(RUN("hint\n", "--no-log", "--no-scores"));
    ck_assert_str_eq(SHELL("ls").out, "");
}
