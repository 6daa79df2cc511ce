#include "draw/ruling.h"

#include "terminal/canvas.h"

#include "kit/base/common.h"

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

static void rule_board(const layout *l, const palette *p, const parlor_view *view, seams lines) {
    style look = p->solid ? p->board.face : p->quiet;
    canvas_fill(l->board, look, p->unicode ? "│" : "|");
    for (int row = 0; row <= view->rows; row++) {
        if (!(lines.rows >> row & 1))
            continue;
        int top = layout_cell(l, row, 0).top - 1;
        canvas_fill((area){top, l->board.left, 1, l->board.width}, look, p->unicode ? "─" : "-");
        for (int column = 0; column <= view->columns; column++)
            if (lines.columns >> column & 1)
                canvas_fill((area){top, layout_cell(l, row, column).left - 1, 1, 1}, look,
                            crossing(p, view, row, column));
    }
}

static void draw_coordinates(const layout *l, const palette *p, const parlor_view *view) {
    char text[PARLOR_WORD];
    for (int column = 0; column < view->columns; column++) {
        area above = {l->board.top - 1, layout_cell(l, 0, column).left, 1, l->tile.width};
        PRINT(text, "%c", 'a' + column);
        canvas_text(above, ALIGN_CENTRE, p->quiet, text);
    }
    for (int row = 0; row < view->rows; row++) {
        area beside = {layout_cell(l, row, 0).top + l->tile.height / 2,
                       l->board.left - ROW_NUMBER_WIDTH, 1, ROW_NUMBER_WIDTH - 1};
        PRINT(text, "%d", row + 1);
        canvas_text(beside, ALIGN_RIGHT, p->quiet, text);
    }
}

void ruling_draw(const layout *l, const palette *p, const parlor_view *view) {
    if (l->lines.rows || l->lines.columns)
        rule_board(l, p, view, l->lines);
    else if (p->solid)
        paint_board(l, p);
    else if (l->gap.width)
        rule_board(l, p, view, (seams){UINT32_MAX, UINT32_MAX});
    if (l->coordinates)
        draw_coordinates(l, p, view);
}
