#include "kit/present/listing.h"

#include "kit/base/text.h"
#include "kit/present/own_side.h"
#include "kit/present/terms.h"

#include <inttypes.h>

enum { COLUMNS = 6, TEXT_COLUMNS = 3 };

typedef const char *const columns[COLUMNS];

static void add_cell(buffer *out, json_t *row, const char *key) {
    json_t *value = json_object_get(row, key);
    if (json_is_object(value))
        json_describe_options(out, value);
    else if (json_is_string(value))
        name_add_marked(out, json_string_value(value),
                        str_equal(key, "name") ? mark_of_entry(row) : MARK_NONE);
    else
        buffer_print(out, "%lld", json_integer_value(value));
}

/* Without a row, the heading. With `out` NULL it only widens the columns. */
static void add_line(buffer *out, json_t *row, columns keys, int widths[COLUMNS]) {
    for (int i = 0; i < COLUMNS && keys[i]; i++) {
        buffer cell = {0};
        if (row)
            add_cell(&cell, row, keys[i]);
        else
            buffer_print(&cell, "%c%s", keys[i][0] - 'a' + 'A', keys[i] + 1);
        widths[i] = MAX(widths[i], text_width(buffer_text(&cell)));
        if (out) {
            buffer_add(out, i ? "  " : "");
            text_add_padded(out, buffer_text(&cell), i < TEXT_COLUMNS ? widths[i] : -widths[i]);
        }
        buffer_free(&cell);
    }
}

static columns score_columns[] = {{"game", "options", "name", "best"},
                                  {"game", "options", "name", "wins", "draws", "losses"}};

static bool is_tally(const json_t *row) {
    return !json_object_get(row, "best");
}

void listing_measure_score(score_layout *layout, json_t *row) {
    bool which = is_tally(row);
    if (!layout->measured[which])
        add_line(NULL, NULL, score_columns[which], layout->widths[which]);
    layout->measured[which] = true;
    add_line(NULL, row, score_columns[which], layout->widths[which]);
}

void listing_add_score(buffer *out, score_layout *layout, json_t *row) {
    bool which = is_tally(row);
    if (!layout->headed[which]) {
        buffer_add(out, layout->headed[!which] ? "\n\n" : "");
        add_line(out, NULL, score_columns[which], layout->widths[which]);
    }
    layout->headed[which] = true;
    buffer_add(out, "\n");
    add_line(out, row, score_columns[which], layout->widths[which]);
}

void listing_end_scores(buffer *out, const score_layout *layout) {
    if (!layout->headed[0] && !layout->headed[1])
        buffer_add(out, "No scores yet.");
}

void listing_add_scores(buffer *out, json_t *rows) {
    score_layout layout = {0};
    for (size_t i = 0; i < json_array_size(rows); i++)
        listing_measure_score(&layout, json_array_get(rows, i));
    for (int tallies = 0; tallies < 2; tallies++)
        for (size_t i = 0; i < json_array_size(rows); i++)
            if (is_tally(json_array_get(rows, i)) == tallies)
                listing_add_score(out, &layout, json_array_get(rows, i));
    listing_end_scores(out, &layout);
}

void listing_add_table(buffer *out, json_t *entry) {
    buffer row = {0};
    buffer_print(&row, "%.32s  %-10.32s", json_text_at(entry, "table"),
                 json_text_at(entry, "game"));
    json_t *players = json_object_get(entry, "players");
    for (size_t seat = 0; seat < MIN(json_array_size(players), PARLOR_MAX_SEATS); seat++) {
        const char *name = json_string_value(json_array_get(players, seat));
        char brief[PARLOR_NAME];
        PRINT(brief, "%s", name ? name : "(free seat)");
        buffer_add(&row, seat ? " against " : " ");
        name_add_marked(&row, brief, mark_in_game(entry, seat));
    }
    if (json_object_get(entry, "terms")) {
        parlor_terms terms;
        terms_from_json(json_object_get(entry, "terms"), &terms);
        buffer_add(&row, ", ");
        terms_describe(&row, &terms);
    }
    if (json_object_get(entry, "score")) {
        buffer_add(&row, ", ");
        points_add(&row, json_number_at(entry, "score"));
    }
    if (json_number_at(entry, "watchers"))
        buffer_print(&row, ", %lld watching", (long long)json_number_at(entry, "watchers"));
    text_add_safely(out, buffer_text(&row), false);
    buffer_free(&row);
}

void listing_add_tables(buffer *out, json_t *tables) {
    for (size_t i = 0; i < json_array_size(tables); i++) {
        buffer_add(out, i ? "\n" : "");
        listing_add_table(out, json_array_get(tables, i));
    }
    if (!json_array_size(tables))
        buffer_add(out, "No tables.");
}

const char *const presence_names[] = {"present", "shared", "computer", "vacant", "away"};

/* To the nearest second. */
static int64_t seconds_held(const parlor_table *t, int seat) {
    return (t->hold_left(t, seat) + 500) / 1000;
}

json_t *listing_seat(const parlor_table *t, int index) {
    const parlor_seat *seat = &t->seats[index];
    json_t *entry =
        json_pack("{ss ss}", "name", seat->name, "presence", presence_names[seat->presence]);
    if (t->guests[index])
        json_put(entry, "guest", json_true());
    if (t->bots[index])
        json_put(entry, "bot", json_true());
    if (seat->presence == PARLOR_AWAY && !t->terms->days)
        json_put(entry, "seconds", json_integer(seconds_held(t, index)));
    if (seat->wants_rematch)
        json_put(entry, "rematch", json_true());
    return entry;
}

void listing_add_seats(buffer *text, const parlor_table *t) {
    for (const parlor_seat *seat = t->seats; seat < t->seats + PARLOR_MAX_SEATS; seat++) {
        const char *gap = text->length ? " " : "";
        if (seat->presence == PARLOR_VACANT)
            buffer_print(text, "%sTable %s waits for a second player.", gap, t->name);
        else if (seat->presence == PARLOR_AWAY && t->terms->days)
            buffer_print(text, "%s%s is away.", gap, seat->name);
        else if (seat->presence == PARLOR_AWAY)
            buffer_print(text, "%s%s has dropped out; the seat is held for %" PRId64 " s.", gap,
                         seat->name, seconds_held(t, (int)(seat - t->seats)));
        else if (seat->wants_rematch)
            buffer_print(text, "%s%s asks for a rematch.", gap, seat->name);
    }
}
