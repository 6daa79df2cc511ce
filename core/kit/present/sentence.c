#include "kit/present/sentence.h"

#include "kit/present/board.h"
#include "kit/present/details.h"
#include "kit/present/terms.h"

#include <inttypes.h>
#include <string.h>

static void add_sentence(buffer *said, const char *text) {
    if (!*text)
        return;
    buffer_join(said, " ", text);
    if (!strchr(".!?", text[strlen(text) - 1]))
        buffer_add(said, ".");
}

static void end_line(buffer *out, buffer *said) {
    if (said->length)
        buffer_print(out, "%s\n", buffer_text(said));
    buffer_free(said);
}

static void add_place(buffer *said, const parlor_view *view, int cell) {
    buffer_print(said, "row %d, column %d", cell / view->columns + 1, cell % view->columns + 1);
}

static void add_merges(buffer *said, const parlor_view *view, const parlor_effects *effects) {
    size_t count = 0, told = 0;
    for (size_t i = 0; i < effects->count; i++)
        count += effects->items[i].kind == PARLOR_MERGE;
    for (size_t i = 0; i < effects->count; i++) {
        if (effects->items[i].kind != PARLOR_MERGE)
            continue;
        told++;
        buffer_add(said, told == 1 ? " Made " : told == count ? " and " : ", ");
        buffer_print(said, "%s%s", view->cells[effects->items[i].to].label,
                     told == count ? "." : "");
    }
}

static void add_arrival(buffer *said, const parlor_view *view, int cell) {
    buffer_print(said, " New %s at ", view->cells[cell].label);
    add_place(said, view, cell);
    buffer_add(said, ".");
}

/* Chance is told even if the game gives it no effect, or shows it on no cell. */
static void add_arrivals(buffer *said, const parlor_event *event, int chosen) {
    const parlor_view *view = event->table->view;
    const parlor_spawn *untold = event->spawn;
    for (size_t i = 0; event->effects && i < event->effects->count; i++) {
        const parlor_effect *e = &event->effects->items[i];
        if (e->kind != PARLOR_APPEAR || e->to == chosen)
            continue;
        add_arrival(said, view, e->to);
        if (untold && untold->cell == e->to)
            untold = NULL;
    }
    if (untold && untold->cell < view->rows * view->columns && *view->cells[untold->cell].label)
        add_arrival(said, view, untold->cell);
    else if (untold)
        buffer_print(said, " Chance gives %" PRId32 ".", untold->value);
}

static void add_move(buffer *said, const parlor_event *event) {
    const parlor_table *table = event->table;
    const parlor_game *game = table->game->game;
    const parlor_view *view = table->view;
    int chosen = view_takes_cells(view) ? cell_parse(event->move, view->rows, view->columns) : -1;
    if (game->seats > 1)
        buffer_print(said, "%s (%s) plays ", game->seat_names[event->seat],
                     table->seats[event->seat].name);
    buffer_add(said, event->move);
    if (game->seats == 1 && said->block[0] >= 'a' && said->block[0] <= 'z')
        said->block[0] = (char)(said->block[0] - 'a' + 'A');
    if (chosen >= 0) {
        buffer_add(said, ", ");
        add_place(said, view, chosen);
    }
    buffer_add(said, ".");
    if (event->effects)
        add_merges(said, view, event->effects);
    add_arrivals(said, event, chosen);
}

static void add_counters(buffer *said, const parlor_counter *counters, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_print(said, "%s%s %" PRId64 ".", said->length ? " " : "", counters[i].name,
                     counters[i].value);
}

/* A banner stays up for many moves, and is told once. */
static void add_standing(buffer *said, narrator *n, const parlor_table *table) {
    const parlor_view *view = table->view;
    if (*view->banner && !str_equal(view->banner, n->banner))
        add_sentence(said, view->banner);
    else if (table->game->game->seats > 1)
        add_sentence(said, view->status);
    PRINT(n->banner, "%s", view->banner);
}

/* A region's fate is told once, when it changes or with the whole board. */
static void add_regions(buffer *said, narrator *n, const parlor_table *table) {
    const parlor_game *game = table->game->game;
    const parlor_details *details = table->details;
    n->knows_regions = true;
    for (int owner = PARLOR_NOBODY; owner < game->seats; owner++) {
        uint32_t now = details_owned_by(details, owner);
        uint32_t fresh = now & ~n->regions[owner + 1];
        n->regions[owner + 1] = now;
        if (!fresh)
            continue;
        buffer_join(said, " ", owner < 0 ? "Nobody" : table_side_name(table, owner));
        buffer_add(said, owner < 0 ? " gets " : " has won ");
        details_add_regions(said, details, fresh, owner < 0 ? "or" : "and");
        buffer_add(said, ".");
    }
}

/* For a narrator who begins in mid-game, only the region of this move can be news. */
static void assume_earlier_regions(narrator *n, const parlor_table *table) {
    const parlor_details *details = table->details;
    const parlor_region *played = region_at(table->view, details, details->last);
    for (size_t i = 0; i < COUNT_OF(n->regions); i++)
        n->regions[i] = played ? ~(1U << (played - details->regions)) : UINT32_MAX;
}

static void add_last_move(buffer *said, const parlor_table *table) {
    char name[PARLOR_WORD];
    if (table->details->last < 0)
        return;
    cell_name(table->details->last, table->view->columns, name);
    buffer_print(said, "%sThe last move was on %s.", said->length ? " " : "", name);
}

/* A computer needs no telling. */
static void add_where(buffer *said, const parlor_table *table) {
    int turn = table->standing.turn;
    if (turn < 0 || table->seats[turn].presence == PARLOR_COMPUTER ||
        !details_restrict(table->view, table->details))
        return;
    buffer_join(said, " ", "Play ");
    details_add_where(said, table->view, table->details);
    buffer_add(said, ".");
}

static void add_clocks(buffer *said, const parlor_table *table) {
    buffer clocks = {0};
    if (table->standing.turn != PARLOR_NOBODY)
        clocks_describe(&clocks, table);
    if (clocks.length)
        buffer_print(said, "%sTime: %s.", said->length ? " " : "", buffer_text(&clocks));
    buffer_free(&clocks);
}

static void add_terms(buffer *out, const parlor_table *table) {
    buffer terms = {0};
    terms_describe(&terms, table->terms);
    if (terms.length)
        buffer_print(out, " Terms: %s.", buffer_text(&terms));
    buffer_free(&terms);
}

static void add_rows(buffer *out, const parlor_view *view) {
    for (int row = 0; row < view->rows; row++) {
        const parlor_cell *cells = &view->cells[row * view->columns];
        bool bare = true;
        for (int column = 0; column < view->columns; column++)
            bare &= !*cells[column].label;
        buffer_print(out, "Row %d:%s", row + 1, bare ? " all empty" : "");
        for (int column = 0; !bare && column < view->columns; column++)
            buffer_print(out, "%s %s", column ? "," : "",
                         *cells[column].label ? cells[column].label : "empty");
        buffer_add(out, ".\n");
    }
}

static void add_heading(buffer *out, const parlor_event *event) {
    const parlor_table *table = event->table;
    const parlor_game *game = table->game->game;
    if (event->type == PARLOR_EVENT_UNDO) {
        buffer_add(out, "Move taken back.\n");
        return;
    }
    buffer_print(out, "%s%s, %d rows by %d columns.",
                 event->type == PARLOR_EVENT_START ? "New game of " : "", game->title,
                 table->view->rows, table->view->columns);
    for (int seat = 0; game->seats > 1 && seat < game->seats; seat++) {
        buffer_print(out, " %s is ", game->seat_names[seat]);
        name_add_marked(out, table->seats[seat].name, mark_at_table(table, seat));
        buffer_add(out, ".");
    }
    add_terms(out, table);
    buffer_add(out, table->practice ? " Practice.\n" : "\n");
}

static void add_winning_line(buffer *said, const parlor_view *view, const parlor_details *details) {
    buffer names = {0};
    char name[PARLOR_WORD];
    uint32_t regions = 0;
    for (size_t i = 0; i < details->region_count; i++)
        regions |= (uint32_t)details->regions[i].winning << i;
    details_add_regions(&names, details, regions, "and");
    for (int i = 0; !regions && i < view->rows * view->columns; i++) {
        cell_name(i, view->columns, name);
        if (view->cells[i].winning)
            buffer_join(&names, ", ", name);
    }
    if (names.length)
        buffer_print(said, "%sThe line is %s.", said->length ? " " : "", buffer_text(&names));
    buffer_free(&names);
}

static void add_all_counters(buffer *said, const parlor_table *table) {
    parlor_counter counters[MOST_COUNTERS];
    add_counters(said, counters, table_counters(table, counters));
}

void sentence_add_event(buffer *out, narrator *n, const parlor_event *event) {
    const parlor_table *table = event->table;
    buffer said = {0};
    if (!parlor_event_has_position(event)) {
        buffer_add(&said, event->text);
    } else if (event->type == PARLOR_EVENT_MOVE) {
        add_move(&said, event);
        add_counters(&said, table->view->counters, table->view->counter_count);
        if (!n->knows_regions)
            assume_earlier_regions(n, table);
        add_regions(&said, n, table);
        add_standing(&said, n, table);
        add_where(&said, table);
        if (table->game->game->seats > 1)
            add_clocks(&said, table);
    } else if (event->type == PARLOR_EVENT_OVER) {
        if (!str_equal(event->text, n->banner)) /* else the last move has told it */
            add_sentence(&said, event->text);
        add_winning_line(&said, table->view, table->details);
        add_all_counters(&said, table);
    } else {
        *n = (narrator){0};
        add_heading(out, event);
        add_rows(out, table->view);
        add_regions(&said, n, table);
        add_last_move(&said, table);
        add_all_counters(&said, table);
        add_standing(&said, n, table);
        add_where(&said, table);
        add_clocks(&said, table);
    }
    end_line(out, &said);
}
