#include "terminal/canvas.h"

#include "kit/base/text.h"

#include <utf8proc.h>
#include <wchar.h>

enum { MOST_CHARACTERS = 1024 };

typedef struct glyphs {
    wchar_t items[MOST_CHARACTERS];
    int count;
} glyphs;

static void decode(const char *text, glyphs *out) {
    buffer safe = {0};
    text_add_safely(&safe, text, true);
    const utf8proc_uint8_t *next = (const utf8proc_uint8_t *)buffer_text(&safe);
    for (out->count = 0; *next && out->count < MOST_CHARACTERS; out->count++) {
        utf8proc_int32_t character;
        next += utf8proc_iterate(next, -1, &character);
        out->items[out->count] = character == '\n' || wcwidth(character) >= 0 ? character : '?';
    }
    buffer_free(&safe);
}

static int width_of(const wchar_t *text, int count) {
    int width = 0;
    for (int i = 0; i < count; i++)
        width += MAX(wcwidth(text[i]), 0);
    return width;
}

/* How many characters of the first line fit in `width` columns. */
static int fitting(const wchar_t *text, int count, int width) {
    int taken = 0;
    for (; taken < count && text[taken] != '\n'; taken++) {
        width -= wcwidth(text[taken]);
        if (width < 0)
            break;
    }
    return taken;
}

static int put(area where, alignment align, style look, const wchar_t *text, int count) {
    int width = width_of(text, count);
    int spare = where.width - width;
    int indent = align == ALIGN_LEFT ? 0 : align == ALIGN_RIGHT ? spare : (spare + 1) / 2;
    attr_set(look.attributes, look.pair, NULL);
    if (count > 0 && where.height > 0)
        mvaddnwstr(where.top, where.left + indent, text, count);
    return width;
}

int canvas_width(const char *text) {
    glyphs line;
    decode(text, &line);
    return width_of(line.items, line.count);
}

void canvas_fill(area where, style look, const char *glyph) {
    glyphs one;
    decode(glyph, &one);
    cchar_t cell;
    setcchar(&cell, (wchar_t[]){one.count ? one.items[0] : ' ', 0}, look.attributes, look.pair,
             NULL);
    attr_set(A_NORMAL, 0, NULL);
    for (int row = 0; row < where.height; row++)
        mvhline_set(where.top + row, where.left, &cell, where.width);
}

int canvas_text(area where, alignment align, style look, const char *text) {
    enum { DOTS = 3 };
    glyphs line;
    decode(text, &line);
    int count = fitting(line.items, line.count, where.width);
    if (count < line.count && where.width > DOTS) {
        count = MIN(fitting(line.items, count, where.width - DOTS), MOST_CHARACTERS - DOTS);
        wmemset(line.items + count, '.', DOTS);
        count += DOTS;
    }
    return put(where, align, look, line.items, count);
}

/* Returns the length of the row that begins at `*start`, and moves that to the next row. */
static int next_row(const glyphs *text, int *start, int width) {
    const wchar_t *row = text->items + *start;
    int rest = text->count - *start;
    int fits = MAX(fitting(row, rest, width), 1);
    int length = fits;
    while (fits < rest && length > 0 && row[length] != ' ' && row[length] != '\n')
        length--;
    *start += length ? length + 1 : fits;
    return length ? length : fits;
}

int canvas_count_rows(const char *text, int width) {
    glyphs all;
    decode(text, &all);
    int rows = 0;
    for (int start = 0; start < all.count; rows++)
        next_row(&all, &start, width);
    return rows;
}

void canvas_wrapped(area where, int row, alignment align, style look, const char *text) {
    glyphs all;
    decode(text, &all);
    for (int start = 0; start < all.count; row++) {
        const wchar_t *first = all.items + start;
        int length = next_row(&all, &start, where.width);
        if (row >= 0 && row < where.height)
            put(area_row(where, row), align, look, first, length);
    }
}

void canvas_paragraph(area where, style look, const char *text) {
    int row = MIN(where.height - canvas_count_rows(text, where.width), 0);
    canvas_wrapped(where, row, ALIGN_CENTRE, look, text);
}

void canvas_strip(area row, style look, const char *text, const char *brief) {
    canvas_fill(row, look, " ");
    canvas_text(row, ALIGN_CENTRE, look, canvas_width(text) <= row.width ? text : brief);
}
