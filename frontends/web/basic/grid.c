#include "basic/grid.h"

#include "basic/form.h"
#include "basic/html.h"
#include "kit/present/board.h"
#include "kit/present/details.h"

static void add_cell(buffer *out, const parlor_table *t, int index, bool is_playable,
                     bool is_restricted) {
    const parlor_cell *cell = &t->view->cells[index];
    const parlor_details *details = t->details;
    const char *label = *cell->label                             ? cell->label
                        : is_restricted && details->legal[index] ? "+"
                                                                 : ".";
    const parlor_region *region = region_at(t->view, details, index);
    buffer_print(out, "<td align=\"center\" width=\"%d\" height=\"%d\"%s>",
                 details->coordinates ? 30 : 56, details->coordinates ? 30 : 48,
                 region && region->closed ? " bgcolor=\"silver\"" : "");
    if (is_playable && details->legal[index]) {
        char command[PARLOR_WORD], name[PARLOR_WORD];
        PRINT(command, "cell %d", index);
        cell_name(index, t->view->columns, name);
        form_add_button(out, command, *cell->label ? cell->label : name);
    } else {
        HTML(out,
             cell->winning            ? "<strong>[$]</strong>"
             : index == details->last ? "<b>($)</b>"
                                      : "<b>$</b>",
             label);
    }
    buffer_add(out, "</td>");
}

/* Without a style sheet, lines can still be drawn between groups of rows and of columns. */
static void add_column_groups(buffer *out, const parlor_view *view, const parlor_details *details) {
    uint32_t lines = seams_of(details).columns | 1U << view->columns;
    buffer_add(out, details->coordinates ? "<colgroup></colgroup>" : "");
    for (int column = 1, first = 0; column <= view->columns; column++)
        if (lines >> column & 1) {
            buffer_print(out, "<colgroup span=\"%d\"></colgroup>", column - first);
            first = column;
        }
}

static void add_letters(buffer *out, int columns) {
    buffer_add(out, "<thead><tr><td></td>");
    for (int column = 0; column < columns; column++)
        buffer_print(out, "<th scope=\"col\">%c</th>", 'a' + column);
    buffer_add(out, "</tr></thead>\n");
}

static void add_rows(buffer *out, const parlor_table *t, bool is_playable) {
    const parlor_view *view = t->view;
    bool is_restricted = details_restrict(view, t->details);
    for (int row = 0; row < view->rows; row++) {
        buffer_add(out, seams_of(t->details).rows >> row & 1 ? "<tbody><tr>" : "<tr>");
        if (t->details->coordinates)
            buffer_print(out, "<th scope=\"row\" width=\"24\">%d</th>", row + 1);
        for (int column = 0; column < view->columns; column++)
            add_cell(out, t, row * view->columns + column, is_playable, is_restricted);
        buffer_add(out, "</tr>\n");
    }
}

void grid_add(buffer *out, const parlor_table *table, bool is_playable) {
    static const char *const directions[] = {"Left", "Right", "Up", "Down"};
    const parlor_view *view = table->view;
    const parlor_details *details = table->details;
    buffer_print(out, "<table border=\"1\" cellspacing=\"0\" cellpadding=\"%d\"%s>\n",
                 details->coordinates ? 0 : 4, details->region_count ? " rules=\"groups\"" : "");
    if (details->region_count)
        add_column_groups(out, view, details);
    if (details->coordinates)
        add_letters(out, view->columns);
    add_rows(out, table, is_playable);
    buffer regions = {0};
    board_add_regions(&regions, table);
    HTML(out, "</table>\n<p>$", buffer_text(&regions));
    buffer_free(&regions);
    for (size_t i = 0; i < COUNT_OF(directions); i++)
        if (view->directions[i] != PARLOR_NO_MOVE && is_playable)
            form_add_button(out, direction_names[i], directions[i]);
    buffer_add(out, "</p>\n");
}
