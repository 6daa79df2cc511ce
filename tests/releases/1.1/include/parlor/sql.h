/* A database server that services share, in place of a SQLite file each: an extension that the
 * keeper of a site offers. Any thread; every call blocks, and borrows what it is given. It is
 * alive until the keeper stops, by when every session must be closed. The structs here never
 * change.
 *
 * Statements are those that SQLite and PostgreSQL both understand, written as for SQLite: with `?`
 * and `?N` for parameters, and its types INT, REAL and TEXT. Its hints WITHOUT ROWID and INDEXED BY
 * are dropped. Transactions are SQLite's too: `BEGIN` sees one moment and may only read, and
 * `BEGIN IMMEDIATE` waits until it is the one writer of its part, on all hosts. */
#ifndef PARLOR_SQL_H
#define PARLOR_SQL_H

#include <parlor/plugin.h>

#define PARLOR_SQL "sql/1"

enum { PARLOR_MOST_VALUES = 24 }; /* for the parameters of one statement */

typedef struct parlor_value {
    enum { PARLOR_TEXT, PARLOR_NUMBER, PARLOR_REAL } kind;
    const char *text; /* may be NULL */
    int64_t number;
    double real;
} parlor_value;

typedef struct parlor_session parlor_session; /* for one thread at a time */
typedef struct parlor_rows parlor_rows;

typedef struct parlor_sql parlor_sql;
struct parlor_sql {
    /* `part` names the service's tables as a whole, and must outlast the session. Their version is
     * in the table `schema_version (part, version)`. Sessions are cheap, so keep one only for a
     * task. Returns NULL with an error if the server is away. */
    parlor_session *(*open)(parlor_sql *self, const char *part, parlor_error *error);
    /* Rolls back what has not been committed. */
    void (*close)(parlor_session *session);

    /* Each returns 0; PARLOR_EFULL if the transaction should be rolled back and tried again as a
     * writer; or PARLOR_EFAIL. After 0, the caller owns the rows and must `release` them. A script
     * has any number of statements, and no parameters. */
    int (*run)(parlor_session *session, const char *statement, const parlor_value *values,
               size_t count, parlor_rows **rows, parlor_error *error);
    int (*script)(parlor_session *session, const char *statements, parlor_error *error);

    size_t (*count)(const parlor_rows *rows);
    /* A value as text, or NULL. Alive until `release`. */
    const char *(*cell)(const parlor_rows *rows, size_t row, int column);
    void (*release)(parlor_rows *rows);
};

#endif
