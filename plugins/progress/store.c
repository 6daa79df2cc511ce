#include "store.h"

#include "kit/disk/files.h"
#include "kit/sql/copying.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SCHEMA_VERSION = 1, BUSY_MS = 1000 };

/* `reviews` has a row for each reviewed game and person's seat. `accuracy` is NULL if it could not
 * be judged, and `mistakes` has a line such as "3 missing a merge" for each kind.
 *
 * `backlog` has the games that wait for their review, and `marks` how far a host's ledger has been
 * read for them.
 *
 * `cards` are the positions of drills. `step` is -1 until one has been missed, and then counts the
 * right answers since. `lesson` is kept while it is the open question. `learners` counts the right
 * answers to the coach's own positions, by which a newcomer goes through the stages. */
static const char SCHEMA[] =
    "CREATE TABLE IF NOT EXISTS reviews (id TEXT, seat INT, accuracy REAL, mistakes TEXT,"
    "  PRIMARY KEY (id, seat)) WITHOUT ROWID;"
    "CREATE TABLE IF NOT EXISTS backlog (id TEXT PRIMARY KEY, time INT, due INT) WITHOUT ROWID;"
    "CREATE INDEX IF NOT EXISTS backlog_by_time ON backlog (time);"
    "CREATE TABLE IF NOT EXISTS marks (mark INT);"
    "CREATE TABLE IF NOT EXISTS cards (card INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT,"
    "  game TEXT, code TEXT, options TEXT, source TEXT, time INT, number INT, played TEXT,"
    "  share REAL, stage TEXT, step INT, due INT, lesson TEXT, UNIQUE (owner, game, code));"
    "CREATE TABLE IF NOT EXISTS learners (owner TEXT, game TEXT, solved INT,"
    "  PRIMARY KEY (owner, game)) WITHOUT ROWID;";

static char *path_of(const store *s) {
    return str_format("%s/progress.db", s->folder);
}

static bool is_damaged(const store *s) {
    return s->db.status == SQLITE_NOTADB || s->db.status == SQLITE_CORRUPT;
}

/* Returns the version that it had. */
static int64_t bring_up_to_date(connection *c) {
    int64_t version = sql_version(c);
    if (version < SCHEMA_VERSION) {
        sql_script(c, "BEGIN IMMEDIATE");
        sql_script(c, SCHEMA);
        sql_set_version(c, SCHEMA_VERSION);
        sql_script(c, "COMMIT");
    }
    return version;
}

/* Whole transactions are few and short, so it needs no WAL, and leaves no other file beside it. */
static int64_t connect_to(store *s, const char *path) {
    connection *c = &s->db;
    c->status = sqlite3_open_v2(
        path, &c->handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3_busy_timeout(c->handle, BUSY_MS);
    return bring_up_to_date(c);
}

static int close_session(store *s, parlor_error *error) {
    int status = s->db.status == SQLITE_OK ? 0 : FAIL(error, "%s", s->db.cause.message);
    sql_close(&s->db);
    return status;
}

static int open_session(store *s, parlor_error *error) {
    sql_connect(&s->db, s->server, "progress");
    if (bring_up_to_date(&s->db) > SCHEMA_VERSION) {
        sql_close(&s->db);
        return FAIL(error, "the reviews in the database are from a newer version of Parlor");
    }
    return s->db.status == SQLITE_OK ? 0 : close_session(s, error);
}

int store_open(store *s, bool writes, parlor_error *error) {
    if (s->server)
        return open_session(s, error);
    if (!s->folder)
        return FAIL(error, "cannot find the data folder: neither HOME nor XDG_DATA_HOME is set");
    if (writes && make_folders(s->folder, error) < 0)
        return PARLOR_EFAIL;
    char *path = path_of(s);
    int64_t version = connect_to(s, writes || access(path, F_OK) == 0 ? path : ":memory:");
    if (is_damaged(s) && store_close(s, error) < 0)
        version = connect_to(s, writes ? path : ":memory:");
    int status = s->db.status != SQLITE_OK ? store_close(s, error) : 0;
    if (status == 0 && version > SCHEMA_VERSION) {
        sql_close(&s->db);
        status = FAIL(error, "%s is from a newer version of Parlor; upgrade Parlor", path);
    }
    free(path);
    return status;
}

int store_close(store *s, parlor_error *error) {
    if (s->server)
        return close_session(s, error);
    char *path = path_of(s);
    int status = s->db.status == SQLITE_OK
                     ? 0
                     : FAIL(error, "cannot use %s: %s", path, sqlite3_errstr(s->db.status));
    char *kept = is_damaged(s) ? damaged_name(path) : NULL;
    sql_close(&s->db);
    if (kept && rename(path, kept) == 0)
        set_error(error, "%s was damaged, and is kept as %s; ask again for a new one", path, kept);
    free(kept);
    free(path);
    return status;
}

#define CARD_COLUMNS                                                                               \
    "owner, game, code, options, source, time, number, played, share, stage, step, due"

/* A card that has since been learnt must not come back, so an owner's cards are copied only once.
 * A row of `learners` without a game says that they have been. */
static void copy_cards(connection *from, connection *to) {
    for (sql_row *row = sql_run(from, "SELECT DISTINCT owner FROM cards", ""); row;
         row = sql_next(from, row))
        if (sql_run(to, "INSERT INTO learners VALUES (?, '', 0) ON CONFLICT DO NOTHING RETURNING 1",
                    "t", sql_text(row, 0)))
            sql_copy(from, "SELECT " CARD_COLUMNS " FROM cards WHERE owner = ? ORDER BY card",
                     sql_text(row, 0), to, "cards (" CARD_COLUMNS ")");
}

int store_import(store *s, parlor_error *error) {
    char *path = path_of(s);
    connection from;
    int status = 0;
    if (sql_open_to_copy(&from, path) && (status = store_open(s, true, error)) == 0) {
        bool is_newer = sql_version(&from) > SCHEMA_VERSION;
        from.status = is_newer ? SQLITE_MISMATCH : from.status;
        sql_script(&s->db, "BEGIN IMMEDIATE");
        sql_copy(&from, "SELECT * FROM reviews", NULL, &s->db, "reviews");
        sql_copy(&from, "SELECT * FROM learners", NULL, &s->db, "learners");
        copy_cards(&from, &s->db);
        sql_script(&s->db, from.status == SQLITE_OK ? "COMMIT" : "ROLLBACK");
        status = store_close(s, error);
        if (from.status != SQLITE_OK)
            status = FAIL(error, "cannot read %s: %s", path,
                          is_newer ? "it is from a newer version of Parlor"
                                   : sqlite3_errstr(from.status));
    }
    sql_close(&from);
    free(path);
    return status;
}
