#include "draw/ruling.h"

#include "terminal/canvas.h"

#include "kit/base/common.h"

static void paint_board(const layout *l, const palette *p) {
    canvas_fill(l->board, p->board.blank, " ");
    if (has_thin_gaps(l, p))
        canvas_fill(area_row(l->board, 0), p->board.edge, "▄");
}

typedef struct rules {
    const parlor_view *view;
    const parlor_details *details;
} rules;

/* A number that two cells share if no line runs between them. Off the board it is -1. */
static ptrdiff_t patch_at(rules r, int row, int column) {
    if (row < 0 || row >= r.view->rows || column < 0 || column >= r.view->columns)
        return -1;
    int cell = row * r.view->columns + column;
    if (!r.details->region_count)
        return cell;
    const parlor_region *region = region_at(r.view, r.details, cell);
    return region ? region - r.details->regions : PARLOR_MAX_REGIONS;
}

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8 };

/* The lines that leave a cell's top left corner. */
static int arms_at(rules r, int row, int column) {
    ptrdiff_t here = patch_at(r, row, column), above = patch_at(r, row - 1, column);
    ptrdiff_t left = patch_at(r, row, column - 1), across = patch_at(r, row - 1, column - 1);
    return (across != above) * UP | (left != here) * DOWN | (across != left) * LEFT |
           (above != here) * RIGHT;
}

static const char *glyph(const palette *p, int arms) {
    static const char *const fine[] = {" ", "│", "│", "│", "─", "┘", "┐", "┤",
                                       "─", "└", "┌", "├", "─", "┴", "┬", "┼"};
    if (p->unicode || !arms)
        return fine[arms];
    return arms < LEFT ? "|" : arms & (UP | DOWN) ? "+" : "-";
}

static void rule_board(const layout *l, const palette *p, rules r, seams lines) {
    style look = p->solid ? p->board.face : p->quiet;
    canvas_fill(l->board, look, " ");
    for (int row = 0; row <= r.view->rows; row++)
        for (int column = 0; column <= r.view->columns; column++) {
            area cell = layout_cell(l, row, column);
            bool above = lines.rows >> row & 1, beside = lines.columns >> column & 1;
            int arms = arms_at(r, row, column);
            if (above && arms & RIGHT)
                canvas_fill(area_row(cell, -1), look, glyph(p, RIGHT));
            if (beside && arms & DOWN)
                canvas_fill((area){cell.top, cell.left - 1, cell.height, 1}, look, glyph(p, DOWN));
            if (above && beside)
                canvas_fill((area){cell.top - 1, cell.left - 1, 1, 1}, look, glyph(p, arms));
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

void ruling_draw(const layout *l, const palette *p, const parlor_view *view,
                 const parlor_details *details) {
    if (l->lines.rows || l->lines.columns)
        rule_board(l, p, (rules){view, details}, l->lines);
    else if (p->solid)
        paint_board(l, p);
    else if (l->gap.width)
        rule_board(l, p, (rules){view, details}, (seams){UINT32_MAX, UINT32_MAX});
    if (l->coordinates)
        draw_coordinates(l, p, view);
}
