/* One connection, to a SQLite file or to a site's server, with its statements prepared once. After
 * the first failure nothing more is done, so a run of statements needs to be checked only at its
 * end. parlor/sql.h says which statements suit both. */
#ifndef KIT_STATEMENTS_H
#define KIT_STATEMENTS_H

#include "kit/base/common.h"

#include <parlor/sql.h>
#include <sqlite3.h>

/* A statement, at one of the rows that it has given. */
typedef struct sql_row {
    char *sql;
    sqlite3_stmt *statement; /* in a file; or else: */
    const parlor_sql *server;
    parlor_rows *rows;
    size_t next;
} sql_row;

typedef struct connection {
    sqlite3 *handle; /* NULL while it is closed, and on a server */
    parlor_sql *server;
    parlor_session *session;
    const char *part;
    int status;         /* one of SQLite's, also on a server */
    parlor_error cause; /* of a server's failure */
    int64_t writes;     /* that have been sent to a server */
    sql_row **prepared;
    size_t count, capacity;
} connection;

/* Opens it on a server, for the tables of that `part`. */
void sql_connect(connection *c, parlor_sql *server, const char *part);

/* For a file: ready to be bound; or NULL after a failure. */
sql_row *sql_prepare(connection *c, const char *sql);

/* Returns the statement at its next row, or NULL if there is none. Takes NULL. */
sql_row *sql_next(connection *c, sql_row *statement);

/* Prepares, binds and takes the first step. `kinds` has a letter for each parameter: 't' for a
 * text, which may be NULL, 'i' for an int64_t and 'r' for a double. */
sql_row *sql_run(connection *c, const char *sql, const char *kinds, ...);
sql_row *sql_run_with(connection *c, const char *sql, const parlor_value *values, size_t count);

/* The first column of the first row, or 0. */
int64_t sql_number(connection *c, const char *sql);

/* For statements that run once. */
void sql_script(connection *c, const char *sql);

/* Also forgets the failure. */
void sql_roll_back(connection *c);

/* Of its tables; 0 if there are none yet. */
int64_t sql_version(connection *c);
void sql_set_version(connection *c, int version);

/* A number that rises whenever something has been written. */
int64_t sql_writes(const connection *c);

NEVER_NULL const char *sql_text(const sql_row *row, int column);
int64_t sql_integer(const sql_row *row, int column);
double sql_real(const sql_row *row, int column);
bool sql_is_null(const sql_row *row, int column);

/* Each ends the reading of statements that were left at a row. The first takes NULL. */
void sql_reset(sql_row *row);
void sql_reset_all(connection *c);

void sql_close(connection *c);

#endif
