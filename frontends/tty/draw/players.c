#include "draw/players.h"

#include "club_replies.h"

#include "kit/present/own_side.h"

enum { SHORT_OF_TIME_MS = 10000 };

static bool has_clock(const players *p, int seat) {
    return p->table->clock_left(p->table, seat) >= 0;
}

static time_text clock_of(const players *p, int seat) {
    time_text face;
    int64_t left = p->table->clock_left(p->table, seat);
    if (p->table->ticking == seat)
        return ticker_clock(p->ticker, left);
    clock_write(left, face.text);
    return face;
}

static style clock_look(const players *p, int seat) {
    if (p->table->ticking != seat)
        return p->palette->strong;
    return p->table->clock_left(p->table, seat) < SHORT_OF_TIME_MS ? p->palette->bad
                                                                   : p->palette->counter;
}

static const json_t *rating_of(const json_t *ratings, int seat) {
    return json_array_get(json_object_get(ratings, "players"), (size_t)seat);
}

static void add_rating(buffer *out, const json_t *rating) {
    if (rating)
        buffer_print(out, " %.0f%s", club_rating_in(rating, "rating"),
                     json_flag_at(rating, "provisional") ? "?" : "");
}

/* A seat that has been given up has no name any more. */
static const char *name_of(const parlor_table *table, const json_t *ratings, int seat) {
    const char *name = table->seats[seat].name;
    return *name ? name : json_text_at(rating_of(ratings, seat), "name");
}

/* The name may be cut, but not whose it is. */
static void add_label(const players *p, int seat, int room, buffer *out) {
    const parlor_table *table = p->table;
    const char *mark = table->standing.turn == seat ? "> " : "";
    const char *side = table->game->game->seat_names[seat];
    const char *role = table->bots[seat]                                ? " (bot)"
                       : table->seats[seat].presence == PARLOR_COMPUTER ? " (CPU)"
                       : seat == own_side(table, p->seat)               ? " (you)"
                                                                        : "";
    buffer name = {0};
    name_add_marked(&name, name_of(table, p->ratings, seat),
                    *role ? MARK_NONE : mark_at_table(table, seat));
    add_rating(&name, rating_of(p->ratings, seat));
    buffer_print(out, " %s%s: %s%s ", mark, side, buffer_text(&name), role);
    if (canvas_width(buffer_text(out)) > room) {
        buffer_clear(out);
        buffer_print(out, " %s%s%s: %s ", mark, side, role, buffer_text(&name));
    }
    buffer_free(&name);
}

void players_draw(const players *p, area row) {
    buffer labels[PARLOR_MAX_SEATS] = {0};
    char clocks[PARLOR_MAX_SEATS][CLOCK_TEXT + 2] = {""};
    int centre = 2 * row.left + row.width;
    for (int i = 0; i < PARLOR_MAX_SEATS; i++) {
        if (has_clock(p, i))
            PRINT(clocks[i], " %6s ", clock_of(p, i).text);
        int timed = canvas_width(clocks[i]) + has_clock(p, i);
        add_label(p, i, COLS / 2 - timed, &labels[i]);
        int wanted = canvas_width(buffer_text(&labels[i])) + timed +
                     (p->table->standing.turn == i ? 0 : canvas_width("> "));
        row.width = CLAMP(2 * wanted, row.width, COLS);
    }
    row.left = CLAMP((centre - row.width) / 2, 0, COLS - row.width);
    for (int i = 0; i < PARLOR_MAX_SEATS; i++) {
        int gap = has_clock(p, i);
        area half = {row.top, row.left + i * (row.width - row.width / 2 + gap), 1,
                     row.width / 2 - gap};
        int timed = canvas_text(half, i ? ALIGN_LEFT : ALIGN_RIGHT, clock_look(p, i), clocks[i]);
        half = (area){half.top, half.left + i * timed, 1, half.width - timed};
        canvas_text(half, i == gap ? ALIGN_LEFT : ALIGN_RIGHT, /* next to its clock */
                    p->table->standing.turn == i ? p->palette->pieces[i].face : p->palette->plain,
                    buffer_text(&labels[i]));
        buffer_free(&labels[i]);
    }
}

bool players_draw_clocks(const players *p, area row) {
    const parlor_game *game = p->table->game->game;
    if (game->seats < 2 || !has_clock(p, 0))
        return false;
    for (int i = 0; i < PARLOR_MAX_SEATS; i++) {
        char text[CLOCK_TEXT + PARLOR_WORD];
        PRINT(text, "%s%s %s", p->table->standing.turn == i ? ">" : "", game->seat_names[i],
              clock_of(p, i).text);
        canvas_text(row, i ? ALIGN_RIGHT : ALIGN_LEFT, clock_look(p, i), text);
    }
    return true;
}

void players_add_changes(const parlor_table *table, const json_t *ratings, buffer *out) {
    for (int i = 0; i < PARLOR_MAX_SEATS; i++) {
        const json_t *rating = rating_of(ratings, i);
        if (!json_object_get(rating, "change"))
            continue;
        buffer_add(out, !out->length ? "" : i ? ", " : "   ");
        name_add_marked(out, name_of(table, ratings, i), table->bots[i] ? MARK_BOT : MARK_NONE);
        add_rating(out, rating);
        buffer_print(out, " (%+.0f)", club_rating_in(rating, "change"));
    }
}
