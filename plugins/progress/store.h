/* What reviews have found, and the drills: in progress.db, or on a site in its database. Each
 * thread has a store of its own. */
#ifndef PROGRESS_STORE_H
#define PROGRESS_STORE_H

#include "kit/base/json.h"
#include "kit/sql/statements.h"

#include <parlor/coaching.h>

/* Start one with its first six fields. */
typedef struct store {
    const char *folder; /* may be NULL */
    parlor_sql *server; /* of a site, or NULL */
    parlor_ledger *ledger;
    const parlor_coaching *coaching;
    const atomic_bool *cancelled;
    bool serving;

    connection db;
    int64_t date; /* of the present task */
} store;

/* A task goes between these two. Unless it `writes`, a file that is missing is not made, and reads
 * as an empty one. Both return 0 or PARLOR_EFAIL. A damaged file is set aside as `*.damaged`. */
int store_open(store *s, bool writes, parlor_error *error);
int store_close(store *s, parlor_error *error);

/* Copies progress.db to the server. Returns 0 or PARLOR_EFAIL. */
int store_import(store *s, parlor_error *error);

#endif
