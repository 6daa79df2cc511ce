/* Logs that are copied, renamed or deleted, and a score file that is replaced, under a Parlor. */
#include "support/club.h"
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"
#include "support/ledger.h"
#include "support/web.h"

#define TWO_AT_A_KEYBOARD "tictactoe", "--vs", "human", "--name", "ada"
#define X_WINS "1\n4\n2\n5\n3\n"

static const char *const replacements[] = {"rm " SCORE_FILE, "mv backup " SCORE_FILE};

TEST_EACH(a_sleeping_game_wakes_after_the_score_file_is_replaced, replacements) {
    assert_clean(RUN(X_WINS, TWO_AT_A_KEYBOARD));
    assert_clean(SHELL("cp " SCORE_FILE " backup"));
    process *server = SERVE_WITH_CLOCK(NULL);
    guest g = guest_arrive(server, "sleeper");
    guest_sit(&g, "new 2048");
    stream_say(g.io, textf("%sping", circling(40)));
    next_named(g.io, "pong");
    let_time_pass(server, 900);
    next_named(g.io, "closed");
    stream_ask(g.io, "scores", "scores");
    WAIT_UNTIL(!file_exists(SCORE_FILE "-wal"));
    assert_clean(SHELL(replacements[_i]));
    guest back = guest_arrive(server, "back");
    guest_sit(&back, textf("rejoin %s", g.token));

    assert_clean(SHELL("rm " SCORE_FILE));
    WAIT_UNTIL(strstr(field(stream_ask(g.io, "scores", "scores"), "scores"), "sleeper"));
}

/* Plays until the game's log has its first `count` moves, and returns its id. */
static const char *play_some(process *player, int count) {
    const char *id = field(stream_expect(player->io, "start"), "id");
    make_moves(player, count);
    WAIT_UNTIL(count_of(file_read(only_log()), "\n") == (size_t)count + 1);
    return id;
}

TEST(a_game_in_play_is_passed_over_in_every_copy_of_its_log) {
    process *player = START(NULL);
    const char *id = play_some(player, 3), *log = only_log();
    file_write("outside.jsonl", file_read(log));
    file_write(LOGS_FOLDER "/copy.jsonl", file_read(log));
    stream_ask(player->io, "scores", "scores");
    sqlite3_close(score_file_run("UPDATE games SET log = 'logs/copy.jsonl'"));
    assert_refused(RUN("", "continue", id), 1, "another Parlor");
    assert_refused(RUN("", "--resume", "--log", "outside.jsonl"), 1, "another Parlor");
    assert_events(RUN("", "--resume").out, "start");
    assert_lacks(RUN("", "--resume", "--no-scores").out, id);
    assert_clean(process_finish(player));
    assert_field(event_at(RUN("", "continue", id).out, 0), "id", id);
}

static const char *const copy_names[] = {LOGS_FOLDER "/0.jsonl", LOGS_FOLDER "/z.jsonl"};

TEST_EACH(of_two_ends_to_one_game_the_first_stands_in_row_and_tally, copy_names) {
    assert_clean(RUN("1\n4\n2\n5\n", TWO_AT_A_KEYBOARD));
    file_write("copy.jsonl", file_read(only_log()));
    assert_clean(RUN("3\n", TWO_AT_A_KEYBOARD, "--resume"));
    assert_contains(RUN("9\n6\n", TWO_AT_A_KEYBOARD, "--resume", "--log", "copy.jsonl").out,
                    "\"over\"");
    file_write(copy_names[_i], file_read("copy.jsonl"));
    for (int i = 0; i < 2; i++) {
        ck_assert_str_eq(tally_of("ada"), "1-0-0");
        ck_assert_str_eq(history_column("winner"), "0");
        assert_clean(SHELL("rm " SCORE_FILE));
    }
}

static const char *const deletions[] = {"rm " LOGS_FOLDER "/*", "rm -r " LOGS_FOLDER};

TEST_EACH(a_log_that_is_deleted_in_play_is_written_again, deletions) {
    process *player = START(NULL);
    const char *id = play_some(player, 3);
    assert_clean(SHELL(deletions[_i]));
    json_t *last = make_moves(player, 3);
    outcome end = process_finish(player);
    assert_refused(end, 0, "written again");
    assert_holds(only_log());
    assert_field(event_at(RUN("", "continue", id).out, 0), "board", field(last, "board"));
}

TEST(a_log_that_is_replaced_in_play_is_reported) {
    process *player = START(NULL);
    play_some(player, 3);
    assert_clean(SHELL(textf("echo other > other; mv other %s", only_log())));
    make_moves(player, 1);
    assert_refused(process_finish(player), 1, "taken its place");
    ck_assert_str_eq(file_read(only_log()), "other\n");
}

TEST(a_log_that_is_renamed_in_play_stays_with_its_game) {
    process *player = START(NULL);
    const char *id = play_some(player, 3);
    assert_clean(SHELL("mv " LOGS_FOLDER "/* " LOGS_FOLDER "/renamed.jsonl"));
    for (int i = 0; i < 2; i++) {
        stream_ask(player->io, "scores", "scores");
        assert_refused(RUN("", "continue", id), 1, "another Parlor");
        make_moves(player, 1);
    }
    WAIT_UNTIL(count_of(file_read(only_log()), "\n") == 6);
    history_rows();
    assert_clean(process_finish(player));
    assert_field(event_at(RUN("", "continue", id).out, 0), "ply", "5");
}

static int open_logs(void) {
    sqlite3 *db = score_file_run("");
    sqlite3_stmt *row = NULL;
    sqlite3_prepare_v2(db, "SELECT count(*) FROM logs WHERE open", -1, &row, NULL);
    int count = sqlite3_step(row) == SQLITE_ROW ? sqlite3_column_int(row, 0) : -1;
    sqlite3_finalize(row);
    sqlite3_close(db);
    return count;
}

TEST(a_finished_games_log_is_open_for_just_as_long_as_a_table_has_it) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1 4 2 5 3");
    stream_expect(x.io, "over");
    stream_say(x.io, "scores");
    next_named(x.io, "scores");
    sqlite3_close(score_file_run("DELETE FROM logs"));
    history_rows();
    ck_assert_int_eq(open_logs(), 1);
    process_kill(server, SIGKILL);
    history_rows();
    ck_assert_int_eq(open_logs(), 0);
}

TEST(a_downloaded_log_does_not_take_a_game_from_its_host) {
    process *server = SERVE("--http", "0");
    account ada = club_register(server, "Ada"), bob = club_register(server, "Bob");
    const char *id = club_win(&ada, &bob);
    const char *answer = web_get(web_site(server), textf("/game/%s.jsonl", id), "");
    process_kill(server, SIGTERM);
    assert_clean(SHELL("rm " DATA_FOLDER "/hosted/*.jsonl && mkdir -p " DATA_FOLDER "/logs"));
    ck_assert_str_eq(history_column("log"), "null");
    file_write(DATA_FOLDER "/logs/copy.jsonl", strstr(answer, "\r\n\r\n") + 4);
    assert_contains(history_column("log"), "copy.jsonl");
    ck_assert_str_eq(history_column("hosted"), "true");
    assert_clean(RUN("", "admin", "void", id));
    ck_assert_str_eq(tally_of("Ada"), "0-0-0");
}
