#include "store/store.h"

#include "kit/disk/files.h"
#include "store/exclusions.h"
#include "store/games/plays.h"
#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUSY_MS = 500, TRIES = 3, BATCHES_FOR_A_QUESTION = 4 };

void store_close(store *s) {
    sql_close(&s->db);
}

int store_explain(const store *s, const connection *failed, parlor_error *error) {
    int status = failed->status;
    if (failed->server && status == SCHEMA_IS_NEWER)
        return FAIL(error, "the accounts in the database are from a newer version of Parlor");
    if (failed->server)
        return FAIL(error, "cannot keep accounts: %s", failed->cause.message);
    if (status == SCHEMA_IS_NEWER)
        return FAIL(error,
                    "%s/club.db is from a newer version of Parlor and is left as it is; upgrade to "
                    "have accounts",
                    s->folder);
    if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT)
        return FAIL(error,
                    "%s/club.db is damaged and is left as it is; `parlor admin restore` brings "
                    "accounts back from a backup",
                    s->folder);
    int cause = status == SQLITE_FULL    ? ENOSPC
                : status == SQLITE_IOERR ? sqlite3_system_errno(failed->handle)
                                         : 0;
    return FAIL(error, "cannot keep accounts in %s/club.db: %s", s->folder,
                cause ? strerror(cause) : sqlite3_errstr(status));
}

/* SQLite would create the file for everyone to read. */
static int open_file(store *s, parlor_error *error) {
    if (make_folders(s->folder, error) < 0)
        return FAIL(error, "cannot keep accounts: %s", error->message);
    char *path = str_format("%s/club.db", s->folder);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    int status = fd < 0 && errno != EEXIST
                     ? FAIL(error, "cannot keep accounts in %s: %s", path, strerror(errno))
                     : 0;
    if (fd >= 0)
        close(fd);
    if (status == 0) {
        s->db.status =
            sqlite3_open_v2(path, &s->db.handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
        sqlite3_busy_timeout(s->db.handle, BUSY_MS);
        schema_bring_up_to_date(s);
    }
    if (status == 0 && s->db.status != SQLITE_OK) {
        status = store_explain(s, &s->db, error);
        store_close(s);
    }
    free(path);
    return status;
}

static int open_session(store *s, parlor_error *error) {
    sql_connect(&s->db, s->server, "club");
    if (!s->has_schema)
        schema_bring_up_to_date(s);
    s->has_schema |= s->db.status == SQLITE_OK;
    return s->db.status == SQLITE_OK ? 0 : store_explain(s, &s->db, error);
}

/* Another process may write between our reading and our writing, which then has to begin again. */
static int transact(store *s, void (*work)(store *s, task *t), task *t, parlor_error *error) {
    for (int tries = 1;; tries++) {
        sql_script(&s->db, tries == 1 ? "BEGIN" : "BEGIN IMMEDIATE");
        work(s, t);
        sql_reset_all(&s->db);
        sql_script(&s->db, "COMMIT");
        if (s->db.status == SQLITE_OK)
            return 0;
        bool is_final = s->db.status != SQLITE_BUSY || tries == TRIES;
        store_explain(s, &s->db, error);
        sql_roll_back(&s->db);
        json_decref(t->reply);
        json_decref(t->found);
        t->reply = t->found = NULL;
        if (is_final)
            return PARLOR_EFAIL;
    }
}

/* A question is still answered if this fails. The chore that only takes games reports the cause. */
static int take_games(store *s, int batches, parlor_error *error) {
    int status;
    do
        status = transact(s, plays_take_some, &(task){0}, error);
    while (status == 0 && s->is_behind && --batches);
    s->is_unsure |= status < 0;
    return status;
}

/* A server flushes every commit. */
static int perform(store *s, const chore *c, task *t, parlor_error *error) {
    bool flushes = (c->flags & CHORE_MUST_LAST) && !s->server;
    if ((c->flags & CHORE_NEEDS_GAMES) &&
        take_games(s, c->work ? BATCHES_FOR_A_QUESTION : 1, error) < 0 && !c->work)
        return PARLOR_EFAIL;
    if (flushes)
        sql_script(&s->db, "PRAGMA synchronous = FULL");
    int status = c->work ? transact(s, c->work, t, error) : 0;
    if (flushes)
        sql_script(&s->db, "PRAGMA synchronous = NORMAL");
    parlor_error later; /* what the ledger has not been told, it is told the next time */
    if (status == 0 && (!c->work || (c->flags & CHORE_MUST_LAST)))
        transact(s, exclusions_pass_on, &(task){0}, &later);
    return status;
}

int store_do(store *s, const chore *c, task *t, parlor_error *error) {
    int64_t writes = sql_writes(&s->db);
    int status = s->server ? open_session(s, error) : s->db.handle ? 0 : open_file(s, error);
    if (status == 0)
        status = perform(s, c, t, error);
    s->has_written = sql_writes(&s->db) != writes;
    if (s->server)
        store_close(s);
    return status;
}
