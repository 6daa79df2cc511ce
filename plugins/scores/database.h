/* Opens the score file. Blocks; one thread at a time. */
#ifndef SCORES_DATABASE_H
#define SCORES_DATABASE_H

#include "kit/base/common.h"

#include <sqlite3.h>

typedef struct database {
    char *folder;
    char *path;
    sqlite3 *handle;      /* NULL while it is closed */
    parlor_error warning; /* "" unless a damaged file was set aside */
} database;

/* Creates the file if need be. One that is damaged is renamed and a new one made; one from a newer
 * version is refused untouched. Returns 0 or PARLOR_EFAIL. */
int database_open(database *db, parlor_error *error);
void database_close(database *db);

/* Explains an SQLite status, and closes the file: that rolls back, and opening it again looks for
 * damage. Returns PARLOR_EFAIL. */
int database_fail(database *db, int status, parlor_error *error);

#endif
