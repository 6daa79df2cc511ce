#include "kit/sql/statements.h"

#include "kit/base/json.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static int status_of(int on_server) {
    return on_server == 0 ? SQLITE_OK : on_server == PARLOR_EFULL ? SQLITE_BUSY : SQLITE_ERROR;
}

void sql_connect(connection *c, parlor_sql *server, const char *part) {
    *c = (connection){.server = server, .part = part};
    c->session = server->open(server, part, &c->cause);
    c->status = c->session ? SQLITE_OK : SQLITE_ERROR;
}

sql_row *sql_prepare(connection *c, const char *sql) {
    if (c->status != SQLITE_OK)
        return NULL;
    for (size_t i = 0; i < c->count; i++)
        if (str_equal(c->prepared[i]->sql, sql)) {
            sql_reset(c->prepared[i]);
            return c->prepared[i];
        }
    sqlite3_stmt *statement = NULL;
    if (!c->server &&
        (c->status = sqlite3_prepare_v2(c->handle, sql, -1, &statement, NULL)) != SQLITE_OK)
        return NULL;
    sql_row *fresh = mem_alloc(1, sizeof *fresh);
    *fresh = (sql_row){.sql = str_copy(sql), .statement = statement, .server = c->server};
    c->prepared = mem_grow(c->prepared, &c->capacity, c->count, sizeof(sql_row *));
    return c->prepared[c->count++] = fresh;
}

sql_row *sql_next(connection *c, sql_row *statement) {
    if (!statement || c->status != SQLITE_OK)
        return NULL;
    if (c->server)
        return statement->rows && statement->next++ < c->server->count(statement->rows) ? statement
                                                                                        : NULL;
    int status = sqlite3_step(statement->statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        c->status = status;
    return status == SQLITE_ROW ? statement : NULL;
}

static void bind(sqlite3_stmt *statement, int index, const parlor_value *value) {
    if (value->kind == PARLOR_TEXT)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's own constant */
        sqlite3_bind_text(statement, index, value->text, -1, SQLITE_TRANSIENT);
    else if (value->kind == PARLOR_REAL)
        sqlite3_bind_double(statement, index, value->real);
    else
        sqlite3_bind_int64(statement, index, value->number);
}

sql_row *sql_run_with(connection *c, const char *sql, const parlor_value *values, size_t count) {
    sql_row *row = sql_prepare(c, sql);
    if (row && c->server) {
        c->status =
            status_of(c->server->run(c->session, sql, values, count, &row->rows, &c->cause));
        c->writes += strncmp(sql, "SELECT", strlen("SELECT")) != 0;
    }
    for (size_t i = 0; row && !c->server && i < count; i++)
        bind(row->statement, (int)i + 1, &values[i]);
    return sql_next(c, row);
}

sql_row *sql_run(connection *c, const char *sql, const char *kinds, ...) {
    parlor_value values[PARLOR_MOST_VALUES];
    size_t count = 0;
    va_list given;
    va_start(given, kinds);
    for (; kinds[count]; count++)
        if (kinds[count] == 't')
            values[count] = (parlor_value){PARLOR_TEXT, .text = va_arg(given, const char *)};
        else if (kinds[count] == 'r')
            values[count] = (parlor_value){PARLOR_REAL, .real = va_arg(given, double)};
        else
            values[count] = (parlor_value){PARLOR_NUMBER, .number = va_arg(given, int64_t)};
    va_end(given);
    return sql_run_with(c, sql, values, count);
}

static int64_t number_in(sql_row *row) {
    int64_t number = row ? sql_integer(row, 0) : 0;
    sql_reset(row);
    return number;
}

int64_t sql_number(connection *c, const char *sql) {
    return number_in(sql_run(c, sql, ""));
}

void sql_script(connection *c, const char *sql) {
    if (c->status == SQLITE_OK)
        c->status = c->server ? status_of(c->server->script(c->session, sql, &c->cause))
                              : sqlite3_exec(c->handle, sql, NULL, NULL, NULL);
}

void sql_roll_back(connection *c) {
    c->status = SQLITE_OK;
    sql_script(c, "ROLLBACK");
    c->status = SQLITE_OK;
}

int64_t sql_version(connection *c) {
    return number_in(
        c->server ? sql_run(c, "SELECT version FROM schema_version WHERE part = ?", "t", c->part)
                  : sql_run(c, "PRAGMA user_version", ""));
}

void sql_set_version(connection *c, int version) {
    char pragma[48];
    PRINT(pragma, "PRAGMA user_version = %d", version);
    if (c->server)
        sql_run(c,
                "INSERT INTO schema_version VALUES (?1, ?2)"
                " ON CONFLICT (part) DO UPDATE SET version = ?2",
                "ti", c->part, (int64_t)version);
    else
        sql_script(c, pragma);
}

int64_t sql_writes(const connection *c) {
    return c->handle ? sqlite3_total_changes(c->handle) : c->writes;
}

static const char *cell(const sql_row *row, int column) {
    return row->server ? row->server->cell(row->rows, row->next - 1, column)
                       : (const char *)sqlite3_column_text(row->statement, column);
}

const char *sql_text(const sql_row *row, int column) {
    const char *text = cell(row, column);
    return text ? text : "";
}

int64_t sql_integer(const sql_row *row, int column) {
    return row->server ? strtoll(sql_text(row, column), NULL, 10)
                       : sqlite3_column_int64(row->statement, column);
}

double sql_real(const sql_row *row, int column) {
    return row->server ? parse_decimal(sql_text(row, column))
                       : sqlite3_column_double(row->statement, column);
}

bool sql_is_null(const sql_row *row, int column) {
    return row->server ? !cell(row, column)
                       : sqlite3_column_type(row->statement, column) == SQLITE_NULL;
}

void sql_reset(sql_row *row) {
    if (!row)
        return;
    sqlite3_reset(row->statement);
    if (row->rows)
        row->server->release(row->rows);
    row->rows = NULL;
    row->next = 0;
}

void sql_reset_all(connection *c) {
    for (size_t i = 0; i < c->count; i++)
        sql_reset(c->prepared[i]);
}

void sql_close(connection *c) {
    sql_reset_all(c);
    for (size_t i = 0; i < c->count; i++) {
        sqlite3_finalize(c->prepared[i]->statement);
        free(c->prepared[i]->sql);
        free(c->prepared[i]);
    }
    free(c->prepared);
    sqlite3_close(c->handle);
    if (c->session)
        c->server->close(c->session);
    *c = (connection){0};
}
