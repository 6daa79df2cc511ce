#include "draw/grid.h"

#include "draw/cursor.h"
#include "draw/piece.h"
#include "draw/ruling.h"

#include "kit/base/common.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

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

static bool draws_finely(const grid *g) {
    return g->palette->solid && g->palette->unicode && g->layout->gap.width <= 1;
}

/* `size` goes up to 1. */
static void draw_cell(const grid *g, area where, const parlor_cell *cell, double size) {
    const surface *look = palette_cell(g->palette, cell);
    if (cell->style == PARLOR_PIECE) {
        draw_ground(g, where, look);
        piece_draw(where, look->face, cell->label, draws_finely(g), size);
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

/* Where the rules bar some cells, the legal ones are lit, and the cursor is brighter still. */
static surface look_of_vacancy(const grid *g, int cell, bool restricted) {
    const palette *p = g->palette;
    if (cell == g->cursor && restricted)
        return (surface){p->title, p->title, p->cursor.edge};
    return cell == g->cursor || (restricted && g->details->legal[cell]) ? p->cursor : p->empty;
}

static void draw_vacancies(const grid *g) {
    char texts[PARLOR_MAX_CELLS][2] = {0};
    bool restricted = details_restrict(g->view, g->details);
    for (int number = 1; g->cursor != NO_CELL && number <= 9; number++) {
        int cell = cursor_numbered(g->view, g->details, g->cursor, number);
        if (cell != NO_CELL && g->details->legal[cell])
            texts[cell][0] = (char)('0' + number);
    }
    for (int cell = 0; cell < g->view->rows * g->view->columns; cell++) {
        const parlor_region *region = region_at(g->view, g->details, cell);
        if (!*texts[cell] && restricted && g->details->legal[cell])
            texts[cell][0] = '+';
        else if (region && region->closed && g->seat_names)
            texts[cell][0] = '-';
        else if (region && !*texts[cell] && !(g->layout->lines.rows | g->layout->lines.columns))
            texts[cell][0] = ':';
        surface look = look_of_vacancy(g, cell, restricted);
        draw_tile(g, place_of(g, cell), &look, texts[cell]);
    }
}

static void draw_brackets(const grid *g, int index, const char *left, const char *right) {
    const parlor_cell *cell = &g->view->cells[index];
    surface look = *cell->label ? *palette_cell(g->palette, cell)
                                : look_of_vacancy(g, index, details_restrict(g->view, g->details));
    area where = place_of(g, index);
    area middle = area_row(where, where.height / 2);
    canvas_text(middle, ALIGN_LEFT, look.face, left);
    canvas_text(middle, ALIGN_RIGHT, look.face, right);
}

/* On a large board the last move is hard to find again, so the cursor must not hide it. */
static void draw_pointers(const grid *g) {
    bool on_last = g->cursor == g->details->last && g->details->coordinates;
    if (g->details->last >= 0)
        draw_brackets(g, g->details->last, "(", ")");
    if (g->cursor != NO_CELL)
        draw_brackets(g, g->cursor, on_last ? "{" : "[", on_last ? "}" : "]");
}

/* One that is taken and closed becomes a single large piece, once the last move is elsewhere. Until
 * then its owner is named on its edge. */
static void draw_region(const grid *g, const parlor_region *region) {
    const char *owner = g->seat_names[region->owner] ? g->seat_names[region->owner] : "*";
    parlor_cell piece = {
        .style = PARLOR_PIECE, .shade = (uint8_t)region->owner, .winning = region->winning};
    const surface *look = palette_cell(g->palette, &piece);
    area where = layout_region(g->layout, region);
    if (region->closed && !region_holds(region, g->view, g->details->last)) {
        draw_ground(g, where, look);
        piece_draw(where, look->face, owner, draws_finely(g), 1);
    } else if (g->layout->lines.rows >> region->top & 1) {
        char text[PARLOR_WORD + 8];
        PRINT(text, " %s won ", owner);
        canvas_text(area_row(where, -1), ALIGN_CENTRE, look->face,
                    canvas_width(text) <= where.width ? text : owner);
    }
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

void grid_draw(const grid *g) {
    ruling_draw(g->layout, g->palette, g->view, g->details);
    draw_vacancies(g);
    if (g->motion->running && g->motion->slid < 1)
        draw_sliding(g);
    else
        draw_arrived(g);
    for (size_t i = 0; g->seat_names && i < g->details->region_count; i++)
        if (g->details->regions[i].owner >= 0)
            draw_region(g, &g->details->regions[i]);
    draw_pointers(g);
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
