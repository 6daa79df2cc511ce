/* One SQLite connection, with its statements prepared once. After the first failure nothing more is
 * done, so a run of statements needs to be checked only at its end. */
#ifndef KIT_STATEMENTS_H
#define KIT_STATEMENTS_H

#include "kit/base/common.h"

#include <sqlite3.h>

typedef struct connection {
    sqlite3 *handle; /* NULL while it is closed */
    int status;
    sqlite3_stmt **prepared;
    size_t count, capacity;
} connection;

/* Ready to be bound; or NULL after a failure. */
sqlite3_stmt *sql_prepare(connection *c, const char *sql);

/* Returns the statement at its next row, or NULL if there is none. Takes NULL. */
sqlite3_stmt *sql_next(connection *c, sqlite3_stmt *statement);

/* Prepares, binds and takes the first step. `kinds` has a letter for each parameter: 't' for a
 * text, which may be NULL, 'i' for an int64_t and 'r' for a double. */
sqlite3_stmt *sql_run(connection *c, const char *sql, const char *kinds, ...);

/* The first column of the first row, or 0. */
int64_t sql_number(connection *c, const char *sql);

/* For statements that run once. */
void sql_script(connection *c, const char *sql);

NEVER_NULL const char *sql_text(sqlite3_stmt *row, int column);

/* Ends the reading of statements that were left at a row. */
void sql_reset_all(connection *c);
void sql_close(connection *c);

#endif
