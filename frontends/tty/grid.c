#include "grid.h"

#include "kit/base.h"

#include <inttypes.h>
#include <string.h>

/* Gaps of one column are matched by gaps of half a row: each tile reaches into the row below. */
static bool has_thin_gaps(const layout *l, const palette *p) {
    return p->solid && p->unicode && l->gap.width == 1;
}

/* 262144 becomes "262k" if it must. */
static void fit_label(char fitted[PARLOR_WORD], const char *label, int width) {
    uint64_t value = 0;
    print_into(fitted, PARLOR_WORD, "%s", label);
    if ((int)strlen(label) <= width || !parse_number(label, &value))
        return;
    for (const char *unit = "kMGT"; *unit && (int)strlen(fitted) > width; unit++) {
        value /= 1000;
        print_into(fitted, PARLOR_WORD, "%" PRIu64 "%c", value, *unit);
    }
}

static void draw_tile(const layout *l, const palette *p, area where, const parlor_cell *cell) {
    bool empty = cell->style == PARLOR_EMPTY;
    int rank = cell->style == PARLOR_PIECE ? cell->shade + 1 : cell->shade;
    const surface *look = empty ? &p->empty : palette_tile(p, rank);
    canvas_fill(where, look->blank, " ");
    if (has_thin_gaps(l, p))
        canvas_fill(area_row(where, where.height), look->edge, "▀");

    char label[PARLOR_WORD];
    bool touching = l->gap.width == 0;
    fit_label(label, empty && touching ? "." : cell->label, where.width - touching);
    area middle = area_row(where, where.height / 2);
    if (*label && p->solid)
        canvas_fill(middle, look->face, " "); /* one change of colour for the row, not three */
    canvas_text(middle, ALIGN_CENTRE, look->face, label);
}

static void paint_board(const layout *l, const palette *p) {
    canvas_fill(l->board, p->board.blank, " ");
    if (has_thin_gaps(l, p))
        canvas_fill(area_row(l->board, 0), p->board.edge, "▄");
}

static const char *crossing(const palette *p, const parlor_view *view, int row, int column) {
    static const char *const crossings[3][3] = {{"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}};
    if (!p->unicode)
        return "+";
    return crossings[(row > 0) + (row == view->rows)][(column > 0) + (column == view->columns)];
}

static void rule_board(const layout *l, const palette *p, const parlor_view *view) {
    canvas_fill(l->board, p->quiet, p->unicode ? "│" : "|");
    for (int row = 0; row <= view->rows; row++) {
        area rule = area_row(l->board, row * (l->tile.height + 1));
        canvas_fill(rule, p->quiet, p->unicode ? "─" : "-");
        for (int column = 0; column <= view->columns; column++)
            canvas_fill((area){rule.top, layout_cell(l, row, column).left - 1, 1, 1}, p->quiet,
                        crossing(p, view, row, column));
    }
}

void grid_draw(const layout *l, const palette *p, const parlor_view *view) {
    if (p->solid)
        paint_board(l, p);
    else if (l->gap.width)
        rule_board(l, p, view);
    for (int i = 0; i < view->rows * view->columns; i++)
        draw_tile(l, p, layout_cell(l, i / view->columns, i % view->columns), &view->cells[i]);
}
