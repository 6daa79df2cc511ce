/* Text cut into rows and cells, of any lengths. */
#ifndef GAME_2048_SHEET_H
#define GAME_2048_SHEET_H

#include <stdbool.h>
#include <stddef.h>

/* One without length is a blank between two separators. */
typedef struct field {
    const char *text;
    size_t length;
} field;

typedef struct sheet_row {
    size_t first;
    size_t count;
} sheet_row;

/* All zeroes is an empty one. */
typedef struct sheet {
    field *fields;
    size_t field_count, field_capacity;
    sheet_row *rows;
    size_t row_count, row_capacity;
    bool framed; /* its rows stood between bars, so each blank is a cell */
} sheet;

/* The fields point into `text`. */
void sheet_cut(sheet *s, const char *text);
void sheet_free(sheet *s);

static inline field sheet_at(const sheet *s, size_t row, size_t column) {
    return column < s->rows[row].count ? s->fields[s->rows[row].first + column] : (field){"", 0};
}

#endif
