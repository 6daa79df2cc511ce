#include "failures.h"

#include "kit/disk/files.h"
#include "schema.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool failure_is_damage(const connection *c) {
    return c->status == SQLITE_NOTADB || c->status == SQLITE_CORRUPT;
}

int failure_set_aside(const database *db, parlor_error *error) {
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
    if (status == 0) {
        set_error(
            error,
            "the score file was damaged; it is kept as %s, and a new one is made from the logs",
            kept);
        mailbox_warn(db->mail, error->message);
    }
    free(kept);
    return status;
}

/* SQLite's own words, such as "disk I/O error", do not tell what to mend. */
static int system_cause(const database *db, const connection *c) {
    int latest = errno;
    if (c->status == SQLITE_FULL)
        return ENOSPC;
    if (c->status == SQLITE_IOERR)
        return sqlite3_system_errno(c->handle) ? sqlite3_system_errno(c->handle) : latest;
    if (c->status != SQLITE_READONLY && c->status != SQLITE_CANTOPEN)
        return 0;
    if (access(db->path, R_OK | W_OK) < 0 && errno != ENOENT)
        return errno;
    return access(db->folder, W_OK) < 0 ? errno : sqlite3_system_errno(c->handle);
}

int failure_explain(const database *db, const connection *c, parlor_error *error) {
    if (c->status == SCHEMA_IS_NEWER)
        return FAIL(error,
                    "%s is from a newer version of Parlor and is left as it is; upgrade to keep "
                    "scores",
                    db->path);
    int cause = db->path ? system_cause(db, c) : 0;
    set_error(error, "cannot keep scores in %s: %s", db->is_private ? "a temporary file" : db->path,
              cause ? strerror(cause) : sqlite3_errstr(c->status));
    return c->status == SQLITE_BUSY ? PARLOR_EFULL : PARLOR_EFAIL;
}
