#include "kit/present/picture.h"

#include "kit/base/text.h"
#include "kit/present/board.h"
#include "kit/present/details.h"
#include "kit/present/details_json.h"
#include "kit/present/theme.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void append_to(json_t *into, const char *list, json_t *item) {
    if (!json_object_get(into, list))
        json_put(into, list, json_array());
    json_array_append_new(json_object_get(into, list), item);
}

json_t *picture_board(const parlor_view *view, uint32_t flags) {
    json_t *rows = json_array(), *row = NULL;
    for (int i = 0; i < view->rows * view->columns; i++) {
        const char *label = view->cells[i].label;
        if (i % view->columns == 0)
            json_array_append_new(rows, row = json_array());
        json_array_append_new(row, flags & PARLOR_GAME_NUMERIC
                                       ? json_integer(strtoll(label, NULL, 10))
                                       : json_safe_string(label));
    }
    return rows;
}

static void put_named(json_t *into, const parlor_details *details) {
    json_t *first = json_array();
    for (size_t i = 0; i < MIN(details->named_count, PARLOR_MAX_NAMED); i++)
        json_array_append_new(first, json_safe_string(details->named[i]));
    json_put(into, "named",
             json_pack("{si so}", "count", (int)details->named_count, "first", first));
}

void picture_put(json_t *into, const parlor_game *game, const parlor_view *view,
                 const parlor_details *details) {
    json_t *tiles = json_object(), *pieces = json_object();
    json_put(into, "board", picture_board(view, game->flags));
    for (int i = 0; i < view->rows * view->columns; i++) {
        const parlor_cell *cell = &view->cells[i];
        if (*cell->label)
            json_put(cell->style == PARLOR_PIECE ? pieces : tiles, cell->label,
                     json_integer(cell->style == PARLOR_PIECE
                                      ? cell->shade
                                      : (json_int_t)theme_tile_slot(cell->shade) + 1));
        if (cell->winning)
            append_to(into, "winning", json_integer(i));
    }
    json_put(into, "tiles", tiles);
    json_put(into, "pieces", pieces);
    for (size_t i = 0; i < COUNT_OF(view->directions); i++)
        if (view->directions[i] != PARLOR_NO_MOVE)
            append_to(into, "directions", json_string(direction_names[i]));
    for (int seat = 0; game->seats > 1 && seat < game->seats; seat++)
        append_to(into, "sides", json_safe_string(game->seat_names[seat]));
    if (view_takes_cells(view))
        json_put(into, "choosable", json_true());
    details_put_json(into, view, details);
    if (details->named_count && details_restrict(view, details))
        put_named(into, details);
}

static void read_named(const json_t *named, parlor_details *details) {
    details->named_count = (size_t)CLAMP(json_number_at(named, "count"), 0, PARLOR_MAX_MOVES);
    details->has_own_names = details->named_count > 0;
    for (size_t i = 0; i < MIN(details->named_count, PARLOR_MAX_NAMED); i++) {
        const char *name = json_string_value(json_array_get(json_object_get(named, "first"), i));
        PRINT(details->named[i], "%s", name && text_is_printable(name, PARLOR_WORD) ? name : "?");
    }
}

static void read_cell(const json_t *from, const json_t *value, parlor_cell *cell) {
    if (json_integer_value(value))
        PRINT(cell->label, "%" PRId64, (int64_t)json_integer_value(value));
    else if (json_is_string(value) && text_is_printable(json_string_value(value), PARLOR_WORD))
        PRINT(cell->label, "%s", json_string_value(value));
    const json_t *seat = json_object_get(json_object_get(from, "pieces"), cell->label);
    int64_t rank = json_number_at(json_object_get(from, "tiles"), cell->label);
    cell->style = !*cell->label ? PARLOR_EMPTY : seat ? PARLOR_PIECE : PARLOR_TILE;
    cell->shade = (uint8_t)(seat ? json_integer_value(seat) != 0 : CLAMP(rank, 1, UINT8_MAX));
}

bool picture_read(const json_t *from, picture *p) {
    const json_t *board = json_object_get(from, "board");
    size_t rows = json_array_size(board), columns = json_array_size(json_array_get(board, 0));
    memset(p, 0, sizeof *p);
    size_t cells = rows * columns;
    if (!cells || MAX(rows, columns) > PARLOR_MAX_SIDE)
        return false;
    parlor_view *view = &p->view;
    view->rows = (int)rows;
    view->columns = (int)columns;
    details_from_json(from, view, &p->details);
    read_named(json_object_get(from, "named"), &p->details);
    bool choosable = json_flag_at(from, "choosable");
    for (size_t i = 0; i < cells; i++) {
        parlor_cell *cell = &view->cells[i];
        read_cell(from, json_array_get(json_array_get(board, i / columns), i % columns), cell);
        cell->move = (parlor_move)(choosable ? (int)i : PARLOR_NO_MOVE);
        p->details.legal[i] |= choosable && !*cell->label && !json_object_get(from, "legal");
    }
    const json_t *winning = json_object_get(from, "winning");
    for (size_t i = 0; i < json_array_size(winning); i++)
        view->cells[(size_t)json_integer_value(json_array_get(winning, i)) % cells].winning = true;
    if (json_is_integer(json_object_get(from, "last")))
        p->details.last = (int)((size_t)json_number_at(from, "last") % cells);
    for (size_t i = 0; i < COUNT_OF(view->directions); i++)
        view->directions[i] =
            (parlor_move)(json_object_get(from, "directions") ? (int)i : PARLOR_NO_MOVE);
    for (size_t seat = 0; seat < PARLOR_MAX_SEATS; seat++) {
        const char *name = json_string_value(json_array_get(json_object_get(from, "sides"), seat));
        PRINT(p->sides[seat], "%s", name && text_is_printable(name, PARLOR_WORD) ? name : "");
    }
    return true;
}

static void add_regions(buffer *out, const picture *p) {
    buffer text = {0};
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        details_add_won(&text, &p->details, seat, p->sides[seat]);
    if (details_restrict(&p->view, &p->details)) {
        buffer_add(&text, "The move is ");
        details_add_where(&text, &p->view, &p->details);
        buffer_add(&text, ".\n");
    }
    text_add_safely(out, buffer_text(&text), true);
    buffer_free(&text);
}

void picture_add_grid(buffer *out, const json_t *from) {
    picture p;
    if (!picture_read(from, &p))
        return;
    board_add_grid(out, &p.view, &p.details);
    add_regions(out, &p);
}

void picture_add_rows(buffer *out, const json_t *from) {
    picture p;
    if (!picture_read(from, &p))
        return;
    const parlor_cell *cell = p.view.cells;
    for (int row = 1; row <= p.view.rows; row++) {
        buffer_print(out, "Row %d:", row);
        for (int column = 1; column <= p.view.columns; column++, cell++)
            buffer_print(out, " %s%s", *cell->label ? cell->label : "empty",
                         column < p.view.columns ? "," : ".\n");
    }
    add_regions(out, &p);
}
