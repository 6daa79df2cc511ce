/* What a newer version has stored is refused, and stays as it is to the byte. */
#include "support/games.h"
#include "support/hardship.h"
#include "support/hosting.h"

#include <sqlite3.h>

#define HOSTED DATA_FOLDER "/hosted"
#define WEIGHTS DATA_FOLDER "/weights/2048-quick.weights"

static const char *newer(const char *log) {
    return replaced(log, "\"format\":1", "\"format\":2");
}

static const char *const tails[] = {"", "{\"event\":\"mo"};

TEST_EACH(a_newer_log_is_not_resumed, tails) {
    assert_clean(RUN(circling(8), "--seed", "1"));
    const char *path = only_log();
    file_write(path, textf("%s%s", newer(file_read(path)), tails[_i]));
    const char *before = fingerprint(textf("%s*", path));
    outcome run = RUN("", "--resume");
    assert_refused(run, 0, "format 2 is newer");
    assert_lacks(run.err, "damaged");
    assert_events(run.out, "start");
    ck_assert_str_eq(fingerprint(textf("%s*", path)), before);
}

TEST_EACH(a_named_log_with_a_newer_game_is_not_added_to, tails) {
    const char *log = record_sample();
    file_append("game.jsonl", textf("%s%s", newer(log), tails[_i]));
    const char *before = fingerprint("game.*");
    const char *cause = textf("game.jsonl:%zu: format 2 is newer", count_of(log, "\n") + 1);
    assert_refused(RUN("left\n", "--log", "game.jsonl"), 1, cause);
    assert_refused(RUN("left\n", "--log", "game.jsonl", "--resume"), 1, cause);
    assert_refused(RUN("", "arena", "2048", "--games", "1", "--log", "game.jsonl"), 1, cause);
    ck_assert_str_eq(fingerprint("game.*"), before);
}

TEST_EACH(a_host_neither_resumes_nor_prunes_a_newer_log, tails) {
    const char *log = record_sample();
    file_write(HOSTED "/1.jsonl", textf("%s%s", newer(log), tails[_i]));
    file_write(HOSTED "/2.jsonl", repeated(log, (2 << 20) / strlen(log)));
    const char *before = fingerprint(HOSTED "/1.*");
    process *server = SERVE("--log-budget", "1");
    assert_field(stream_expect(stream_connect(process_address(server), 0), "tables"), "total", "0");
    WAIT_UNTIL(!file_exists(HOSTED "/2.jsonl"));
    assert_contains(process_kill(server, SIGTERM).err, "1.jsonl:1: format 2 is newer");
    ck_assert_str_eq(fingerprint(HOSTED), before);
}

/* The second stands for a newer version that was killed: its change is still in the WAL. */
static const int checkpointing_off[] = {0, 1};

TEST_EACH(a_newer_score_file_is_not_written, checkpointing_off) {
    assert_clean(RUN(circling(8), "--seed", "1"));
    sqlite3 *db;
    ck_assert_int_eq(sqlite3_open(DATA_FOLDER "/scores.db", &db), SQLITE_OK);
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, checkpointing_off[_i], NULL);
    ck_assert_int_eq(sqlite3_exec(db, "DROP TABLE best; PRAGMA user_version = 3", NULL, NULL, NULL),
                     SQLITE_OK);
    sqlite3_close(db);
    const char *files = DATA_FOLDER "/scores.db* ! -name '*-shm' ! -empty";
    const char *before = fingerprint(files);
    assert_refused(RUN(textf("%snew\n", circling(40)), "--seed", "1"), 1, "newer version");
    assert_refused(RUN("1\n4\n2\n5\n3\n", "tictactoe", "--vs", "perfect"), 1, "newer version");
    assert_refused(RUN("", "scores"), 1, "newer version");
    ck_assert_str_eq(fingerprint(files), before);
}

TEST(newer_weights_are_not_used_or_replaced) {
    record_sample();
    file_write_bytes(WEIGHTS, "PARLORNT\3\0\0\0short", 17);
    const char *before = fingerprint(DATA_FOLDER "/weights");
    assert_refused(RUN("", "--autoplay"), 1, "newer version");
    assert_refused(RUN("", "review", "game.jsonl"), 1, "newer version");
    assert_refused(RUN("", "train", "2048", "--player", "quick", "--afresh", "--minutes", "0.001"),
                   1, "newer version");
    ck_assert_str_eq(fingerprint(DATA_FOLDER "/weights"), before);
}
