#include "database.h"

#include "failures.h"
#include "kit/disk/files.h"
#include "kit/io/threads.h"
#include "schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Readers share the connection, so a writer waits only briefly, and is tried again later. */
enum { BUSY_MS = 50, REST_MS = 500 };

void database_init(database *db) {
    db->path = db->folder ? str_format("%s/scores.db", db->folder) : NULL;
    uv_mutex_init(&db->lock);
}

/* Copies that start together must not both create the file, or both set it aside. */
static int lock_folder(const database *db) {
    int fd = open(db->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0)
        flock(fd, LOCK_EX);
    return fd;
}

static void unlock_folder(int fd) {
    if (fd >= 0)
        close(fd);
}

/* Else scores would go on into a file that has been deleted or replaced. */
static bool has_moved(const database *db) {
    char now[IDENTITY_TEXT];
    file_identity(db->path, now);
    return !str_equal(now, db->identity);
}

/* Only a sound file that is still in its place may be checkpointed. */
static void close_file(database *db) {
    if (!db->file.handle)
        return;
    int folder = lock_folder(db);
    bool sound = db->file.status == SQLITE_OK && !has_moved(db);
    sqlite3_db_config(db->file.handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !sound, NULL);
    sql_close(&db->file);
    if (sound)
        ownership_note(db->folder, db->path);
    unlock_folder(folder);
}

void database_free(database *db) {
    close_file(db);
    sql_close(&db->stand_in);
    uv_mutex_destroy(&db->lock);
    free(db->path);
}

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

static void connect_to(connection *c, const char *name, int flags) {
    c->status = sqlite3_open_v2(name, &c->handle, flags | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3_busy_timeout(c->handle, BUSY_MS);
    sqlite3_db_config(c->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

/* Looking through a large file takes long, so it is done only when there is a reason. */
static void try_opening(database *db, bool suspect) {
    connection *c = &db->file;
    if (!has_sqlite_header(db->path)) {
        c->status = SQLITE_NOTADB;
        return;
    }
    connect_to(c, db->path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    int64_t version = schema_check(c);
    if ((suspect || version == 1) &&
        !sql_number(c, "SELECT quick_check = 'ok' FROM pragma_quick_check") &&
        c->status == SQLITE_OK)
        c->status = SQLITE_CORRUPT;
    sql_script(c, "PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL");
    if (version < SCHEMA_VERSION)
        schema_bring_up_to_date(c);
}

static void tell_of_replacement(database *db) {
    db->replacements++;
    db->replaced(db->user);
}

static void let_go_if_moved(database *db) {
    if (!*db->identity || !has_moved(db))
        return;
    close_file(db);
    db->identity[0] = '\0';
    tell_of_replacement(db);
}

uint64_t database_look(database *db) {
    uv_mutex_lock(&db->lock);
    let_go_if_moved(db);
    uint64_t replacements = db->replacements;
    uv_mutex_unlock(&db->lock);
    return replacements;
}

static void note_identity(database *db, bool is_new) {
    is_new |= db->stand_in.handle || (*db->identity && has_moved(db));
    sql_close(&db->stand_in);
    file_identity(db->path, db->identity);
    ownership_note(db->folder, db->path);
    if (is_new)
        tell_of_replacement(db);
}

static int open_file(database *db, bool suspect, parlor_error *error) {
    if (db->file.handle && *db->identity)
        return 0;
    close_file(db);
    if (make_folders(db->folder, error) < 0)
        return FAIL(error, "cannot keep scores: %s", error->message);
    int folder = lock_folder(db);
    ownership_check(db->folder, db->path);
    try_opening(db, suspect);
    int status = 0;
    bool damaged = failure_is_damage(&db->file);
    if (damaged) {
        sql_close(&db->file);
        if ((status = failure_set_aside(db, error)) == 0)
            try_opening(db, false);
    }
    if (status == 0 && db->file.status != SQLITE_OK)
        status = failure_explain(db, &db->file, error);
    if (status == 0)
        note_identity(db, damaged);
    else
        sql_close(&db->file);
    unlock_folder(folder);
    return status;
}

static bool is_missing(const database *db) {
    return access(db->path, F_OK) < 0 && errno == ENOENT;
}

/* Even reading needs room for a WAL, which a full disk or a read-only folder does not have, unless
 * the file is taken to be immutable. That is right as long as no WAL holds anything. */
static void connect_for_reading(const database *db, connection *c) {
    char *wal = str_format("%s-wal", db->path);
    struct stat about;
    buffer uri = {0};
    buffer_add(&uri, "file:");
    for (const char *byte = db->path; *byte; byte++)
        buffer_print(&uri, "%%%02X", (unsigned char)*byte);
    buffer_add(&uri, stat(wal, &about) == 0 && about.st_size ? "" : "?immutable=1");
    connect_to(c, buffer_text(&uri), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    buffer_free(&uri);
    free(wal);
}

static connection *make_stand_in(database *db, const connection *original) {
    connection *c = &db->stand_in;
    connect_to(c, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    sqlite3_backup *copy =
        original ? sqlite3_backup_init(c->handle, "main", original->handle, "main") : NULL;
    if (copy && sqlite3_backup_step(copy, -1) != SQLITE_DONE)
        c->status = SQLITE_ERROR;
    sqlite3_backup_finish(copy);
    schema_bring_up_to_date(c);
    if (c->status != SQLITE_OK)
        sql_close(c);
    return c->handle ? c : NULL;
}

/* For when the file cannot be opened for writing. Returns `borrowed`, the stand-in or NULL. */
static connection *make_do(database *db, intent purpose, connection *borrowed) {
    if (db->stand_in.handle)
        return &db->stand_in;
    if (db->is_private || is_missing(db))
        return make_stand_in(db, NULL);
    connect_for_reading(db, borrowed);
    int64_t version = schema_check(borrowed);
    if (borrowed->status != SQLITE_OK)
        return NULL;
    if (version < SCHEMA_VERSION)
        return make_stand_in(db, borrowed);
    return purpose == TO_READ ? borrowed : NULL;
}

/* A plain BEGIN would fail at once, without waiting, when another process has written. */
static int run(database *db, connection *c, intent purpose, database_work *work, void *user,
               parlor_error *error) {
    sql_run(c, purpose == TO_READ ? "BEGIN" : "BEGIN IMMEDIATE", "");
    work(c, user);
    sql_reset_all(c);
    sql_run(c, "COMMIT", "");
    if (c->status == SQLITE_OK)
        return 0;
    int status = failure_explain(db, c, error);
    bool damaged = failure_is_damage(c);
    sqlite3_exec(c->handle, "ROLLBACK", NULL, NULL, NULL);
    if (damaged && c == &db->file) {
        parlor_error unused;
        close_file(db);
        return open_file(db, true, &unused) == 0 ? PARLOR_EFULL : status;
    }
    c->status = SQLITE_OK;
    return status;
}

static int transact(database *db, intent purpose, database_work *work, void *user,
                    parlor_error *error) {
    if (!db->is_private && !db->folder)
        return FAIL(error, "cannot keep scores: neither HOME nor XDG_DATA_HOME is set");
    let_go_if_moved(db);
    if (!db->is_private && purpose == TO_READ && !db->stand_in.handle && is_missing(db))
        return 0;
    int status = db->is_private ? FAIL(error, "cannot make a temporary index of the logs")
                                : open_file(db, false, error);
    connection borrowed = {0};
    connection *c = status == 0 ? &db->file : NULL;
    if (!c && (purpose != TO_KEEP || db->is_private))
        c = make_do(db, purpose, &borrowed);
    if (c)
        status = run(db, c, purpose, work, user, error);
    sql_close(&borrowed);
    return status;
}

int database_transact(database *db, intent purpose, database_work *work, void *user,
                      parlor_error *error) {
    uv_mutex_lock(&db->lock);
    int status = transact(db, purpose, work, user, error);
    db->used_at = thread_now();
    uv_mutex_unlock(&db->lock);
    return status;
}

uint64_t database_rest(database *db) {
    uv_mutex_lock(&db->lock);
    if (thread_now() >= db->used_at + REST_MS)
        close_file(db);
    uint64_t due = db->file.handle ? db->used_at + REST_MS : THREAD_NEVER;
    uv_mutex_unlock(&db->lock);
    return due;
}
