#include "fields.h"

int fields_bind(const sql_row *prepared, const parlor_record *r) {
    sqlite3_stmt *statement = prepared->statement;
    int index = 1;
    sqlite3_bind_text(statement, index++, r->log, -1, SQLITE_STATIC);
    for (const record_field *f = record_fields; f->name; f++)
        if (f->kind == FIELD_TEXT)
            sqlite3_bind_text(statement, index++, record_text_in(r, f), -1, SQLITE_STATIC);
        else
            sqlite3_bind_int64(statement, index++, record_number_in(r, f));
    return index;
}

void fields_read(const sql_row *row, parlor_record *r) {
    *r = (parlor_record){.log = sql_is_null(row, 0) ? NULL : sql_text(row, 0), .log_size = -1};
    int column = 1;
    for (const record_field *f = record_fields; f->name; f++, column++)
        if (f->kind == FIELD_TEXT)
            record_set(r, f, sql_text(row, column), 0);
        else
            record_set(r, f, "", sql_integer(row, column));
    record_keep_in_range(r);
}
