#include "kit/sql/statements.h"

#include <stdarg.h>
#include <stdlib.h>

sqlite3_stmt *sql_prepare(connection *c, const char *sql) {
    if (c->status != SQLITE_OK)
        return NULL;
    for (size_t i = 0; i < c->count; i++)
        if (str_equal(sqlite3_sql(c->prepared[i]), sql)) {
            sqlite3_reset(c->prepared[i]);
            return c->prepared[i];
        }
    sqlite3_stmt *fresh = NULL;
    if ((c->status = sqlite3_prepare_v2(c->handle, sql, -1, &fresh, NULL)) != SQLITE_OK)
        return NULL;
    c->prepared = mem_grow(c->prepared, &c->capacity, c->count, sizeof(sqlite3_stmt *));
    return c->prepared[c->count++] = fresh;
}

sqlite3_stmt *sql_next(connection *c, sqlite3_stmt *statement) {
    int status = statement && c->status == SQLITE_OK ? sqlite3_step(statement) : SQLITE_DONE;
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        c->status = status;
    return status == SQLITE_ROW ? statement : NULL;
}

sqlite3_stmt *sql_run(connection *c, const char *sql, const char *kinds, ...) {
    sqlite3_stmt *statement = sql_prepare(c, sql);
    va_list values;
    va_start(values, kinds);
    for (int i = 0; statement && kinds[i]; i++)
        if (kinds[i] == 't')
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's own constant */
            sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_TRANSIENT);
        else if (kinds[i] == 'r')
            sqlite3_bind_double(statement, i + 1, va_arg(values, double));
        else
            sqlite3_bind_int64(statement, i + 1, va_arg(values, int64_t));
    va_end(values);
    return sql_next(c, statement);
}

int64_t sql_number(connection *c, const char *sql) {
    sqlite3_stmt *row = sql_run(c, sql, "");
    int64_t number = row ? sqlite3_column_int64(row, 0) : 0;
    sqlite3_reset(row);
    return number;
}

void sql_script(connection *c, const char *sql) {
    if (c->status == SQLITE_OK)
        c->status = sqlite3_exec(c->handle, sql, NULL, NULL, NULL);
}

const char *sql_text(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

void sql_reset_all(connection *c) {
    for (size_t i = 0; i < c->count; i++)
        sqlite3_reset(c->prepared[i]);
}

void sql_close(connection *c) {
    for (size_t i = 0; i < c->count; i++)
        sqlite3_finalize(c->prepared[i]);
    free(c->prepared);
    sqlite3_close(c->handle);
    *c = (connection){0};
}
