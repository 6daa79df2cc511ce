#include "kit/present/board.h"

#include "kit/present/details.h"
#include "kit/present/terms.h"

#include <inttypes.h>
#include <string.h>

const char *const direction_names[] = {"left", "right", "up", "down"};

void view_of(const parlor_game *game, const void *state, parlor_view *view) {
    memset(view, 0, sizeof *view);
    for (size_t i = 0; i < PARLOR_MAX_CELLS; i++)
        view->cells[i].move = PARLOR_NO_MOVE;
    for (size_t i = 0; i < COUNT_OF(view->directions); i++)
        view->directions[i] = PARLOR_NO_MOVE;
    game->view(state, view);
}

int view_difference(const parlor_view *a, const parlor_view *b) {
    for (int i = 0; i < a->rows * a->columns; i++)
        if (strcmp(a->cells[i].label, b->cells[i].label) != 0)
            return i;
    return -1;
}

void cell_name(int cell, int columns, char name[PARLOR_WORD]) {
    print_into(name, PARLOR_WORD, "%c%d", 'a' + cell % columns, cell / columns + 1);
}

int cell_parse(const char *name, int rows, int columns) {
    uint64_t row;
    if (name[0] < 'a' || name[0] >= 'a' + columns || name[1] == '0' ||
        !parse_number(name + 1, &row) || row > (uint64_t)rows)
        return -1;
    return ((int)row - 1) * columns + name[0] - 'a';
}

bool view_takes_cells(const parlor_view *view) {
    for (int i = 0; i < view->rows * view->columns; i++)
        if (view->cells[i].move != PARLOR_NO_MOVE)
            return true;
    return false;
}

const char *table_side_name(const parlor_table *table, int seat) {
    const parlor_game *game = table->game->game;
    return game->seats > 1 ? game->seat_names[seat] : table->seats[seat].name;
}

size_t table_counters(const parlor_table *table, parlor_counter counters[MOST_COUNTERS]) {
    const parlor_game *game = table->game->game;
    size_t count = 0;
    for (size_t i = 0; i < table->view->counter_count; i++)
        counters[count++] = table->view->counters[i];
    if (game->seats > 1) {
        for (int seat = 0; seat < game->seats; seat++, count++) {
            PRINT(counters[count].name, "%s", game->seat_names[seat]);
            counters[count].value = table->seats[seat].wins;
        }
        counters[count++] = (parlor_counter){"Draws", table->draws};
    }
    for (size_t i = 0; i < table->counter_count; i++)
        counters[count++] = table->counters[i];
    return count;
}

static void add_rule(buffer *out, const parlor_view *view, seams lines, int width) {
    buffer_add(out, "  ");
    for (int column = 0; column < view->columns; column++)
        buffer_print(out, "%s%.*s", column && lines.columns >> column & 1 ? "-+" : "", width + 1,
                     "----------------");
    buffer_add(out, "\n");
}

void board_add_grid(buffer *out, const parlor_view *view, const parlor_details *details) {
    seams lines = seams_of(details);
    bool lettered = view_takes_cells(view);
    int width = lettered ? 1 : 4;
    for (int i = 0; i < view->rows * view->columns; i++)
        width = MAX(width, (int)strlen(view->cells[i].label));
    for (int column = 0; lettered && column < view->columns; column++)
        buffer_print(out, "%s %*c%s", !column || lines.columns >> column & 1 ? "  " : "", width,
                     'a' + column, column + 1 == view->columns ? "\n" : "");
    for (int row = 0; row < view->rows; row++) {
        if (row && lines.rows >> row & 1)
            add_rule(out, view, lines, width);
        if (lettered)
            buffer_print(out, "%2d", row + 1);
        for (int column = 0; column < view->columns; column++) {
            const char *label = view->cells[row * view->columns + column].label;
            buffer_print(out, "%s %*s", column && lines.columns >> column & 1 ? " |" : "", width,
                         *label ? label : ".");
        }
        buffer_add(out, "\n");
    }
}

static void add_happening(buffer *out, const parlor_event *event) {
    const parlor_table *table = event->table;
    if (event->type == PARLOR_EVENT_MOVE) {
        buffer_print(out, "%s plays %s\n", table->seats[event->seat].name, event->move);
    } else if (event->type == PARLOR_EVENT_UNDO) {
        buffer_add(out, "Move taken back\n");
    } else {
        buffer_print(out, "%s%s", event->type == PARLOR_EVENT_START ? "New game of " : "",
                     table->game->game->title);
        for (int seat = 0; seat < table->game->game->seats; seat++) {
            buffer_add(out, seat ? " against " : ": ");
            name_add_marked(out, table->seats[seat].name, mark_at_table(table, seat));
        }
        if (!terms_equal(table->terms, &(parlor_terms){0})) {
            buffer_add(out, "; ");
            terms_describe(out, table->terms);
        }
        buffer_add(out, "\n");
    }
}

void board_add_regions(buffer *out, const parlor_table *table) {
    const parlor_view *view = table->view;
    const parlor_details *details = table->details;
    for (int seat = 0; seat < table->game->game->seats; seat++)
        details_add_won(out, details, seat, table_side_name(table, seat));
    if (details_restrict(view, details)) {
        buffer_add(out, "Play ");
        details_add_where(out, view, details);
        buffer_add(out, ".\n");
    }
}

void board_add_event(buffer *out, const parlor_event *event) {
    if (!parlor_event_has_position(event) || event->type == PARLOR_EVENT_OVER) {
        if (*event->text)
            buffer_print(out, "%s\n", event->text);
        return;
    }
    const parlor_table *table = event->table;
    buffer_add(out, "\n");
    add_happening(out, event);
    board_add_grid(out, table->view, table->details);
    parlor_counter counters[MOST_COUNTERS];
    size_t count = table_counters(table, counters);
    for (size_t i = 0; i < count; i++)
        buffer_print(out, "%s %" PRId64 "  ", counters[i].name, counters[i].value);
    buffer_print(out, "%s%s\n", table->view->status, table->practice ? " (practice)" : "");
    if (event->type != PARLOR_EVENT_MOVE && table->details->last >= 0) {
        char name[PARLOR_WORD];
        cell_name(table->details->last, table->view->columns, name);
        buffer_print(out, "The last move was on %s.\n", name);
    }
    board_add_regions(out, table);
    clocks_describe(out, table);
    if (terms_have_clocks(table->terms))
        buffer_add(out, "\n");
}
