/* The code that adds another device, in letters and as a QR code. */
#include "club/pages.h"

#include <string.h>

enum { FULL_MARGIN = 4, LEAST_MARGIN = 2, MOST_MODULES = 177 };
enum { WORDS_WIDTH = 48, NARROWEST = 18, ROOMY_HEIGHT = 17 };

typedef struct symbol {
    const json_t *rows;
    int modules;
    int margin;
    bool halves; /* a character holds two modules; otherwise a module takes two characters */
} symbol;

static extent size_of(const symbol *s) {
    int side = s->modules + 2 * s->margin;
    return s->halves ? (extent){(side + 1) / 2, side} : (extent){side, 2 * side};
}

static bool is_dark(const symbol *s, int row, int column) {
    row -= s->margin;
    column -= s->margin;
    const char *line = row < 0 ? NULL : json_string_value(json_array_get(s->rows, (size_t)row));
    return line && row < s->modules && column >= 0 && (size_t)column < strlen(line) &&
           column < s->modules && line[column] == '1';
}

static void draw_symbol(const symbol *s, int top, int left, const palette *p) {
    static const char *const halves[] = {" ", "▀", "▄", "█"};
    extent size = size_of(s);
    for (int row = 0; row < size.height; row++) {
        for (int column = 0; column < size.width; column++) {
            area cell = {top + row, left + column, 1, 1};
            if (s->halves)
                canvas_fill(
                    cell, p->paper,
                    halves[is_dark(s, 2 * row, column) + 2 * is_dark(s, 2 * row + 1, column)]);
            else
                canvas_fill(cell, is_dark(s, row, column / 2) ? p->ink : p->paper, " ");
        }
    }
}

/* Narrows the margin if it must. Returns false if the symbol cannot stand beside the words. */
static bool fit(symbol *s, area where) {
    for (s->margin = FULL_MARGIN; s->modules && s->margin >= LEAST_MARGIN; s->margin--)
        if (size_of(s).height <= where.height && size_of(s).width + NARROWEST + 4 <= where.width)
            return true;
    return false;
}

static int put_words(area where, int row, style look, const char *text) {
    canvas_wrapped(where, row, ALIGN_LEFT, look, text);
    return row + canvas_count_rows(text, where.width) + (where.height >= ROOMY_HEIGHT - 1);
}

static void draw_words(club *c, area where, const palette *p, bool has_symbol) {
    const json_t *link = c->replies.said[SAID_LINK];
    int64_t left = ticker_left(&c->ticker, 1000 * CLAMP(json_number_at(link, "seconds"), 0, 86400),
                               c->replies.heard[SAID_LINK]);
    char text[256];
    canvas_fill(area_row(where, 0), p->counter, " ");
    canvas_text(where, ALIGN_CENTRE, p->counter, "Add a device");
    canvas_text(area_row(where, where.height - 1), ALIGN_LEFT, p->quiet, "enter copy   esc back");
    where.height--;
    PRINT(text, "Code: %.64s", json_text_at(link, "code"));
    int row = put_words(where, 1 + (where.height >= ROOMY_HEIGHT - 1), p->strong, text);
    PRINT(text, "It works once, for %s more.", ticker_clock(&c->ticker, left).text);
    row = put_words(where, row, p->plain, left ? text : "It has run out.");
    row = put_words(where, row, p->plain,
                    has_symbol ? "On the other device, scan this, or choose \"Sign in\" and type "
                                 "the code."
                               : "On the other device, choose \"Sign in\" and type the code. A "
                                 "larger window shows it as a QR code.");
    PRINT(text, "%s", json_text_at(link, "address"));
    put_words(where, row, p->plain, text);
}

static int draw(club *c, area where, const palette *p) {
    const json_t *rows = json_object_get(c->replies.said[SAID_LINK], "qr");
    symbol s = {rows, (int)MIN(json_array_size(rows), MOST_MODULES), 0, p->unicode};
    bool fits = fit(&s, where);
    extent size = fits ? size_of(&s) : (extent){0, -2};
    int words = MIN(where.width - size.width - (fits ? 4 : 2), WORDS_WIDTH);
    int height = MIN(MAX(size.height, ROOMY_HEIGHT), where.height);
    int left = (where.width - size.width - 2 - words) / 2;
    if (fits)
        draw_symbol(&s, (where.height - size.height) / 2, left, p);
    draw_words(c, (area){(where.height - height) / 2, left + size.width + 2, height, words}, p,
               fits);
    return where.height;
}

static void build(club *c, sheet *s) {
    sheet_add(s, "", "")->copied = json_text_at(c->replies.said[SAID_LINK], "code");
}

const club_page link_page = {.build = build, .draw = draw, .fills_window = true};
