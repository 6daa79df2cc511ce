#include "databases.h"

#include "kit/base/buffer.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSY_MS = 10000 };

/* A connection comes back even if it fails, and has the cause. */
static int open_for_reading(const char *path, bool is_immutable, sqlite3 **db) {
    buffer uri = {0};
    buffer_add(&uri, "file:");
    for (const char *byte = path; *byte; byte++)
        buffer_print(&uri, "%%%02X", (unsigned char)*byte);
    buffer_add(&uri, is_immutable ? "?immutable=1" : "");
    int status =
        sqlite3_open_v2(buffer_text(&uri), db, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    buffer_free(&uri);
    sqlite3_busy_timeout(*db, BUSY_MS);
    return status == SQLITE_OK ? sqlite3_exec(*db, "BEGIN; PRAGMA schema_version", NULL, NULL, NULL)
                               : status;
}

static bool has_filled_wal(const char *path) {
    char *wal = str_format("%s-wal", path);
    struct stat about;
    bool is_filled = stat(wal, &about) == 0 && about.st_size;
    free(wal);
    return is_filled;
}

/* Even a reader needs room for a WAL. A full or read-only folder has none, and then nobody can be
 * writing there either. */
static int begin_reading(const char *path, sqlite3 **db, parlor_error *error) {
    if (access(path, F_OK) < 0 && errno == ENOENT)
        return 0;
    int status = open_for_reading(path, false, db);
    if (status != SQLITE_OK && status != SQLITE_BUSY && !has_filled_wal(path)) {
        sqlite3_close(*db);
        status = open_for_reading(path, true, db);
    }
    return status == SQLITE_OK ? 0 : FAIL(error, "cannot read %s: %s", path, sqlite3_errmsg(*db));
}

static int copy(sqlite3 *from, const char *path, parlor_error *error) {
    sqlite3 *to;
    int status = sqlite3_open(path, &to);
    if (status == SQLITE_OK)
        status = sqlite3_exec(to, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", NULL, NULL,
                              NULL);
    if (status == SQLITE_OK) {
        sqlite3_backup *copying = sqlite3_backup_init(to, "main", from, "main");
        status = copying ? sqlite3_backup_step(copying, -1) : sqlite3_errcode(to);
        sqlite3_backup_finish(copying);
    }
    sqlite3_close(to);
    return status == SQLITE_DONE
               ? 0
               : FAIL(error, "cannot copy %s to %s: %s", sqlite3_db_filename(from, "main"), path,
                      sqlite3_errstr(status));
}

int databases_copy(const char *folder, const char *to, parlor_error *error) {
    sqlite3 *open[DATABASES] = {0};
    int status = 0;
    for (size_t i = 0; i < DATABASES && status == 0; i++) {
        char *path = str_format("%s/%s", folder, databases[i].name);
        status = begin_reading(path, &open[i], error);
        free(path);
    }
    for (size_t i = 0; i < DATABASES; i++) {
        char *path = str_format("%s/%s", to, databases[i].name);
        if (status == 0 && open[i])
            status = copy(open[i], path, error);
        sqlite3_close(open[i]);
        free(path);
    }
    return status;
}

sqlite3 *database_open_copy(const char *folder, const database_kind *kind) {
    char *path = str_format("%s/%s", folder, kind->name);
    sqlite3 *db = NULL;
    if (access(path, F_OK) == 0)
        open_for_reading(path, true, &db);
    free(path);
    return db;
}

/* Returns -1 if there is no answer. */
static int number_from(sqlite3 *db, const char *sql) {
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(db, sql, -1, &query, NULL);
    int number = query && sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int(query, 0) : -1;
    sqlite3_finalize(query);
    return number;
}

/* SQLite 3.40 sees NULL values that are not there, in some tables without a rowid. */
int databases_check(const char *folder, parlor_error *error) {
    static const char faults[] =
        "SELECT count(*) FROM pragma_quick_check"
        " WHERE quick_check != 'ok' AND quick_check NOT LIKE 'NULL value%'";
    int status = 0;
    for (const database_kind *kind = databases; kind < databases + DATABASES && !status; kind++) {
        sqlite3 *db = database_open_copy(folder, kind);
        if (db && number_from(db, "PRAGMA user_version") > kind->newest_schema)
            status = FAIL(error, "%s is from a newer version of Parlor", kind->name);
        else if (db && number_from(db, faults) != 0)
            status = FAIL(error, "%s is damaged", kind->name);
        sqlite3_close(db);
    }
    return status;
}
