#include "socket/messages.h"

#include "kit/base/text.h"
#include "kit/present/board.h"
#include "kit/present/listing.h"
#include "kit/present/theme.h"

enum { LOBBY_TABLES = 24 };

frame *message_hello(const web *w) {
    return frame_of_json(json_pack("{ss sb sO sO? sI}", "event", "hello", "serving",
                                   w->host->serving, "themes", w->theme_css.names, "theme",
                                   w->theme_css.chosen, "max_upload", (json_int_t)w->max_upload));
}

/* Services see no state to name a move by, so it is given as the command that makes it. */
static json_t *describe_cell(const parlor_view *view, int index) {
    static const char *const styles[] = {"empty", "tile", "piece"};
    const parlor_cell *cell = &view->cells[index];
    int shade = cell->style == PARLOR_TILE ? (int)theme_tile_slot(cell->shade) + 1 : cell->shade;
    json_t *described = json_pack("{ss ss si}", "label", cell->label, "style",
                                  styles[MIN(cell->style, PARLOR_PIECE)], "shade", shade);
    if (cell->winning)
        json_put(described, "winning", json_true());
    if (cell->move != PARLOR_NO_MOVE)
        json_put(described, "move", json_sprintf("cell %d", index));
    return described;
}

static json_t *describe_directions(const parlor_view *view) {
    json_t *directions = json_object();
    for (size_t i = 0; i < COUNT_OF(direction_names); i++)
        if (view->directions[i] != PARLOR_NO_MOVE)
            json_put(directions, direction_names[i], json_string(direction_names[i]));
    return directions;
}

static json_t *describe_view(const parlor_table *table) {
    static const char *const moods[] = {"neutral", "good", "bad"};
    const parlor_game *game = table->game->game;
    const parlor_view *view = table->view;
    json_t *cells = json_array();
    for (int i = 0; i < view->rows * view->columns; i++)
        json_array_append_new(cells, describe_cell(view, i));
    json_t *seat_names = json_array();
    for (int seat = 0; game->seats > 1 && seat < game->seats; seat++)
        json_array_append_new(seat_names, json_string(game->seat_names[seat]));
    return json_pack("{ss ss si si so so ss ss ss so}", "title", game->title, "rules", game->rules,
                     "rows", view->rows, "columns", view->columns, "cells", cells, "directions",
                     describe_directions(view), "status", view->status, "banner", view->banner,
                     "mood", moods[MIN(view->mood, PARLOR_BAD)], "seat_names", seat_names);
}

static json_t *describe_effects(const parlor_effects *effects) {
    static const char *const kinds[] = {"slide", "merge", "appear"};
    json_t *list = json_array();
    for (size_t i = 0; effects && i < effects->count; i++) {
        const parlor_effect *e = &effects->items[i];
        if (e->kind < COUNT_OF(kinds))
            json_array_append_new(list, json_pack("{ss si si}", "kind", kinds[e->kind], "from",
                                                  e->from, "to", e->to));
    }
    return list;
}

static json_t *narrate(const parlor_event *event, narrator *n) {
    buffer said = {0};
    sentence_add_event(&said, n, event);
    json_t *sentence = json_stringn(buffer_text(&said), said.length ? said.length - 1 : 0);
    buffer_free(&said);
    return sentence;
}

frame *message_event(const parlor_event *event, narrator *n) {
    if (!parlor_event_has_position(event))
        return frame_of_text(event->line, event->length);
    json_t *message = json_loadb(event->line, event->length, 0, NULL);
    json_put(message, "view", describe_view(event->table));
    json_put(message, "say", narrate(event, n));
    if (event->type == PARLOR_EVENT_MOVE) {
        json_put(message, "effects", describe_effects(event->effects));
        json_put(message, "points", json_integer(event->points));
    }
    return frame_of_json(message);
}

static json_t *describe_rights(uint32_t allowed) {
    static const struct {
        uint32_t bit;
        const char *name;
    } rights[] = {{PARLOR_MAY_MOVE, "move"},           {PARLOR_MAY_RESTART, "restart"},
                  {PARLOR_MAY_UNDO, "undo"},           {PARLOR_MAY_SEEK, "seek"},
                  {PARLOR_MAY_TAKE_OVER, "take-over"}, {PARLOR_MAY_BROWSE, "browse"},
                  {PARLOR_MAY_RENAME, "rename"},       {PARLOR_MAY_LEAVE, "leave"},
                  {PARLOR_MAY_CHOOSE, "choose"},       {PARLOR_MAY_SIT, "sit"},
                  {PARLOR_MAY_RESIGN, "resign"},       {PARLOR_MAY_HINT, "hint"},
                  {PARLOR_MAY_AUTOPLAY, "autoplay"},   {PARLOR_MAY_REVIEW, "review"},
                  {PARLOR_MAY_REWIND, "rewind"}};
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(rights); i++)
        if (allowed & rights[i].bit)
            json_array_append_new(list, json_string(rights[i].name));
    return list;
}

static json_t *describe_counters(const parlor_table *table) {
    parlor_counter counters[MOST_COUNTERS];
    size_t count = table->game ? table_counters(table, counters) : 0;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{ss sI}", "name", counters[i].name, "value",
                                              (json_int_t)counters[i].value));
    return list;
}

static json_t *describe_seats(const parlor_table *table) {
    int count = table->game ? table->game->game->seats : table->hosted ? PARLOR_MAX_SEATS : 0;
    json_t *list = json_array();
    for (int seat = 0; seat < count; seat++)
        json_array_append_new(list, listing_seat(table, seat));
    return list;
}

static json_t *describe_timeline(const parlor_timeline *t) {
    if (!t)
        return json_null();
    json_t *marks = json_array();
    for (const parlor_mark *m = t->marks; (size_t)(m - t->marks) < t->mark_count; m++)
        json_array_append_new(marks,
                              json_pack("{sI ss sI}", "position", (json_int_t)m->position, "kind",
                                        m->kind == PARLOR_MARK_GAME ? "game" : "milestone", "value",
                                        (json_int_t)m->value));
    return json_pack("{sI sI sf sb sb sb so}", "position", (json_int_t)t->position, "length",
                     (json_int_t)t->length, "speed", t->speed, "paused", t->paused, "live", t->live,
                     "complete", t->complete, "marks", marks);
}

frame *message_table(const parlor_table *table, const viewpoint *from) {
    static const parlor_table nowhere = {.note = ""};
    const parlor_table *t = table ? table : &nowhere;
    return frame_of_json(json_pack(
        "{ss ss? ss? so ss so so so so sI so sb so so}", "event", "table", "table", t->name, "game",
        t->game ? t->game->name : NULL, "options", json_from_options(t->options, t->option_count),
        "name", from->name, "seat", from->seat < 0 ? json_null() : json_integer(from->seat), "may",
        describe_rights(from->allowed), "counters", describe_counters(t), "seats",
        describe_seats(t), "watchers", (json_int_t)t->watchers, "note", json_safe_string(t->note),
        "practice", t->practice, "timeline", describe_timeline(t->timeline), "autoplay",
        t->autoplaying ? json_pack("{sf}", "speed", t->autoplay_speed) : json_null()));
}

static const char *title_of(const web *w, const char *game) {
    for (size_t i = 0; i < json_array_size(w->games); i++)
        if (str_equal(json_text_at(json_array_get(w->games, i), "game"), game))
            return json_text_at(json_array_get(w->games, i), "title");
    return game;
}

static void enrich_entry(const web *w, json_t *entry) {
    const parlor_table *table = rooms_find(&w->rooms, json_text_at(entry, "table"));
    json_put(entry, "title", json_string(title_of(w, json_text_at(entry, "game"))));
    json_put(entry, "waiting", json_boolean(str_equal(json_text_at(entry, "status"), "waiting")));
    if (table && table->game)
        json_put(entry, "view", describe_view(table));
}

frame *message_lobby(const web *w, const parlor_event *tables) {
    json_t *lobby = json_loadb(tables->line, tables->length, 0, NULL);
    json_t *entries = json_object_get(lobby, "tables");
    while (json_array_size(entries) > LOBBY_TABLES)
        json_array_remove(entries, json_array_size(entries) - 1);
    for (size_t i = 0; i < json_array_size(entries); i++)
        enrich_entry(w, json_array_get(entries, i));
    json_put(lobby, "event", json_string("lobby"));
    return frame_of_json(lobby);
}
