#include "draw/racers.h"

#include "draw/grid.h"

#include "kit/present/own_side.h"

#include <inttypes.h>

enum { CELL_WIDTH = 4, NARROWEST_CARD = 16, CARD_GAP = 2, MOST_SHOWN = 64, FEWEST_LISTED = 4 };

static const json_t *standings_of(const racers *r) {
    return r->replies->said[SAID_STANDINGS];
}

static const json_t *racer_at(const racers *r, int index) {
    return json_array_get(json_object_get(standings_of(r), "racers"), (size_t)index);
}

static int count_of(const racers *r) {
    return (int)json_array_size(json_object_get(standings_of(r), "racers"));
}

static int own_index(const racers *r) {
    for (int i = 0; i < count_of(r); i++)
        if (club_is_own_racer(r->replies, racer_at(r, i)))
            return i;
    return -1;
}

static void add_time(const racers *r, buffer *out) {
    const json_t *standings = standings_of(r);
    if (json_flag_at(standings, "final")) {
        buffer_join(out, "   ", "Finished");
        return;
    }
    if (json_number_at(standings, "goal"))
        buffer_print(out, "%sTo %" PRId64, out->length ? "   " : "",
                     json_number_at(standings, "goal"));
    if (json_number_at(standings, "remaining") <= 0)
        return;
    int64_t left = ticker_left(r->ticker, json_number_at(standings, "remaining"),
                               r->replies->heard[SAID_STANDINGS]);
    buffer_join(out, "   ", ticker_clock(r->ticker, left).text);
    buffer_add(out, " left");
}

static void add_own_place(const racers *r, buffer *out) {
    int own = own_index(r);
    if (own < 0)
        return;
    buffer_add(out, out->length ? "   " : "");
    place_add(out, json_number_at(racer_at(r, own), "place"));
    buffer_print(out, " of %d", count_of(r));
}

void racers_add_summary(const racers *r, buffer *out) {
    add_own_place(r, out);
    add_time(r, out);
}

/* A `roomy` row also has the marks that a card's heading has no space for. */
static void draw_row(const racers *r, area row, const json_t *racer, bool roomy) {
    const palette *p = r->palette;
    bool own = club_is_own_racer(r->replies, racer), done = json_flag_at(racer, "done");
    style look = own ? p->selected : roomy ? p->plain : done ? p->quiet : p->strong;
    buffer text = {0};
    canvas_fill(row, look, " ");
    const char *mark = json_flag_at(racer, "void") ? "void " : roomy && done ? "done " : "";
    buffer_print(&text, " %s%" PRId64 "%s", mark, json_number_at(racer, "score"), roomy ? " " : "");
    row.width -= canvas_text(row, ALIGN_RIGHT, look, buffer_text(&text));
    buffer_clear(&text);
    buffer_print(&text, "%*" PRId64 " ", roomy ? 3 : 1, json_number_at(racer, "place"));
    if (roomy)
        club_add_entry_name(&text, racer, own);
    else
        name_add_marked(&text, json_text_at(racer, "name"),
                        json_flag_at(racer, "bot") ? MARK_BOT : MARK_NONE);
    if (roomy && !own && json_flag_at(racer, "recorded"))
        buffer_add(&text, " (recorded)");
    canvas_text(row, ALIGN_LEFT, look, buffer_text(&text));
    buffer_free(&text);
}

static void draw_cell(const racers *r, area where, const json_t *cell) {
    char label[PARLOR_WORD] = "", fitted[PARLOR_WORD];
    if (json_is_string(cell))
        PRINT(label, "%s", json_string_value(cell));
    else if (json_integer_value(cell))
        PRINT(label, "%lld", json_integer_value(cell));
    int64_t rank = json_number_at(json_object_get(standings_of(r), "shades"), label);
    const surface *look =
        *label ? palette_tile(r->palette, (int)CLAMP(rank, 1, UINT8_MAX)) : &r->palette->empty;
    grid_fit_label(fitted, *label ? label : ".", CELL_WIDTH - 1);
    canvas_fill(where, r->palette->solid ? look->face : look->blank, " ");
    canvas_text(where, ALIGN_CENTRE, look->face, fitted);
}

/* In cells. All race at the same game, so the first who has a board tells. */
static extent board_size(const racers *r) {
    const json_t *board = NULL;
    for (int i = 0; i < count_of(r) && !json_array_size(board); i++)
        board = json_object_get(racer_at(r, i), "board");
    return (extent){(int)MIN(json_array_size(board), PARLOR_MAX_SIDE),
                    (int)MIN(json_array_size(json_array_get(board, 0)), PARLOR_MAX_SIDE)};
}

/* A card is a heading and a board. These are where they go. */
typedef struct deck {
    area where;
    extent card;
    int rows, columns;
} deck;

static deck deck_in(const racers *r, area where) {
    extent cells = board_size(r);
    deck d = {where, {cells.height + 1, MAX(cells.width * CELL_WIDTH, NARROWEST_CARD)}, 0, 0};
    if (cells.height && cells.width && where.height > 0) {
        d.rows = (where.height + 1) / (d.card.height + 1);
        d.columns = (where.width + CARD_GAP) / (d.card.width + CARD_GAP);
    }
    return d;
}

static void draw_card(const racers *r, const deck *d, int slot, const json_t *racer) {
    area heading = {d->where.top + slot / d->columns * (d->card.height + 1),
                    d->where.left + slot % d->columns * (d->card.width + CARD_GAP), 1,
                    d->card.width};
    draw_row(r, heading, racer, false);
    extent cells = board_size(r);
    if (!json_array_size(json_object_get(racer, "board"))) {
        canvas_text(area_row(heading, 1 + (cells.height - 1) / 2), ALIGN_CENTRE, r->palette->quiet,
                    "board not shown");
        return;
    }
    int left = heading.left + (heading.width - cells.width * CELL_WIDTH) / 2;
    for (int row = 0; row < cells.height; row++) {
        const json_t *line = json_array_get(json_object_get(racer, "board"), (size_t)row);
        for (int column = 0; column < cells.width; column++)
            draw_cell(r, (area){heading.top + 1 + row, left + column * CELL_WIDTH, 1, CELL_WIDTH},
                      json_array_get(line, (size_t)column));
    }
}

typedef struct selection {
    int indexes[MOST_SHOWN]; /* rising */
    int count;
} selection;

static void select_racer(selection *s, int index, int end, int room) {
    int at = 0;
    while (at < s->count && s->indexes[at] < index)
        at++;
    if (index < 0 || index >= end || s->count >= MIN(room, MOST_SHOWN) ||
        (at < s->count && s->indexes[at] == index))
        return;
    for (int i = s->count++; i > at; i--)
        s->indexes[i] = s->indexes[i - 1];
    s->indexes[at] = index;
}

/* Takes turns between the top of the field and the places above and below the user's. */
static selection select_racers(const racers *r, int room, bool with_own) {
    selection s = {0};
    int own = own_index(r), end = count_of(r);
    if (with_own)
        select_racer(&s, own, end, room);
    for (int step = 0; step < MIN(end, MOST_SHOWN); step++) {
        select_racer(&s, step == own ? -1 : step, end, room);
        select_racer(&s, own - step - 1, end, room);
        select_racer(&s, own + step + 1, end, room);
    }
    return s;
}

static void draw_panel_heading(const racers *r, area row) {
    buffer place = {0}, time = {0};
    add_own_place(r, &place);
    add_time(r, &time);
    style look = r->palette->counter;
    canvas_fill(row, look, " ");
    row = (area){row.top, row.left + 1, 1, row.width - 2};
    row.width -= canvas_text(row, ALIGN_RIGHT, look, buffer_text(&time)) + 1;
    if (canvas_width(buffer_text(&place)) <= row.width)
        canvas_text(row, ALIGN_LEFT, look, buffer_text(&place));
    buffer_free(&place);
    buffer_free(&time);
}

void racers_draw_panel(const racers *r, area where) {
    int count = count_of(r), rivals = count - (own_index(r) >= 0);
    int fewest = MIN(count, FEWEST_LISTED);
    deck d = deck_in(r, (area){0, where.left, where.height - 2 - fewest, where.width});
    d.rows = d.columns ? MIN(d.rows, (rivals + d.columns - 1) / d.columns) : 0;
    if (d.rows)
        where.width = MIN(where.width,
                          MAX(d.columns * (d.card.width + CARD_GAP) - CARD_GAP, RACERS_USUAL - 1));
    draw_panel_heading(r, area_row(where, 0));
    selection listed = select_racers(r, where.height - 1 - d.rows * (d.card.height + 1), true);
    for (int i = 0; i < listed.count; i++)
        draw_row(r, area_row(where, 1 + i), racer_at(r, listed.indexes[i]), true);
    d.where.top = where.top + listed.count + 2;
    selection shown = select_racers(r, d.rows * d.columns, false);
    for (int i = 0; i < shown.count; i++)
        draw_card(r, &d, i, racer_at(r, shown.indexes[i]));
}

int racers_draw_field(const racers *r, area where, int *page) {
    deck d = deck_in(r, where);
    int cards = d.rows * d.columns, count = count_of(r);
    int each = cards ? cards : MAX(where.height, 1);
    int pages = MAX((count + each - 1) / each, 1);
    *page = CLAMP(*page, 0, pages - 1);
    d.where.left +=
        (where.width + CARD_GAP - MIN(d.columns, count) * (d.card.width + CARD_GAP)) / 2;
    for (int slot = 0; slot < each && *page * each + slot < count; slot++) {
        const json_t *racer = racer_at(r, *page * each + slot);
        if (cards)
            draw_card(r, &d, slot, racer);
        else
            draw_row(r, area_row(where, slot), racer, true);
    }
    return pages;
}
