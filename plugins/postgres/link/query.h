/* A statement with its parameters, which it owns, so that it can wait in a queue. */
#ifndef POSTGRES_QUERY_H
#define POSTGRES_QUERY_H

#include "kit/base/json.h"

#include <libpq-fe.h>
#include <parlor/sql.h>

/* The elements of an array, all texts or all numbers. All zeroes is an empty one. */
typedef struct array {
    buffer elements;
    size_t count;
} array;

/* The text must be UTF-8. */
void array_add_text(array *a, const char *text, size_t length);
void array_add_word(array *a, const char *text);
void array_add_number(array *a, int64_t number);

typedef struct query {
    const char *sql;
    int count;
    Oid types[PARLOR_MOST_VALUES];
    int formats[PARLOR_MOST_VALUES];
    int lengths[PARLOR_MOST_VALUES];
    char *values[PARLOR_MOST_VALUES];
} query;

/* `sql` is borrowed. `kinds` has a letter for each parameter: 't' for a text, which may be NULL and
 * is made valid; 'b' for a bool and 'i' for an int64_t; 'j' for a buffer of JSON, which it
 * takes over; and 'T' or 'I' for an array * of texts or of numbers, which is emptied. */
query query_of(const char *sql, const char *kinds, ...);
void query_add(query *q, const parlor_value *value);
void query_free(query *q);

int64_t cell_number(const PGresult *rows, int row, int column);
bool cell_flag(const PGresult *rows, int row, int column);

#endif
