#include "draw/scene.h"

#include "abilities.h"
#include "draw/cursor.h"
#include "draw/footer.h"
#include "draw/grid.h"
#include "draw/hint_overlay.h"
#include "draw/players.h"
#include "draw/racers.h"

#include "kit/present/board.h"
#include "kit/present/listing.h"
#include "kit/present/own_side.h"

#include <inttypes.h>

enum { ROW_TEXT = 512 };

static void draw_title(const scene *s, const layout *l) {
    area row = l->title;
    const char *owner = s->table->seats[0].name;
    bool playing = s->abilities & (PARLOR_MAY_MOVE | PARLOR_MAY_RESTART);
    char text[ROW_TEXT];
    PRINT(text, "  %s  ", s->table->game->game->title);
    int taken = canvas_text(row, ALIGN_LEFT, s->palette->title, text);

    const char *scorer = own_name(s->table, s->seat, s->user);
    if (s->bot_seat >= 0)
        PRINT(text, "Your bot plays as %s.", s->table->seats[s->bot_seat].name);
    else if (playing && !str_equal(scorer, s->user))
        PRINT(text, "Hello, %s! Next game: %s", scorer, s->user);
    else if (playing)
        PRINT(text, "Hello, %s!", scorer);
    else if (table_is_recorded(s->table))
        PRINT(text, "A game by %s", owner);
    else if (!*owner || str_equal(s->user, owner))
        PRINT(text, "Hello, %s! You are watching.", s->user);
    else
        PRINT(text, "Hello, %s! Watching %s.", s->user, owner);
    /* Long names may run past the panel, as far as the window goes. */
    area rest = area_after(row, taken + 1);
    rest.width = MIN(MAX(rest.width, canvas_width(text)), l->stage - rest.left);
    canvas_text(rest, ALIGN_RIGHT, s->palette->plain, text);
}

static void describe_counter(char text[ROW_TEXT], const parlor_counter *counter, bool padded) {
    const char *pad = padded ? " " : "";
    print_into(text, ROW_TEXT, "%s%s %" PRId64 "%s", pad, counter->name, counter->value, pad);
}

static int counters_width(const parlor_counter *counters, size_t count, bool padded) {
    char text[ROW_TEXT];
    int width = -1;
    for (size_t i = 0; i < count; i++) {
        describe_counter(text, &counters[i], padded);
        width += canvas_width(text) + 1;
    }
    return width;
}

/* The status stands on the left. Large numbers widen the row, and then drop the last counters. */
static void draw_counters(const scene *s, const layout *l) {
    parlor_counter counters[MOST_COUNTERS];
    size_t count = table_counters(s->table, counters);
    char text[ROW_TEXT] = "";
    if (!l->compact)
        PRINT(text, "%s ", s->table->view->status);
    int status = canvas_width(text);
    bool padded = status + counters_width(counters, count, true) <= l->stage;
    while (count > 1 && status + counters_width(counters, count, padded) > l->stage)
        count--;
    int width = counters_width(counters, count, padded);

    area row = l->counters;
    row.width = MIN(l->compact ? width : MAX(row.width, status + width), l->stage);
    row.left = (l->stage - row.width) / 2;
    canvas_text(row, ALIGN_LEFT, s->palette->strong, text);
    int lead = MAX(row.width - width, status);
    PRINT(text, "+%" PRId64 " ", s->motion->points);
    if (s->motion->points > 0 && status + canvas_width(text) <= lead)
        canvas_text((area){row.top, row.left, 1, lead}, ALIGN_RIGHT, s->palette->accent, text);
    row = area_after(row, lead);
    for (size_t i = 0; i < count; i++) {
        describe_counter(text, &counters[i], padded);
        row = area_after(row, canvas_text(row, ALIGN_LEFT, s->palette->counter, text) + 1);
    }
}

static area widened(area row, int width, int stage) {
    row.width = CLAMP(width, row.width, stage);
    row.left = (stage - row.width) / 2;
    return row;
}

/* A long one takes the rows above its own, and only then those of the board. */
static void draw_question(const scene *s, area row) {
    char text[ROW_TEXT];
    PRINT(text, "%s y/n", s->question);
    area where = widened(row, canvas_width(text), COLS);
    where.height = MIN(canvas_count_rows(text, where.width), LINES);
    where.top = MAX(row.top + 1 - where.height, 0);
    canvas_fill(where, s->palette->question, " ");
    canvas_paragraph(where, s->palette->question, text);
}

static void draw_banner(const scene *s, const layout *l) {
    const palette *p = s->palette;
    const parlor_view *view = s->table->view;
    players both = {s->table, s->seat, club_ratings_at(s->club, s->table), s->palette, s->ticker};
    verdict v = own_verdict(s->table, s->seat);
    const char *brief = *v.brief ? v.brief : view->status;
    style look = v.mood == PARLOR_BAD ? p->bad : v.mood == PARLOR_GOOD ? p->good : p->question;
    bool shown = *v.banner && (!(s->abilities & IN_PLAY) || s->tidings->banner_moves);
    if (shown && l->compact)
        canvas_strip(l->banner, look, brief, brief);
    else if (shown)
        canvas_strip(widened(l->banner, canvas_width(v.banner), l->stage), look, v.banner, brief);
    else if (l->compact && !players_draw_clocks(&both, l->banner))
        canvas_text(l->banner, ALIGN_CENTRE, p->strong, view->status);
    else if (!l->compact && s->table->game->game->seats > 1)
        players_draw(&both, l->banner);
}

static void draw_overlay(const scene *s, const layout *l) {
    hint_overlay c = {l, s->palette, s->table->view, s->question ? (area){0} : l->banner};
    if (s->hint)
        hint_overlay_draw(&c, s->hint);
    else if (s->review)
        hint_overlay_draw_verdict(&c, s->review, s->table->timeline->position);
}

static void draw_message(const scene *s, const char *text) {
    int rows = MIN(canvas_count_rows(text, COLS), LINES);
    canvas_paragraph((area){(LINES - rows) / 2, 0, rows, COLS}, s->palette->plain, text);
}

static void draw_waiting(const scene *s) {
    buffer text = {0};
    if (s->abilities & CAN_WAKE)
        buffer_add(&text, s->sleeping);
    else if (s->table)
        listing_add_seats(&text, s->table);
    if (s->table && *s->table->note)
        buffer_join(&text, "\n", s->table->note);
    if (!text.length)
        buffer_add(&text, "Waiting for a game");
    if (s->table && (s->seat >= 0 || s->bot_seat >= 0) &&
        !terms_equal(s->table->terms, &(parlor_terms){0})) {
        buffer_add(&text, "\nTerms: ");
        terms_describe(&text, s->table->terms);
    }
    if (*s->refusal)
        buffer_join(&text, "\n", s->refusal);
    if (*s->warnings)
        buffer_join(&text, "\n", s->warnings);
    if (s->abilities & CAN_WAKE)
        buffer_join(&text, "\n", keymap_spell(s->keys, "Press {c} to continue").text);
    if (s->question)
        buffer_print(&text, "\n%s y/n", s->question);
    else
        buffer_join(&text, "\n",
                    keymap_spell(s->keys, able(s->abilities, HAS_CLUB | PARLOR_MAY_LEAVE)
                                              ? "{b} lobby   {m} menu   {q} quit"
                                              : "{m} menu   {q} quit")
                        .text);
    draw_message(s, buffer_text(&text));
    buffer_free(&text);
}

/* Where it follows the legal cells, it would pass for the other side's during their turn. */
static bool shows_cursor(const scene *s) {
    int turn = s->table->standing.turn, own = own_side(s->table, s->seat);
    return s->abilities & CAN_CHOOSE && turn != PARLOR_NOBODY &&
           (own < 0 || own == turn || !details_restrict(s->table->view, s->table->details));
}

static layout draw_game(const scene *s) {
    const parlor_view *view = s->table->view;
    const parlor_details *details = s->table->details;
    extent least = layout_least(view, details);
    if (LINES < least.height || COLS < least.width) {
        char text[ROW_TEXT];
        PRINT(text, "Too small:\nneeds %dx%d", least.width, least.height);
        draw_message(s, text);
        return (layout){0};
    }
    layout l = (club_standings_at(s->club, s->table) ? layout_with_side : layout_compute)(
        (extent){LINES, COLS}, view, details, !s->palette->solid,
        canvas_count_rows(s->warnings, COLS));
    if (l.side.width)
        racers_draw_panel(&(racers){s->club, s->palette, s->ticker}, l.side);
    draw_title(s, &l);
    draw_counters(s, &l);
    if (!s->question)
        draw_banner(s, &l);
    grid g = {&l,
              s->palette,
              view,
              details,
              s->table->game->game->seat_names,
              s->motion,
              shows_cursor(s) ? cursor_within(view, s->cursor) : NO_CELL};
    grid_draw(&g);
    draw_overlay(s, &l);
    footer_draw(s, &l);
    if (s->question)
        draw_question(s, l.banner);
    if (s->moved && s->palette->solid && !s->motion->running)
        grid_send(&g, s->display);
    return l;
}

layout scene_draw(const scene *s) {
    if (s->table && s->table->game)
        return draw_game(s);
    draw_waiting(s);
    return (layout){0};
}
