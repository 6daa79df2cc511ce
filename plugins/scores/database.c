#include "database.h"

#include "kit/io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { SCHEMA_VERSION = 1, BUSY_MS = 10000 };

static const char SCHEMA[] =
    "BEGIN IMMEDIATE;"
    "CREATE TABLE best (game TEXT NOT NULL, options TEXT NOT NULL, name TEXT NOT NULL,"
    "  score INTEGER NOT NULL, PRIMARY KEY (game, options, name)) WITHOUT ROWID;"
    "CREATE TABLE tally (game TEXT NOT NULL, options TEXT NOT NULL, name TEXT NOT NULL,"
    "  wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,"
    "  PRIMARY KEY (game, options, name)) WITHOUT ROWID;"
    "PRAGMA user_version = 1;"
    "COMMIT;";

/* Asked before SQLite is, which would paper over the first page from a left-over WAL. */
static bool has_sqlite_header(const char *path) {
    static const char expected[] = "SQLite format 3";
    char header[sizeof expected] = "";
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t count = fd < 0 ? 0 : read(fd, header, sizeof header);
    if (fd >= 0)
        close(fd);
    return count <= 0 || memcmp(header, expected, sizeof header) == 0;
}

static int query_number(sqlite3 *handle, const char *sql, int *number) {
    sqlite3_stmt *statement;
    int status = sqlite3_prepare_v2(handle, sql, -1, &statement, NULL);
    if (status == SQLITE_OK && sqlite3_step(statement) == SQLITE_ROW)
        *number = sqlite3_column_int(statement, 0);
    return status == SQLITE_OK ? sqlite3_finalize(statement) : status;
}

static int check_contents(sqlite3 *handle, int version) {
    int sound = 0;
    int status = query_number(
        handle,
        version ? "SELECT (SELECT quick_check FROM pragma_quick_check) = 'ok' AND count(*) = 2"
                  " FROM sqlite_schema WHERE name IN ('best', 'tally')"
                : "SELECT count(*) = 0 FROM sqlite_schema",
        &sound);
    return status == SQLITE_OK && !sound ? SQLITE_CORRUPT : status;
}

/* Even reading needs a WAL, which a read-only folder has no room for, unless the file is taken to
 * be immutable. */
static int connect_to(database *db) {
    char *wal = str_format("%s-wal", db->path);
    bool frozen = access(db->folder, W_OK) < 0 && access(wal, F_OK) < 0;
    free(wal);
    if (!frozen)
        return sqlite3_open(db->path, &db->handle);
    buffer uri = {0};
    buffer_add(&uri, "file:");
    for (const char *c = db->path; *c; c++)
        buffer_print(&uri, "%%%02X", (unsigned char)*c);
    buffer_add(&uri, "?immutable=1");
    int status = sqlite3_open_v2(buffer_text(&uri), &db->handle,
                                 SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    buffer_free(&uri);
    return status;
}

/* SQLite's own words, such as "disk I/O error", do not tell what to mend. */
static int system_cause(const database *db, int status) {
    int latest = errno;
    if (status == SQLITE_FULL)
        return ENOSPC;
    if (status == SQLITE_IOERR)
        return sqlite3_system_errno(db->handle) ? sqlite3_system_errno(db->handle) : latest;
    if (status != SQLITE_READONLY && status != SQLITE_CANTOPEN)
        return 0;
    if (access(db->path, R_OK | W_OK) < 0 && errno != ENOENT)
        return errno;
    return access(db->folder, W_OK) < 0 ? errno : sqlite3_system_errno(db->handle);
}

int database_fail(database *db, int status, parlor_error *error) {
    int cause = system_cause(db, status);
    database_close(db);
    return FAIL(error, "cannot keep scores in %s: %s", db->path,
                cause ? strerror(cause) : sqlite3_errstr(status));
}

/* Returns an SQLite status; SQLITE_MISMATCH stands for a newer schema. */
static int try_opening(database *db) {
    if (!has_sqlite_header(db->path))
        return SQLITE_NOTADB;
    int version = 0;
    int status = connect_to(db);
    if (status != SQLITE_OK)
        return status;
    sqlite3_busy_timeout(db->handle, BUSY_MS);
    /* A file that is refused must not be checkpointed on closing. */
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if ((status = query_number(db->handle, "PRAGMA user_version", &version)) != SQLITE_OK)
        return status;
    if (version > SCHEMA_VERSION)
        return SQLITE_MISMATCH;
    if ((status = check_contents(db->handle, version)) != SQLITE_OK)
        return status;
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    if (!version && (status = sqlite3_exec(db->handle, SCHEMA, NULL, NULL, NULL)) != SQLITE_OK)
        return status;
    return sqlite3_exec(db->handle, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL", NULL,
                        NULL, NULL);
}

static int set_aside(database *db, parlor_error *error) {
    static const char *const parts[] = {"-wal", "-shm", "-journal", ""};
    char *kept = damaged_name(db->path);
    int status = 0;
    for (size_t i = 0; i < COUNT_OF(parts) && status == 0; i++) {
        char *from = str_format("%s%s", db->path, parts[i]);
        char *to = str_format("%s%s", kept, parts[i]);
        if (rename(from, to) < 0 && errno != ENOENT)
            status =
                FAIL(error, "%s is damaged and cannot be set aside: %s", from, strerror(errno));
        free(from);
        free(to);
    }
    if (status == 0)
        set_error(&db->warning,
                  "the score file was damaged; it is kept as %s, and a new one begins", kept);
    free(kept);
    return status;
}

static int open_or_replace(database *db, parlor_error *error) {
    int status = try_opening(db);
    if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT) {
        database_close(db);
        if (set_aside(db, error) < 0)
            return PARLOR_EFAIL;
        status = try_opening(db);
    }
    if (status == SQLITE_OK)
        return 0;
    if (status != SQLITE_MISMATCH)
        return database_fail(db, status, error);
    database_close(db);
    return FAIL(error,
                "%s is from a newer version of Parlor and is left as it is; upgrade to keep scores",
                db->path);
}

/* Else scores would go on into a file that has been deleted or replaced. */
static bool has_moved(const database *db) {
    int moved = 0;
    sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

int database_open(database *db, parlor_error *error) {
    if (db->handle && !has_moved(db))
        return 0;
    database_close(db);
    if (!db->folder)
        return FAIL(error, "cannot keep scores: neither HOME nor XDG_DATA_HOME is set");
    if (make_folders(db->folder, error) < 0)
        return FAIL(error, "cannot keep scores: %s", error->message);
    /* Copies that start together must not both create the file, or both set it aside. */
    int lock = open(db->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    int status = open_or_replace(db, error);
    if (lock >= 0)
        close(lock);
    return status;
}

void database_close(database *db) {
    sqlite3_close(db->handle);
    db->handle = NULL;
}
