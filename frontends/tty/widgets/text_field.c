#include "widgets/text_field.h"

#include "terminal/keys.h"

#include <string.h>

void text_field_set(text_field *f, const char *text) {
    PRINT(f->text, "%s", text);
    f->caret = strlen(f->text);
    f->selected = true;
}

static bool is_inside_character(const text_field *f, size_t at) {
    return (f->text[at] & 0xC0) == 0x80;
}

static size_t before(const text_field *f, size_t at) {
    while (at > 0 && is_inside_character(f, --at)) {
    }
    return at;
}

static size_t after(const text_field *f, size_t at) {
    while (f->text[at] && is_inside_character(f, ++at)) {
    }
    return at;
}

static size_t line_start(const text_field *f, size_t at) {
    while (at > 0 && f->text[at - 1] != '\n')
        at--;
    return at;
}

static size_t line_end(const text_field *f, size_t at) {
    return at + strcspn(f->text + at, "\n");
}

/* The place under or over the caret in the line that begins at `start`. */
static size_t same_column(const text_field *f, size_t start) {
    for (size_t at = line_start(f, f->caret); at < f->caret; at = after(f, at))
        start = MIN(after(f, start), line_end(f, start));
    return start;
}

static size_t moved_caret(const text_field *f, int key) {
    size_t start = line_start(f, f->caret), end = line_end(f, f->caret);
    switch (key) {
    case PRESS_LEFT:
        return before(f, f->caret);
    case PRESS_RIGHT:
        return after(f, f->caret);
    case PRESS_UP:
        return start ? same_column(f, line_start(f, start - 1)) : f->caret;
    case PRESS_DOWN:
        return f->text[end] ? same_column(f, end + 1) : f->caret;
    default:
        return key == PRESS_HOME ? start : end;
    }
}

static void erase_back_to(text_field *f, size_t from) {
    memmove(f->text + from, f->text + f->caret, strlen(f->text + f->caret) + 1);
    f->caret = from;
}

bool text_field_press(text_field *f, int key) {
    bool ends_crlf = key == '\n' && f->last_key == '\r';
    bool erases = key_is_backspace(key) || key == CONTROL('U');
    bool types = key_is_enter(key) || key == '\t' || (key >= ' ' && key <= UINT8_MAX);
    f->last_key = key;
    if (key >= PRESS_LEFT && key <= PRESS_END) {
        f->caret = moved_caret(f, key);
        f->selected = false;
    }
    if (ends_crlf || !(erases || types))
        return false;
    if (f->selected || key == CONTROL('U'))
        text_field_set(f, "");
    f->selected = false;
    if (erases) {
        erase_back_to(f, before(f, f->caret));
    } else if (strlen(f->text) + 1 < sizeof f->text) {
        memmove(f->text + f->caret + 1, f->text + f->caret, strlen(f->text + f->caret) + 1);
        f->text[f->caret++] = (char)(key == '\r' ? '\n' : key);
    }
    return true;
}

static void draw_line(const text_field *f, size_t at, size_t skipped, area row, const palette *p,
                      bool focused) {
    size_t end = line_end(f, at);
    for (size_t column = 0; row.width > 0; at = after(f, at), column++) {
        char glyph[8] = " ";
        if (at < end)
            PRINT(glyph, "%.*s", (int)(after(f, at) - at),
                  f->text[at] == '\t' ? ">" : f->text + at);
        bool marked = focused && (at == f->caret || (f->selected && at < end));
        style look = marked ? p->selected : f->text[at] == '\t' ? p->quiet : p->plain;
        if (column >= skipped)
            row = area_after(row, canvas_text(row, ALIGN_LEFT, look, glyph));
        if (at == end)
            break;
    }
}

/* It scrolls just far enough to show the caret. */
void text_field_draw(const text_field *f, area where, const palette *p, bool focused) {
    size_t at = line_start(f, f->caret), column = 0;
    for (size_t i = at; i < f->caret; i = after(f, i))
        column++;
    size_t skipped = column - MIN(column, (size_t)MAX(where.width - 1, 0));
    for (int row = 1; row < where.height && at; row++)
        at = line_start(f, at - 1);
    for (int row = 0; row < where.height; row++, at++) {
        draw_line(f, at, skipped, area_row(where, row), p, focused);
        at = line_end(f, at);
        if (!f->text[at])
            break;
    }
}
