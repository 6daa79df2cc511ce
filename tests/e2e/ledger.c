/* Every game has an id and one row, and each result counts once, whatever befalls the process. */
#include "support/ledger.h"
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"

#define X_WINS "1\n4\n2\n5\n3\n"
#define TWO_AT_A_KEYBOARD "tictactoe", "--vs", "human", "--name", "ada"

static const char *win_a_round(void) {
    outcome run = RUN(X_WINS, TWO_AT_A_KEYBOARD);
    assert_clean(run);
    return field(event_at(run.out, 0), "id");
}

TEST(a_game_keeps_one_id_that_no_other_has) {
    outcome run = RUN("left\nup\nstate\nnew\n", "--seed", "1");
    assert_events(run.out, "start move move state over start");
    const char *id = field(event_at(run.out, 0), "id"), *next = field(event_at(run.out, -1), "id");
    ck_assert_uint_eq(strlen(id), 14);
    ck_assert_str_ne(id, next);
    ck_assert_str_eq(column(run.out, "id"), textf("%s %s %s %s", id, id, id, next));
    ck_assert_str_eq(column(run.out, "ply"), "0 1 2 2 2 0");
    ck_assert_str_ne(field(event_at(RUN("", "--seed", "1").out, 0), "id"), id);
}

TEST(history_has_a_row_for_each_game_with_a_move_newest_first) {
    ck_assert_str_eq(RUN("", "history").out, "No games yet.\n");
    const char *round = win_a_round();
    outcome played = RUN("left\nup\nright\ndown\nundo\nundo\n", "--seed", "1");
    assert_clean(RUN("", "--size", "5"));
    ck_assert_uint_eq(json_array_size(history_rows()), 2);
    json_t *row = json_array_get(history_rows(), 0), *start = event_at(played.out, 0);
    for (const char *const *key = ARGV("id", "game", "options", "players", "time"); *key; key++)
        assert_field(row, *key, field(start, *key));
    assert_field(row, "score", field(event_at(played.out, -1), "score"));
    assert_field(row, "log", absolute(log_path(1)));
    ck_assert_str_eq(history_column("moves"), "2 5");
    ck_assert_str_eq(history_column("practice"), "true false");
    ck_assert_str_eq(history_column("result"), "null won");

    outcome text = RUN("", "history", "TicTacToe");
    ck_assert_uint_eq(count_of(text.out, "\n"), 2);
    assert_contains(text.out, round);
    assert_contains(text.out, "won         ada against guest\n");
    assert_refused(RUN("", "history", "chess"), 2, "unknown game");
}

TEST(replay_and_review_take_an_id_also_of_one_game_among_several) {
    const char *log = record_sample(), *round = win_a_round();
    assert_events(RUN("", "replay", round, "--speed", "max").out,
                  "start move move move move move over");
    assert_contains(RUN("", "review", round).out, "Game 1: Tic-tac-toe");
    const char *ids = history_column("id"), *second = textf("%.14s", ids + 15), *first = ids + 30;
    ck_assert_str_eq(textf("%s%s", story_of(RUN("", "replay", first, "--speed", "max").out),
                           story_of(RUN("", "replay", second, "--speed", "max").out)),
                     story_of(log));
    process *player = START(NULL);
    stream_expect(player->io, "start");
    stream_ask(player->io, textf("replay %s", round), "ok");
    assert_field(stream_expect(player->io, "start"), "id", round);
    assert_refused(RUN("", "review", "0123456789abcd"), 1, "no game has that id");
}

static const char *const log_choices[][3] = {{NULL}, {"--no-log"}, {"--log", "named.jsonl"}};

static void win_and_end(size_t choice, int signal_number) {
    process *player = START(TWO_AT_A_KEYBOARD, log_choices[choice][0], log_choices[choice][1]);
    stream_say(player->io, X_WINS);
    next_named(player->io, "over");
    process_kill(player, signal_number);
}

TEST_EACH(a_result_that_was_shown_survives_a_kill, log_choices) {
    for (int i = 0; i < 10; i++)
        win_and_end((size_t)_i, SIGKILL);
    ck_assert_str_eq(tally_of("ada"), "10-0-0");
    ck_assert_uint_eq(json_array_size(history_rows()), 10);
}

TEST_EACH(a_result_survives_a_kill_or_a_signal_while_the_file_is_locked, log_choices) {
    win_a_round();
    sqlite3 *lock = score_file_run("BEGIN IMMEDIATE");
    win_and_end((size_t)_i, SIGKILL);
    win_and_end((size_t)_i, SIGTERM);
    sqlite3_close(lock);
    ck_assert_str_eq(tally_of("ada"), "3-0-0");
    ck_assert_str_eq(tally_of("ada"), "3-0-0");
    assert_lacks(SHELL("ls " DATA_FOLDER).out, "pending");
}

TEST(a_loss_that_is_undone_and_won_as_practice_stays_one_loss) {
    assert_clean(RUN("4\n1\n5\n2\n9\n3\nundo\n7\n6\n", TWO_AT_A_KEYBOARD));
    ck_assert_str_eq(tally_of("ada"), "0-0-1");
    assert_clean(SHELL("rm " SCORE_FILE));
    ck_assert_str_eq(tally_of("ada"), "0-0-1");
}

TEST(a_lost_ledger_is_rebuilt_from_the_logs_and_unscored_games_stay_so) {
    win_a_round();
    assert_clean(RUN(textf("%sundo\n%s", circling(20), circling(40)), "--seed", "1"));
    assert_clean(RUN(X_WINS, TWO_AT_A_KEYBOARD, "--no-scores"));
    assert_clean(RUN(circling(200), "--seed", "2", "--no-scores"));
    int64_t fair = highest_score(RUN(circling(20), "--seed", "1", "--no-log", "--no-scores").out);
    const char *games = RUN("", "history", "--json").out;
    for (int i = 0; i < 2; i++) {
        ck_assert_str_eq(tally_of("ada"), "1-0-0");
        ck_assert_int_eq(stored_best(), fair);
        ck_assert_str_eq(RUN("", "history", "--json").out, games);
        assert_clean(SHELL("rm " SCORE_FILE));
    }
}

TEST(logs_that_are_copied_in_are_found_once_and_deleted_ones_are_noticed) {
    const char *log = RUN(X_WINS, TWO_AT_A_KEYBOARD, "--no-log", "--no-scores").out;
    const char *id = field(event_at(log, 0), "id");
    process *player = START("--name", "bo");
    stream_expect(player->io, "start");
    assert_field(stream_ask(player->io, "history", "history"), "logs", "[]");
    file_write(LOGS_FOLDER "/a.jsonl", log);
    file_write(LOGS_FOLDER "/b.jsonl", log);
    assert_contains(field(stream_ask(player->io, "history", "history"), "logs"), id);
    ck_assert_str_eq(history_column("id"), id);
    ck_assert_str_eq(tally_of("ada"), "1-0-0");

    assert_clean(SHELL("rm " LOGS_FOLDER "/b.jsonl"));
    assert_contains(history_column("log"), "a.jsonl");
    assert_clean(SHELL("rm " LOGS_FOLDER "/a.jsonl"));
    assert_field(stream_ask(player->io, "history", "history"), "logs", "[]");
    ck_assert_str_eq(history_column("log"), "null");
    ck_assert_str_eq(tally_of("ada"), "1-0-0");
    assert_refused(RUN("", "replay", id), 1, "deleted");
}

TEST(a_log_counts_only_as_far_as_it_holds) {
    const char *log = RUN("left\nup\n", "--seed", "1", "--no-log", "--no-scores").out;
    file_write(
        LOGS_FOLDER "/forged.jsonl",
        textf("%s%s", line_of(log, 1), replaced(line_of(log, 2), "\"score\":", "\"score\":99")));
    file_write(LOGS_FOLDER "/arena.jsonl", "");
    RUN("", "arena", "2048", "--player", "random", "--games", "2", "--log",
        LOGS_FOLDER "/arena.jsonl");
    ck_assert_int_eq(stored_best(), 0);
    outcome listed = RUN("", "history", "--json");
    assert_refused(listed, 0, "forged.jsonl:2: the score");
    ck_assert_uint_eq(json_array_size(parse_json(listed.out)), 2);
}

TEST(the_scores_of_the_last_release_are_kept_and_its_logs_do_not_count_again) {
    restore_release_data("1.0");
    file_write(DATA_FOLDER "/scores.AbCdEf.best",
               "{\"game\":\"2048\",\"options\":\"{}\",\"name\":\"memo\",\"best\":8}\n");
    sqlite3_close(score_file_run("INSERT INTO tally VALUES ('tictactoe', '{}', 'gone', 3, 2, 1)"));
    const char *logs = fingerprint(LOGS_FOLDER " " DATA_FOLDER "/hosted");
    const char *ids = history_column("id");
    ck_assert_uint_eq(strlen(ids), 3 * 15 - 1);
    ck_assert_str_eq(tally_of("Zoë"), "1-0-0");
    ck_assert_str_eq(tally_of("gone"), "3-2-1");
    ck_assert_int_eq(stored_best(), 120);
    assert_contains(RUN("", "scores").out, "memo");
    ck_assert_str_eq(fingerprint(LOGS_FOLDER " " DATA_FOLDER "/hosted"), logs);

    assert_clean(RUN(X_WINS, "tictactoe", "--vs", "human"));
    ck_assert_str_eq(tally_of("Zoë"), "2-0-0");
    assert_clean(SHELL("rm " SCORE_FILE));
    ck_assert_str_eq(history_column("id") + 15, ids);
    ck_assert_str_eq(tally_of("Zoë"), "2-0-0");
}

TEST(a_game_that_the_last_release_left_unfinished_counts_when_it_ends) {
    restore_release_data("1.0");
    process *server = SERVE(NULL);
    guest g = guest_arrive(server, "whoever");
    guest_sit(&g, "rejoin cf35b1a38e858d93a583ae9c7bf24fe0");
    json_t *state = stream_expect(g.io, "state");
    const char *name = json_string_value(json_array_get(json_object_get(state, "players"), 0));
    stream_say(g.io, "resign");
    assert_field(next_named(g.io, "over"), "id", field(state, "id"));
    process_kill(server, SIGKILL);
    ck_assert_str_eq(tally_of(name), "0-0-1");
    assert_contains(history_column("id"), field(state, "id"));
}

TEST(scores_of_the_last_release_can_be_read_where_they_cannot_be_migrated) {
    restore_release_data("1.0");
    make_data_read_only();
    ck_assert_str_eq(tally_of("Zoë"), "1-0-0");
    ck_assert_uint_eq(json_array_size(history_rows()), 3);
}

static const int endings[] = {SIGTERM, SIGKILL};

/* A reader keeps the WAL from being checkpointed away, as a busy host would. */
TEST_EACH(a_backup_that_is_moved_into_place_survives, endings) {
    assert_clean(RUN(X_WINS, "tictactoe", "--vs", "human", "--name", "old", "--no-log"));
    assert_clean(SHELL("mv " SCORE_FILE " backup"));
    win_a_round();
    process *player = START(TWO_AT_A_KEYBOARD);
    stream_say(player->io, X_WINS "scores");
    next_named(player->io, "scores");
    sqlite3 *reader = score_file_run("BEGIN; SELECT * FROM tally");
    stream_say(player->io, "new\n" X_WINS "scores");
    next_named(player->io, "scores");
    ck_assert_uint_gt(file_size(SCORE_FILE "-wal"), 0);
    assert_clean(SHELL("mv backup " SCORE_FILE));
    stream_say(player->io, "new\n" X_WINS);
    next_named(player->io, "over");
    process_kill(player, endings[_i]);
    ck_assert_str_eq(tally_of("old"), "1-0-0");
    ck_assert_str_eq(tally_of("ada"), "4-0-0");
    sqlite3_close(reader);
}

static int64_t best_in_file(void) {
    sqlite3 *db = score_file_run("");
    sqlite3_stmt *row = NULL;
    sqlite3_prepare_v2(db, "SELECT max(score) FROM best", -1, &row, NULL);
    int64_t best = sqlite3_step(row) == SQLITE_ROW ? sqlite3_column_int64(row, 0) : 0;
    sqlite3_finalize(row);
    sqlite3_close(db);
    return best;
}

TEST(what_could_not_be_written_is_tried_again_while_the_table_sits_idle) {
    process *player = START("--seed", "1", "--size", "8");
    stream_expect(player->io, "start");
    make_moves(player, 2);
    limit_file_size(player, 4000);
    json_t *last = make_moves(player, 38);
    process_announced(player, "cannot write the log");
    process_announced(player, "cannot keep scores");
    limit_file_size(player, RLIM_INFINITY);
    WAIT_UNTIL(count_of(file_read(only_log()), "\n") == 41);
    WAIT_UNTIL(best_in_file() == json_number_at(last, "score"));
}

TEST_EACH(games_that_end_on_a_full_disk_count_once_and_do_not_come_back, endings) {
    if (!small_disk_mount())
        return;
    process *server = SERVE(NULL);
    WAIT_UNTIL(file_exists(DATA_FOLDER "/hosted.reserve") &&
               file_size(DATA_FOLDER "/hosted.reserve"));
    guest x[20], o[20];
    for (size_t i = 0; i < COUNT_OF(x); i++) {
        guests_pair(server, &x[i], &o[i]);
        guests_play(&x[i], &o[i], i % 2 ? "1 4" : "");
    }
    for (size_t i = 0; i < COUNT_OF(x); i++) {
        small_disk_fill();
        guests_play(&x[i], &o[i], i % 2 ? "2 5 3" : "1 4 2 5 3");
        stream_expect(x[i].io, "over");
    }
    process_kill(server, endings[_i]);
    small_disk_make_room();
    guest back = guest_arrive(SERVE(NULL), "back");
    ck_assert_str_eq(refusal_of(back.io, textf("rejoin %s", x[0].token)), "bad-token");
    assert_field(stream_ask(back.io, "list", "tables"), "total", "0");
    ck_assert_str_eq(tally_of("ada"), "20-0-0");
    ck_assert_str_eq(tally_of("bob"), "0-0-20");
}

TEST(a_number_too_large_for_us_in_a_newer_field_is_skipped) {
    const char *log = record_sample();
    file_write(
        "game.jsonl",
        replaced(log, "\"board\"", "\"n\":[18446744073709551615,-1e999,\"1e999\\\"\"],\"board\""));
    assert_holds("game.jsonl");
    assert_events(RUN("", "--resume", "--log", "game.jsonl").out, "state");
    file_write("game.jsonl", replaced(log, "\"seq\":2,", "\"seq\":18446744073709551615,"));
    assert_refused(RUN("", "verify", "game.jsonl"), 1, "\"seq\" must be a whole number from 0 to");
}
