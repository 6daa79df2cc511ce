#include "link/query.h"

#include "kit/base/text.h"

#include <endian.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* PostgreSQL's own numbers for its types. */
enum { BOOL = 16, INT8 = 20, TEXT = 25, FLOAT8 = 701, TEXTS = 1009, INT8S = 1016, JSONB = 3802 };

enum { AS_TEXT, AS_BINARY };

static void add_32(buffer *out, size_t number) {
    uint32_t big = htobe32((uint32_t)number);
    buffer_append(out, (const char *)&big, sizeof big);
}

void array_add_text(array *a, const char *text, size_t length) {
    add_32(&a->elements, length);
    buffer_append(&a->elements, text, length);
    a->count++;
}

void array_add_word(array *a, const char *text) {
    array_add_text(a, text, strlen(text));
}

void array_add_number(array *a, int64_t number) {
    uint64_t big = htobe64((uint64_t)number);
    array_add_text(a, (const char *)&big, sizeof big);
}

static void array_free(array *a) {
    buffer_free(&a->elements);
    a->count = 0;
}

/* Takes over `bytes`, which must not have been consumed from. */
static void add(query *q, Oid type, int format, buffer bytes) {
    q->types[q->count] = type;
    q->formats[q->count] = format;
    q->lengths[q->count] = (int)bytes.length;
    q->values[q->count++] = bytes.block;
}

static void add_64(query *q, Oid type, const void *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = htobe64(bits);
    buffer bytes = {0};
    buffer_append(&bytes, (const char *)&bits, sizeof bits);
    add(q, type, AS_BINARY, bytes);
}

static void add_text(query *q, Oid type, const char *text) {
    buffer safe = {0};
    if (text) {
        buffer_append(&safe, "", 0);
        text_add_safely(&safe, text, true);
    }
    add(q, type, AS_TEXT, safe);
}

/* In binary, nothing in an element needs quoting. */
static void add_array(query *q, Oid type, Oid element, array *a) {
    size_t header[] = {1, 0, element, a->count, 1}; /* dimensions, no NULLs, ..., the first index */
    buffer bytes = {0};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        add_32(&bytes, header[i]);
    buffer_append(&bytes, buffer_text(&a->elements), a->elements.length);
    array_free(a);
    add(q, type, AS_BINARY, bytes);
}

void query_add(query *q, const parlor_value *value) {
    if (value->kind == PARLOR_TEXT)
        add_text(q, TEXT, value->text);
    else if (value->kind == PARLOR_REAL)
        add_64(q, FLOAT8, &value->real);
    else
        add_64(q, INT8, &value->number);
}

query query_of(const char *sql, const char *kinds, ...) {
    query q = {.sql = sql};
    va_list given;
    va_start(given, kinds);
    for (; *kinds; kinds++)
        if (*kinds == 't')
            add_text(&q, TEXT, va_arg(given, const char *));
        else if (*kinds == 'b')
            add_text(&q, BOOL, va_arg(given, int) ? "t" : "f");
        else if (*kinds == 'i')
            add_64(&q, INT8, &(int64_t){va_arg(given, int64_t)});
        else if (*kinds == 'j')
            add(&q, JSONB, AS_TEXT, va_arg(given, buffer));
        else
            add_array(&q, *kinds == 'T' ? TEXTS : INT8S, *kinds == 'T' ? TEXT : INT8,
                      va_arg(given, array *));
    va_end(given);
    return q;
}

void query_free(query *q) {
    while (q->count)
        free(q->values[--q->count]);
}

int64_t cell_number(const PGresult *rows, int row, int column) {
    return strtoll(PQgetvalue(rows, row, column), NULL, 10);
}

bool cell_flag(const PGresult *rows, int row, int column) {
    return *PQgetvalue(rows, row, column) == 't';
}
