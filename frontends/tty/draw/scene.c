#include "draw/scene.h"

#include "abilities.h"
#include "draw/cursor.h"
#include "draw/grid.h"
#include "draw/hint_overlay.h"
#include "draw/key_help.h"
#include "draw/timeline.h"

#include "kit/present/board.h"
#include "kit/present/listing.h"

#include <inttypes.h>

enum { ROW_TEXT = 512 };

#define CREDIT "Parlor " PARLOR_VERSION ", free software by the Parlor project"

static void draw_title(const scene *s, area row) {
    const char *owner = s->table->seats[0].name;
    bool playing = s->abilities & (PARLOR_MAY_MOVE | PARLOR_MAY_RESTART);
    char text[ROW_TEXT];
    PRINT(text, "  %s  ", s->table->game->game->title);
    int taken = canvas_text(row, ALIGN_LEFT, s->palette->title, text);

    if (playing)
        PRINT(text, "Hello, %s!", s->user);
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

/* Whoever is to move stands out, in the colours of their pieces. */
static void draw_seats(const scene *s, area row) {
    const parlor_table *table = s->table;
    for (int i = 0; i < PARLOR_MAX_SEATS; i++) {
        const parlor_seat *seat = &table->seats[i];
        bool to_move = table->standing.turn == i;
        char text[ROW_TEXT];
        PRINT(text, " %s%s: %s%s ", to_move ? "> " : "", table->game->game->seat_names[i],
              seat->name,
              seat->presence == PARLOR_COMPUTER ? " (CPU)"
              : i == s->seat && table->timeline ? " (you)"
                                                : "");
        area half = {row.top, row.left + i * (row.width - row.width / 2), 1, row.width / 2};
        canvas_text(half, i ? ALIGN_RIGHT : ALIGN_LEFT,
                    to_move ? s->palette->pieces[i].face : s->palette->plain, text);
    }
}

static void draw_question(const scene *s, area row) {
    char text[ROW_TEXT];
    PRINT(text, "%s y/n", s->question);
    row.width = CLAMP(canvas_width(text), row.width, COLS);
    row.left = (COLS - row.width) / 2;
    draw_strip(row, s->palette->question, text, "End this game? y/n");
}

static void draw_banner(const scene *s, const layout *l) {
    const palette *p = s->palette;
    const parlor_view *view = s->table->view;
    style look = view->mood == PARLOR_BAD    ? p->bad
                 : view->mood == PARLOR_GOOD ? p->good
                                             : p->question;
    if (s->question)
        draw_question(s, l->banner);
    else if (*view->banner)
        draw_strip(l->banner, look, l->compact ? view->status : view->banner, view->status);
    else if (l->compact)
        canvas_text(l->banner, ALIGN_CENTRE, p->strong, view->status);
    else if (s->table->game->game->seats > 1)
        draw_seats(s, l->banner);
}

static void add_remark(buffer *out, const char *text) {
    if (*text)
        buffer_join(out, "   ", text);
}

/* The most pressing comes first, since the end may be cut off. */
static void draw_link(const scene *s, area row) {
    buffer text = {0};
    char watchers[ROW_TEXT];
    if (!*s->table->note)
        listing_add_seats(&text, s->table);
    add_remark(&text, s->table->note);
    add_remark(&text, s->table->practice ? "Practice" : "");
    PRINT(watchers, "%zu watching", s->table->watchers);
    add_remark(&text, s->table->watchers || *s->addresses ? watchers : "");
    add_remark(&text, s->addresses);
    canvas_text(row, ALIGN_CENTRE, s->palette->plain, buffer_text(&text));
    buffer_free(&text);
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
        draw_strip(l->timeline, s->palette->accent, "Press e to review this game", "e review");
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
    key_help_draw(l->keys, s->palette, s->abilities);
    draw_link(s, l->link);
    if (*notice)
        canvas_paragraph(l->notices, s->palette->warning, notice);
    else
        canvas_text(l->notices, ALIGN_CENTRE, s->palette->quiet, CREDIT);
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
        buffer_join(&text, "\n", "Press c to continue");
    buffer_join(&text, "\n", "m menu   q quit");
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
    draw_banner(s, &l);
    bool choosing = s->abilities & CAN_CHOOSE && s->table->standing.turn != PARLOR_NOBODY;
    grid g = {&l, s->palette, view, s->motion, choosing ? cursor_within(view, s->cursor) : NO_CELL};
    grid_draw(&g);
    draw_overlay(s, &l);
    draw_footer(s, &l);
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
