#include "fields.h"

#include "kit/sql/statements.h"

#include <string.h>

typedef struct field {
    const char *name;
    size_t offset, size;
    enum { TEXT, SMALL, LARGE, FLAG } kind;
} field;

#define AS_FIELD(column, member, kind)                                                             \
    {#column, offsetof(parlor_record, member), sizeof((parlor_record *)0)->member, kind},

static const field fields[] = {AS_FIELD(id, id, TEXT) RECORD_FIELDS(AS_FIELD)};

static const char *text_in(const parlor_record *r, const field *f) {
    return (const char *)r + f->offset;
}

static int64_t number_in(const parlor_record *r, const field *f) {
    const void *at = text_in(r, f);
    return f->kind == FLAG    ? *(const bool *)at
           : f->kind == SMALL ? *(const int *)at
                              : *(const int64_t *)at;
}

static void set(parlor_record *r, const field *f, const char *text, int64_t number) {
    void *at = (char *)r + f->offset;
    if (f->kind == TEXT)
        print_into(at, f->size, "%s", text);
    else if (f->kind == FLAG)
        *(bool *)at = number;
    else if (f->kind == SMALL)
        *(int *)at = (int)number;
    else
        *(int64_t *)at = number;
}

/* Anyone can edit the file, and seats are used as indexes. */
static void keep_in_range(parlor_record *r) {
    r->seats = CLAMP(r->seats, 1, PARLOR_MAX_SEATS);
    r->own_seat = CLAMP(r->own_seat, 0, r->seats - 1);
    r->winner = CLAMP(r->winner, PARLOR_NOBODY, r->seats - 1);
    r->turn = CLAMP(r->turn, PARLOR_NOBODY, r->seats - 1);
}

int fields_bind(sqlite3_stmt *statement, const parlor_record *r) {
    int index = 1;
    sqlite3_bind_text(statement, index++, r->log, -1, SQLITE_STATIC);
    for (const field *f = fields; f < fields + COUNT_OF(fields); f++)
        if (f->kind == TEXT)
            sqlite3_bind_text(statement, index++, text_in(r, f), -1, SQLITE_STATIC);
        else
            sqlite3_bind_int64(statement, index++, number_in(r, f));
    return index;
}

void fields_read(sqlite3_stmt *row, parlor_record *r) {
    *r = (parlor_record){.log = (const char *)sqlite3_column_text(row, 0), .log_size = -1};
    for (int i = 0; i < (int)COUNT_OF(fields); i++)
        if (fields[i].kind == TEXT)
            set(r, &fields[i], sql_text(row, i + 1), 0);
        else
            set(r, &fields[i], "", sqlite3_column_int64(row, i + 1));
    keep_in_range(r);
}

json_t *fields_to_json(const parlor_record *r) {
    json_t *object = json_pack("{ss*}", "log", r->log);
    object = object ? object : json_object(); /* its path is not UTF-8 */
    for (const field *f = fields; f < fields + COUNT_OF(fields); f++)
        json_put(object, f->name,
                 f->kind == TEXT ? json_string(text_in(r, f)) : json_integer(number_in(r, f)));
    return object;
}

void fields_from_json(const json_t *object, parlor_record *r) {
    *r = (parlor_record){.log = json_string_value(json_object_get(object, "log")), .log_size = -1};
    for (const field *f = fields; f < fields + COUNT_OF(fields); f++)
        set(r, f, json_text_at(object, f->name), json_number_at(object, f->name));
    keep_in_range(r);
}
