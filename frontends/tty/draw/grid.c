#include "draw/grid.h"

#include "draw/cursor.h"
#include "draw/piece.h"

#include "kit/base/common.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Gaps of one column are matched by gaps of half a row: each tile reaches into the row below. */
static bool has_thin_gaps(const layout *l, const palette *p) {
    return p->solid && p->unicode && l->gap.width == 1;
}

void grid_fit_label(char fitted[PARLOR_WORD], const char *label, int width) {
    uint64_t value = 0;
    print_into(fitted, PARLOR_WORD, "%s", label);
    if ((int)strlen(label) <= width || !parse_number(label, &value))
        return;
    for (const char *unit = "kMGT"; *unit && (int)strlen(fitted) > width; unit++) {
        value /= 1000;
        print_into(fitted, PARLOR_WORD, "%" PRIu64 "%c", value, *unit);
    }
}

static area place_of(const grid *g, int cell) {
    return layout_cell(g->layout, cell / g->view->columns, cell % g->view->columns);
}

static void draw_ground(const grid *g, area where, const surface *look) {
    canvas_fill(where, (style){look->blank.attributes & ~A_BOLD, look->blank.pair}, " ");
    if (has_thin_gaps(g->layout, g->palette))
        canvas_fill(area_row(where, where.height), look->edge, "▀");
}

static void draw_tile(const grid *g, area where, const surface *look, const char *text) {
    char label[PARLOR_WORD];
    bool touching = g->layout->gap.width == 0;
    grid_fit_label(label, !*text && touching ? "." : text, where.width - touching);
    draw_ground(g, where, look);
    if (*label && g->palette->solid)
        canvas_fill(where, look->face, " "); /* one change of colour for the whole tile */
    canvas_text(area_row(where, where.height / 2), ALIGN_CENTRE, look->face, label);
}

static area widened(area a, int rows, int columns) {
    return (area){a.top - rows, a.left - columns, a.height + 2 * rows, a.width + 2 * columns};
}

/* `size` goes up to 1. */
static void draw_cell(const grid *g, area where, const parlor_cell *cell, double size) {
    const surface *look = palette_cell(g->palette, cell);
    if (cell->style == PARLOR_PIECE) {
        draw_ground(g, where, look);
        piece_draw(where, look->face, cell->label, has_thin_gaps(g->layout, g->palette), size);
        return;
    }
    double missing = (1 - size) / 2;
    area grown = widened(where, -(int)lround((where.height - 1) * missing),
                         -(int)lround((where.width - 2) * missing));
    if (grown.width == where.width)
        draw_tile(g, where, look, cell->label);
    else
        canvas_fill(grown, look->blank, " ");
}

static void draw_vacancy(const grid *g, int cell) {
    char key[2] = "";
    for (int number = 1; g->cursor != NO_CELL && number <= 9; number++)
        if (cursor_numbered(g->view, number) == cell)
            key[0] = (char)('0' + number);
    draw_tile(g, place_of(g, cell), cell == g->cursor ? &g->palette->cursor : &g->palette->empty,
              key);
}

static void draw_cursor(const grid *g) {
    const parlor_cell *cell = &g->view->cells[g->cursor];
    const surface *look = *cell->label ? palette_cell(g->palette, cell) : &g->palette->cursor;
    area where = place_of(g, g->cursor);
    area middle = area_row(where, where.height / 2);
    canvas_text(middle, ALIGN_LEFT, look->face, "[");
    canvas_text(middle, ALIGN_RIGHT, look->face, "]");
}

static void draw_sliding(const grid *g) {
    const motion *m = g->motion;
    for (int i = 0; i < g->view->rows * g->view->columns; i++)
        if (m->before[i].style != PARLOR_EMPTY && !motion_touches(m, PARLOR_SLIDE, i))
            draw_cell(g, place_of(g, i), &m->before[i], 1);
    for (const parlor_effect *e = m->effects.items; e < m->effects.items + m->effects.count; e++) {
        if (e->kind != PARLOR_SLIDE)
            continue;
        area where = place_of(g, e->from), goal = place_of(g, e->to);
        where.top += (int)lround((goal.top - where.top) * m->slid);
        where.left += (int)lround((goal.left - where.left) * m->slid);
        draw_cell(g, where, &m->before[e->from], 1);
    }
}

/* A merged tile swells into the gaps around it. */
static void draw_pop(const grid *g, area where, const parlor_cell *cell) {
    const surface *look = palette_cell(g->palette, cell);
    area swollen = widened(where, 0, MIN(g->layout->gap.width, 1));
    draw_tile(g, swollen, look, cell->label);
    if (g->layout->gap.width > 1 && g->palette->unicode) {
        canvas_fill(area_row(swollen, -1), look->edge, "▄");
        canvas_fill(area_row(swollen, swollen.height), look->edge, "▀");
    }
}

static void draw_arrived(const grid *g) {
    for (int i = 0; i < g->view->rows * g->view->columns; i++) {
        const parlor_cell *cell = &g->view->cells[i];
        bool appearing = motion_touches(g->motion, PARLOR_APPEAR, i);
        if (motion_touches(g->motion, PARLOR_MERGE, i))
            draw_pop(g, place_of(g, i), cell);
        else if (cell->style != PARLOR_EMPTY)
            draw_cell(g, place_of(g, i), cell, appearing ? g->motion->grown : 1);
    }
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

void grid_draw(const grid *g) {
    if (g->palette->solid)
        paint_board(g->layout, g->palette);
    else if (g->layout->gap.width)
        rule_board(g->layout, g->palette, g->view);
    for (int i = 0; i < g->view->rows * g->view->columns; i++)
        draw_vacancy(g, i);
    if (g->motion->running && g->motion->slid < 1)
        draw_sliding(g);
    else
        draw_arrived(g);
    if (g->cursor != NO_CELL)
        draw_cursor(g);
}

/* Of two neighbours only one goes, or ncurses would write out the gap between them. */
static void choose_alike(const grid *g, int first, bool sent[PARLOR_MAX_CELLS]) {
    const surface *look = palette_cell(g->palette, &g->view->cells[first]);
    for (int i = first; i < g->view->rows * g->view->columns; i++) {
        if (sent[i] || palette_cell(g->palette, &g->view->cells[i]) != look)
            continue;
        area where = place_of(g, i);
        where.height += has_thin_gaps(g->layout, g->palette);
        display_choose_early(where);
        sent[i] = true;
        i += (i + 1) % g->view->columns != 0;
    }
}

void grid_send(const grid *g, display *to) {
    bool sent[PARLOR_MAX_CELLS] = {0};
    for (int i = 0; i < g->view->rows * g->view->columns; i++)
        if (!sent[i]) {
            choose_alike(g, i, sent);
            display_send_early(to);
        }
}
