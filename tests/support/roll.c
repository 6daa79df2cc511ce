#include "support/roll.h"

#include "kit/base/text.h"
#include "support/ledger.h"

#include <inttypes.h>
#include <sha2.h>
#include <stdlib.h>
#include <unistd.h>

enum { LOOK_US = 50000 };

/* The finaliser of SplitMix64. */
uint64_t scattered(uint64_t number) {
    uint64_t z = (number + 1) * 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

enrolled roll_account(size_t number) {
    enrolled e;
    PRINT(e.id, "%016" PRIx64, scattered(number));
    PRINT(e.name, "p%07zu", number);
    PRINT(e.key, "%032zx", number);
    return e;
}

size_t roll_number(const char *name) {
    return strtoul(name + 1, NULL, 10);
}

static connection open_file(const char *path) {
    connection c = {0};
    ck_assert_int_eq(
        sqlite3_open_v2(path, &c.handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL),
        SQLITE_OK);
    sqlite3_busy_timeout(c.handle, PATIENCE_MILLISECONDS);
    return c;
}

connection bulk_open(const char *path) {
    connection c = open_file(path);
    sql_script(&c,
               "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;"
               "PRAGMA temp_store = MEMORY; PRAGMA threads = 2; BEGIN");
    return c;
}

void bulk_close(connection *c) {
    sql_reset_all(c);
    sql_script(c, "COMMIT; PRAGMA journal_mode = WAL");
    ck_assert_msg(c->status == SQLITE_OK, "%s", sqlite3_errmsg(c->handle));
    sql_close(c);
}

const char *bulk_drop_indexes(connection *c, const char *needed) {
    buffer drop = {0}, make = {0};
    for (sql_row *row = sql_run(
             c, "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql != ''", "");
         row; row = sql_next(c, row))
        if (!choice_has(needed, sql_text(row, 0))) {
            buffer_print(&drop, "DROP INDEX %s;", sql_text(row, 0));
            buffer_print(&make, "%s;", sql_text(row, 1));
        }
    sql_script(c, own_text(&drop));
    return own_text(&make);
}

/* There is no score file until a game has been played. */
static void make_empty_files(void) {
    process *server = SERVE(NULL);
    guest x, o;
    guests_pair(server, &x, &o);
    guests_play(&x, &o, "1");
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
    sqlite3_close(score_file_run("DELETE FROM games; DELETE FROM logs"));
    assert_clean(SHELL("rm " DATA_FOLDER "/hosted/*.jsonl"));
}

/* A host that finds no Unicode version in the file makes the names' likenesses. */
void roll_fill(size_t count) {
    make_empty_files();
    connection c = bulk_open(ROLL_FILE);
    int64_t now = unix_milliseconds();
    for (size_t i = 0; i < count; i++) {
        enrolled e = roll_account(i);
        char hash[SHA256_DIGEST_STRING_LENGTH];
        SHA256Data((const uint8_t *)e.key, strlen(e.key), hash);
        sql_run(&c, "INSERT INTO accounts (id, name, since, devices_added) VALUES (?, ?, ?, 1)",
                "tti", e.id, e.name, now);
        sql_run(&c, "INSERT INTO keys VALUES (?, ?, 0, 1, '', 0, 0)", "tt", hash, e.id);
    }
    sql_script(&c, "DELETE FROM facts WHERE name IN ('unicode', 'mark')");
    bulk_close(&c);
    process *server = SERVE(NULL);
    roll_arrive(server, 0);
    ck_assert_int_eq(process_kill(server, SIGTERM).status, 0);
}

guest roll_arrive(const process *server, size_t number) {
    guest g = {.io = stream_connect(process_address(server), 0)};
    enrolled e = roll_account(number);
    stream_expect(g.io, "tables");
    assert_field(stream_ask(g.io, textf("login %s", e.key), "account"), "name", e.name);
    return g;
}

void roll_await_games(void) {
    connection ledger = open_file(SCORE_FILE), club = open_file(ROLL_FILE);
    int64_t last = sql_number(&ledger, "SELECT max(mark) FROM games WHERE hosted");
    ck_assert_int_eq(ledger.status, SQLITE_OK);
    sql_close(&ledger);
    double moved_at = now_milliseconds();
    for (int64_t mark = 0, before = 0; mark < last; before = mark) {
        usleep(LOOK_US);
        mark = sql_number(&club, "SELECT value FROM facts WHERE name = 'mark'");
        if (mark > before)
            moved_at = now_milliseconds();
        if (now_milliseconds() - moved_at > PATIENCE_MILLISECONDS)
            ck_abort_msg("the club has stopped taking games");
    }
    sql_close(&club);
}
