#include "draw/piece.h"

#include "kit/base/common.h"

#include <math.h>

enum { LEAST_ROWS = 3 };

typedef struct shape {
    const char *label;
    double radius; /* to the middle of the outermost pixels */
    double stroke;
} shape;

/* `x` and `y` are pixels from the centre. */
static bool covers(const shape *s, double x, double y) {
    if (str_equal(s->label, "X"))
        return fabs(fabs(x) - fabs(y)) < s->stroke && MAX(fabs(x), fabs(y)) <= s->radius &&
               fabs(x) + fabs(y) <= 2 * s->radius - (s->stroke > 1);
    double depth = s->radius + 0.4 - hypot(x, y);
    return depth >= 0 && (!str_equal(s->label, "O") || depth < s->stroke);
}

static void draw_fine(area tile, style look, const char *label, double scale) {
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    int half = MIN(tile.height, tile.width / 2);
    double radius = (half - 1 - (half > 5)) * scale;
    shape s = {label, radius, half > 4 ? 1.5 : 1};
    for (int row = 0; row < tile.height; row++) {
        for (int column = 0; column < tile.width; column++) {
            int x = column - tile.width / 2, y = 2 * row - tile.height;
            int halves = covers(&s, x, y) + 2 * covers(&s, x, y + 1);
            canvas_fill((area){tile.top + row, tile.left + column, 1, 1}, look, blocks[halves]);
        }
    }
}

static void draw_plain(area tile, style look, const char *label) {
    static const char *const cross[] = {"\\ /", " X ", "/ \\"}, *const ring[] = {".-.", "|O|",
                                                                                 "'-'"};
    const char *const *rows = str_equal(label, "X") ? cross : str_equal(label, "O") ? ring : NULL;
    int middle = tile.height / 2;
    if (!rows || tile.height < LEAST_ROWS) {
        canvas_text(area_row(tile, middle), ALIGN_CENTRE, look, label);
        return;
    }
    for (int i = 0; i < LEAST_ROWS; i++)
        canvas_text(area_row(tile, middle - 1 + i), ALIGN_CENTRE, look, rows[i]);
}

void piece_draw(area tile, style look, const char *label, bool fine, double scale) {
    if (fine && tile.height >= LEAST_ROWS)
        draw_fine(tile, look, label, scale);
    else
        draw_plain(tile, look, label);
}
