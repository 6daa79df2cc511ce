#include "kit/sql/copying.h"

#include "kit/base/buffer.h"

#include <errno.h>
#include <unistd.h>

enum { BUSY_MS = 5000 };

bool sql_open_to_copy(connection *from, const char *path) {
    *from = (connection){0};
    if (access(path, F_OK) < 0 && errno == ENOENT)
        return false;
    from->status = sqlite3_open_v2(path, &from->handle, SQLITE_OPEN_READWRITE, NULL);
    sqlite3_busy_timeout(from->handle, BUSY_MS);
    sql_script(from, "BEGIN");
    return true;
}

/* A NULL is written out, since a parameter would have to name its type. */
static bool insert(const sql_row *row, connection *to, const char *into) {
    parlor_value values[PARLOR_MOST_VALUES];
    size_t count = 0;
    buffer sql = {0};
    buffer_print(&sql, "INSERT INTO %s VALUES (", into);
    for (int i = 0; i < MIN(sqlite3_column_count(row->statement), PARLOR_MOST_VALUES); i++) {
        int type = sqlite3_column_type(row->statement, i);
        buffer_print(&sql, "%s%s", i ? ", " : "", type == SQLITE_NULL ? "NULL" : "?");
        if (type == SQLITE_INTEGER)
            values[count++] = (parlor_value){PARLOR_NUMBER, .number = sql_integer(row, i)};
        else if (type == SQLITE_FLOAT)
            values[count++] = (parlor_value){PARLOR_REAL, .real = sql_real(row, i)};
        else if (type != SQLITE_NULL)
            values[count++] = (parlor_value){PARLOR_TEXT, .text = sql_text(row, i)};
    }
    buffer_add(&sql, ") ON CONFLICT DO NOTHING RETURNING 1");
    bool is_new = sql_run_with(to, buffer_text(&sql), values, count) != NULL;
    buffer_free(&sql);
    return is_new;
}

int64_t sql_copy(connection *from, const char *rows, const char *key, connection *to,
                 const char *into) {
    int64_t count = 0;
    for (sql_row *row = sql_run(from, rows, key ? "t" : "", key); row && to->status == SQLITE_OK;
         row = sql_next(from, row))
        count += insert(row, to, into);
    return count;
}
