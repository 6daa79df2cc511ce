#include "draw/scene.h"

#include "abilities.h"
#include "draw/cursor.h"
#include "draw/grid.h"
#include "draw/hint_overlay.h"
#include "draw/key_help.h"
#include "draw/timeline.h"

#include "kit/present/board.h"
#include "kit/present/listing.h"
#include "kit/present/own_side.h"

#include <inttypes.h>

enum { ROW_TEXT = 512 };

#define CREDIT "Parlor " PARLOR_VERSION ", free software by the Parlor project"

static void draw_title(const scene *s, area row) {
    const char *owner = s->table->seats[0].name;
    bool playing = s->abilities & (PARLOR_MAY_MOVE | PARLOR_MAY_RESTART);
    char text[ROW_TEXT];
    PRINT(text, "  %s  ", s->table->game->game->title);
    int taken = canvas_text(row, ALIGN_LEFT, s->palette->title, text);

    const char *scorer = own_name(s->table, s->seat, s->user);
    if (playing && !str_equal(scorer, s->user))
        PRINT(text, "Hello, %s! Next game: %s", scorer, s->user);
    else if (playing)
        PRINT(text, "Hello, %s!", scorer);
    else if (s->table->timeline && !s->table->timeline->live)
        PRINT(text, "A game by %s", owner);
    else if (str_equal(s->user, owner))
        PRINT(text, "Hello, %s! You are watching.", s->user);
    else
        PRINT(text, "Hello, %s! Watching %s.", s->user, owner);
    /* Long names may run past the panel, as far as the window goes. */
    area rest = area_after(row, taken + 1);
    rest.width = MIN(MAX(rest.width, canvas_width(text)), COLS - rest.left);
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
    bool padded = status + counters_width(counters, count, true) <= COLS;
    while (count > 1 && status + counters_width(counters, count, padded) > COLS)
        count--;
    int width = counters_width(counters, count, padded);

    area row = l->counters;
    row.width = MIN(l->compact ? width : MAX(row.width, status + width), COLS);
    row.left = (COLS - row.width) / 2;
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

static void draw_strip(area row, style look, const char *text, const char *brief) {
    canvas_fill(row, look, " ");
    canvas_text(row, ALIGN_CENTRE, look, canvas_width(text) <= row.width ? text : brief);
}

static area widened(area row, int width) {
    row.width = CLAMP(width, row.width, COLS);
    row.left = (COLS - row.width) / 2;
    return row;
}

/* Whoever is to move stands out, in the colours of their pieces. */
static void draw_seats(const scene *s, area row) {
    const parlor_table *table = s->table;
    char texts[PARLOR_MAX_SEATS][ROW_TEXT];
    for (int i = 0; i < PARLOR_MAX_SEATS; i++) {
        const parlor_seat *seat = &table->seats[i];
        bool to_move = table->standing.turn == i;
        const char *role = seat->presence == PARLOR_COMPUTER ? " (CPU)"
                           : i == own_side(table, s->seat)   ? " (you)"
                                                             : "";
        PRINT(texts[i], " %s%s: %s%s ", to_move ? "> " : "", table->game->game->seat_names[i],
              seat->name, role);
        if (canvas_width(texts[i]) > COLS / 2) /* the name may be cut, but not whose it is */
            PRINT(texts[i], " %s%s%s: %s ", to_move ? "> " : "", table->game->game->seat_names[i],
                  role, seat->name);
        row = widened(row, 2 * (canvas_width(texts[i]) + (to_move ? 0 : canvas_width("> "))));
    }
    for (int i = 0; i < PARLOR_MAX_SEATS; i++) {
        area half = {row.top, row.left + i * (row.width - row.width / 2), 1, row.width / 2};
        canvas_text(half, i ? ALIGN_RIGHT : ALIGN_LEFT,
                    table->standing.turn == i ? s->palette->pieces[i].face : s->palette->plain,
                    texts[i]);
    }
}

/* A long one takes the rows above its own, and only then those of the board. */
static void draw_question(const scene *s, area row) {
    char text[ROW_TEXT];
    PRINT(text, "%s y/n", s->question);
    area where = widened(row, canvas_width(text));
    where.height = MIN(canvas_count_rows(text, where.width), LINES);
    where.top = MAX(row.top + 1 - where.height, 0);
    canvas_fill(where, s->palette->question, " ");
    canvas_paragraph(where, s->palette->question, text);
}

static void draw_banner(const scene *s, const layout *l) {
    const palette *p = s->palette;
    const parlor_view *view = s->table->view;
    verdict v = own_verdict(s->table, s->seat);
    const char *brief = *v.brief ? v.brief : view->status;
    style look = v.mood == PARLOR_BAD ? p->bad : v.mood == PARLOR_GOOD ? p->good : p->question;
    if (*v.banner && l->compact)
        draw_strip(l->banner, look, brief, brief);
    else if (*v.banner)
        draw_strip(widened(l->banner, canvas_width(v.banner)), look, v.banner, brief);
    else if (l->compact)
        canvas_text(l->banner, ALIGN_CENTRE, p->strong, view->status);
    else if (s->table->game->game->seats > 1)
        draw_seats(s, l->banner);
}

static void add_remark(buffer *out, const char *text) {
    if (*text)
        buffer_join(out, "   ", text);
}

/* The most pressing comes first, since the end may be cut off. Returns the rows that it took. */
static int draw_link(const scene *s, area where) {
    buffer text = {0};
    char watchers[ROW_TEXT];
    if (!*s->table->note)
        listing_add_seats(&text, s->table);
    add_remark(&text, s->table->note);
    add_remark(&text, s->table->practice ? "Practice" : "");
    PRINT(watchers, "%zu watching", s->table->watchers);
    add_remark(&text, s->table->watchers || *s->addresses ? watchers : "");
    add_remark(&text, s->addresses);
    int rows = CLAMP(canvas_count_rows(buffer_text(&text), where.width), 1, MAX(where.height, 1));
    if (rows > 1)
        canvas_wrapped(where, 0, ALIGN_CENTRE, s->palette->plain, buffer_text(&text));
    else
        canvas_text(where, ALIGN_CENTRE, s->palette->plain, buffer_text(&text));
    buffer_free(&text);
    return rows;
}

static void draw_pace(const scene *s, area row) {
    char text[ROW_TEXT] = "Autoplay max";
    if (s->table->autoplay_speed > 0)
        PRINT(text, "Autoplay %gx", s->table->autoplay_speed);
    canvas_text(row, ALIGN_CENTRE, s->palette->accent, text);
}

/* A small window has only this row for everything but the keys. */
static void draw_below_board(const scene *s, const layout *l, const char *notice) {
    bool crowded = l->compact && *s->table->note;
    if (l->compact && *notice)
        canvas_text(l->timeline, ALIGN_CENTRE, s->palette->warning, notice);
    else if (s->abilities & PARLOR_MAY_SEEK && !crowded)
        timeline_draw(l->timeline, s->palette, s->table->timeline, s->review);
    else if (s->abilities & IN_AUTOPLAY)
        draw_pace(s, l->timeline);
    else if (s->abilities & PARLOR_MAY_REVIEW && !crowded)
        draw_strip(l->timeline, s->palette->accent,
                   keymap_spell(s->keys, "Press {e} to review this game").text,
                   keymap_spell(s->keys, "{e} review").text);
    else if (l->compact)
        draw_link(s, l->timeline);
}

static void draw_overlay(const scene *s, const layout *l) {
    hint_overlay c = {l, s->palette, s->table->view, s->question ? (area){0} : l->banner};
    if (s->hint)
        hint_overlay_draw(&c, s->hint);
    else if (s->review)
        hint_overlay_draw_verdict(&c, s->review, s->table->timeline->position);
}

static void draw_footer(const scene *s, const layout *l) {
    const char *notice = *s->refusal ? s->refusal : s->warnings;
    draw_below_board(s, l, notice);
    key_help_draw(l->keys, s->palette, s->keys, s->abilities);
    if (l->compact)
        return;
    /* The two share the rows that are left, and the credit gives way to both. */
    area rest = {l->link.top, 0, LINES - l->link.top, COLS};
    int told = MIN(canvas_count_rows(notice, COLS), rest.height);
    int linked =
        told < rest.height ? draw_link(s, (area){rest.top, 0, rest.height - told, COLS}) : 0;
    rest = (area){rest.top + linked, 0, MAX(told, rest.height > linked), COLS};
    if (*notice)
        canvas_paragraph(rest, s->palette->warning, notice);
    else
        canvas_text(rest, ALIGN_CENTRE, s->palette->quiet, CREDIT);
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
    if (*s->refusal)
        buffer_join(&text, "\n", s->refusal);
    if (*s->warnings)
        buffer_join(&text, "\n", s->warnings);
    if (s->abilities & CAN_WAKE)
        buffer_join(&text, "\n", keymap_spell(s->keys, "Press {c} to continue").text);
    if (s->question)
        buffer_print(&text, "\n%s y/n", s->question);
    else
        buffer_join(&text, "\n", keymap_spell(s->keys, "{m} menu   {q} quit").text);
    draw_message(s, buffer_text(&text));
    buffer_free(&text);
}

static layout draw_game(const scene *s) {
    const parlor_view *view = s->table->view;
    extent least = layout_least(view);
    if (LINES < least.height || COLS < least.width) {
        char text[ROW_TEXT];
        PRINT(text, "Too small:\nneeds %dx%d", least.width, least.height);
        draw_message(s, text);
        return (layout){0};
    }
    layout l = layout_compute((extent){LINES, COLS}, view, !s->palette->solid,
                              canvas_count_rows(s->warnings, COLS));
    draw_title(s, l.title);
    draw_counters(s, &l);
    if (!s->question)
        draw_banner(s, &l);
    bool choosing = s->abilities & CAN_CHOOSE && s->table->standing.turn != PARLOR_NOBODY;
    grid g = {&l, s->palette, view, s->motion, choosing ? cursor_within(view, s->cursor) : NO_CELL};
    grid_draw(&g);
    draw_overlay(s, &l);
    draw_footer(s, &l);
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
