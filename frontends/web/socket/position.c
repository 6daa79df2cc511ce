#include "socket/position.h"

#include "kit/present/board.h"
#include "kit/present/details_json.h"
#include "kit/present/theme.h"

static const char *const moods[] = {"neutral", "good", "bad"};

static int shade_of(const parlor_cell *cell) {
    return cell->style == PARLOR_TILE ? (int)theme_tile_slot(cell->shade) + 1 : cell->shade;
}

/* Services see no state to name a move by, so it is given as the command that makes it. */
static json_t *full_cell(const parlor_view *view, int index) {
    static const char *const styles[] = {"empty", "tile", "piece"};
    const parlor_cell *cell = &view->cells[index];
    json_t *described = json_pack("{ss ss si}", "label", cell->label, "style",
                                  styles[MIN(cell->style, PARLOR_PIECE)], "shade", shade_of(cell));
    if (cell->winning)
        json_put(described, "winning", json_true());
    if (cell->move != PARLOR_NO_MOVE)
        json_put(described, "move", json_sprintf("cell %d", index));
    return described;
}

static void put_full_board(json_t *into, const parlor_view *view) {
    json_t *cells = json_array();
    for (int i = 0; i < view->rows * view->columns; i++)
        json_array_append_new(cells, full_cell(view, i));
    json_t *directions = json_object();
    for (size_t i = 0; i < COUNT_OF(direction_names); i++)
        if (view->directions[i] != PARLOR_NO_MOVE)
            json_put(directions, direction_names[i], json_string(direction_names[i]));
    json_object_update_new(into, json_pack("{si si so so ss ss ss}", "rows", view->rows, "columns",
                                           view->columns, "cells", cells, "directions", directions,
                                           "status", view->status, "banner", view->banner, "mood",
                                           moods[MIN(view->mood, PARLOR_BAD)]));
}

/* A cell's style, with 4 added if it is winning and 8 if it can be chosen. */
static int look_of(const parlor_cell *cell) {
    return MIN(cell->style, PARLOR_PIECE) | cell->winning << 2 |
           (cell->move != PARLOR_NO_MOVE) << 3;
}

static bool look_alike(const parlor_cell *a, const parlor_cell *b) {
    return a->shade == b->shade && look_of(a) == look_of(b) && str_equal(a->label, b->label);
}

/* Cells that look alike share a face, which is described once. */
static void put_lean_board(json_t *into, const parlor_view *view) {
    const parlor_cell *distinct[PARLOR_MAX_CELLS];
    size_t count = 0;
    json_t *faces = json_array(), *cells = json_array();
    for (const parlor_cell *c = view->cells; c < &view->cells[view->rows * view->columns]; c++) {
        size_t face = 0;
        while (face < count && !look_alike(distinct[face], c))
            face++;
        if (face == count) {
            distinct[count++] = c;
            json_array_append_new(faces, json_pack("[sii]", c->label, look_of(c), shade_of(c)));
        }
        json_array_append_new(cells, json_integer((json_int_t)face));
    }
    int directions = 0;
    for (size_t i = 0; i < COUNT_OF(view->directions); i++)
        directions |= (view->directions[i] != PARLOR_NO_MOVE) << i;
    json_object_update_new(into, json_pack("{si so so si ss ss* ss*}", "columns", view->columns,
                                           "faces", faces, "cells", cells, "directions", directions,
                                           "status", view->status, "banner",
                                           *view->banner ? view->banner : NULL, "mood",
                                           view->mood ? moods[MIN(view->mood, PARLOR_BAD)] : NULL));
}

json_t *position_view(const parlor_table *table, dialect wanted) {
    const parlor_game *game = table->game->game;
    json_t *view = json_pack("{ss ss}", "title", game->title, "rules", game->rules);
    (wanted == LEAN ? put_lean_board : put_full_board)(view, table->view);
    details_put_json(view, table->view, table->details);
    json_t *seat_names = json_array();
    for (int seat = 0; game->seats > 1 && seat < game->seats; seat++)
        json_array_append_new(seat_names, json_string(game->seat_names[seat]));
    json_put(view, "seat_names", seat_names);
    return view;
}

static json_t *describe_effects(const parlor_effects *effects, dialect wanted) {
    static const char *const kinds[] = {"slide", "merge", "appear"};
    json_t *list = json_array();
    for (size_t i = 0; effects && i < effects->count; i++) {
        const parlor_effect *e = &effects->items[i];
        if (e->kind >= COUNT_OF(kinds))
            continue;
        if (wanted == FULL) {
            json_array_append_new(list, json_pack("{ss si si}", "kind", kinds[e->kind], "from",
                                                  e->from, "to", e->to));
        } else {
            json_array_append_new(list, json_integer(e->kind));
            json_array_append_new(list, json_integer(e->from));
            json_array_append_new(list, json_integer(e->to));
        }
    }
    return list;
}

/* A page counts down from the last position that it was sent. */
static void put_clocks(json_t *into, const parlor_table *t) {
    if (t->clock_left(t, 0) < 0)
        return;
    json_t *clocks = json_array();
    for (int seat = 0; seat < t->game->game->seats; seat++)
        json_array_append_new(clocks, json_integer(t->clock_left(t, seat)));
    json_put(into, "clocks", clocks);
    if (t->ticking != PARLOR_NOBODY)
        json_put(into, "ticking", json_integer(t->ticking));
}

/* A tab hears of a game by a `start` or a `state`, so what lasts for the game comes with those. */
static json_t *lean_message(const parlor_event *event) {
    const parlor_table *t = event->table;
    bool opens = event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_STATE;
    bool won = t->game->game->seats > 1 && t->standing.status == PARLOR_WON;
    json_t *view = opens ? position_view(t, LEAN) : json_object();
    if (!opens) {
        put_lean_board(view, t->view);
        details_put_json(view, t->view, t->details);
    }
    return json_pack("{ss sI sI so so* so}", "event", event->name, "seq", (json_int_t)t->seq, "ply",
                     (json_int_t)t->ply, "turn",
                     t->standing.turn < 0 ? json_null() : json_integer(t->standing.turn), "winner",
                     won ? json_integer(t->standing.winner) : NULL, "view", view);
}

static json_t *full_message(const parlor_event *event) {
    json_t *message = json_loadb(event->line, event->length, 0, NULL);
    json_put(message, "view", position_view(event->table, FULL));
    return message;
}

json_t *position_message(const parlor_event *event, const buffer *said, dialect wanted) {
    json_t *message = wanted == LEAN ? lean_message(event) : full_message(event);
    if (wanted == LEAN)
        put_clocks(message, event->table);
    json_put(message, "say", json_stringn(buffer_text(said), said->length ? said->length - 1 : 0));
    if (event->type == PARLOR_EVENT_MOVE) {
        json_put(message, "effects", describe_effects(event->effects, wanted));
        json_put(message, "points", json_integer(event->points));
    }
    return message;
}
