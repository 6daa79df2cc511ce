#include "scene.h"

#include "grid.h"
#include "kit/board.h"

#include <inttypes.h>

enum { ROW_TEXT = 512 };

static area after(area row, int columns) {
    return (area){row.top, row.left + columns, row.height, row.width - columns};
}

static void draw_title(const scene *s, area row) {
    const char *owner = s->table->seats[0].name;
    bool playing = s->allowed & (PARLOR_MAY_MOVE | PARLOR_MAY_RESTART);
    char text[ROW_TEXT];
    PRINT(text, "  %s  ", s->table->game->game->title);
    int taken = canvas_text(row, ALIGN_LEFT, s->palette->title, text);

    const char *user = s->user ? s->user : owner;
    if (playing)
        PRINT(text, "Hello, %s!", user);
    else if (same(user, owner))
        PRINT(text, "Hello, %s! You are watching.", user);
    else
        PRINT(text, "Hello, %s! Watching %s.", user, owner);
    /* Long names may run past the panel, as far as the window goes. */
    area rest = after(row, taken + 1);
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
    row = after(row, MAX(row.width - width, status));
    for (size_t i = 0; i < count; i++) {
        describe_counter(text, &counters[i], padded);
        row = after(row, canvas_text(row, ALIGN_LEFT, s->palette->counter, text) + 1);
    }
}

static void draw_strip(area row, style look, const char *text, const char *brief) {
    canvas_fill(row, look, " ");
    canvas_text(row, ALIGN_CENTRE, look, canvas_width(text) <= row.width ? text : brief);
}

static void draw_banner(const scene *s, const layout *l) {
    const palette *p = s->palette;
    const parlor_view *view = s->table->view;
    style look = view->mood == PARLOR_BAD    ? p->bad
                 : view->mood == PARLOR_GOOD ? p->good
                                             : p->question;
    if (s->asking)
        draw_strip(l->banner, p->question, "Give up this game for a new one? y/n", "New game? y/n");
    else if (*view->banner)
        draw_strip(l->banner, look, l->compact ? view->status : view->banner, view->status);
    else if (l->compact)
        canvas_text(l->banner, ALIGN_CENTRE, p->strong, view->status);
}

static void describe_pace(char text[PARLOR_WORD], const parlor_timeline *t) {
    bool at_end = t->position + 1 >= t->length;
    if (at_end && t->complete)
        print_into(text, PARLOR_WORD, "End");
    else if (t->paused)
        print_into(text, PARLOR_WORD, "Paused");
    else
        print_into(text, PARLOR_WORD, "%s", at_end && t->live ? "Live" : "Replay");
}

static void draw_progress(const palette *p, area bar, const parlor_timeline *t) {
    enum { SHORTEST_BAR = 4 };
    if (bar.width < SHORTEST_BAR)
        return;
    canvas_fill(bar, p->quiet, p->unicode ? "─" : "-");
    if (t->length > 1)
        bar.width = (int)((size_t)bar.width * t->position / (t->length - 1));
    if (bar.width)
        canvas_fill(bar, p->strong, p->unicode ? "━" : "=");
}

static void draw_timeline(const scene *s, area row) {
    const parlor_timeline *t = s->table->timeline;
    char pace[PARLOR_WORD], speed[PARLOR_WORD] = " max", text[ROW_TEXT];
    describe_pace(pace, t);
    if (t->speed > 0)
        PRINT(speed, " %gx", t->speed);
    PRINT(text, "%s%s ", pace, same(pace, "Live") ? "" : speed);
    row = after(row, canvas_text(row, ALIGN_LEFT, s->palette->strong, text));
    PRINT(text, " %zu/%zu", t->position + 1, t->length);
    if (canvas_width(text) <= row.width)
        row.width -= canvas_text(row, ALIGN_RIGHT, s->palette->plain, text);
    draw_progress(s->palette, row, t);
}

typedef struct hint {
    uint32_t needs;
    const char *keys;
    const char *ascii_keys; /* if `keys` are not ASCII */
    const char *meaning;
} hint;

/* In a narrow window the first ones go first. */
static const hint hints[] = {
    {PARLOR_MAY_MOVE, "←↑↓→ wasd hjkl", "arrows wasd hjkl", "move"},
    {PARLOR_MAY_SEEK, "home end", NULL, "jump"},
    {PARLOR_MAY_SEEK, "+ -", NULL, "speed"},
    {PARLOR_MAY_SEEK, "← →", "arrows", "step"},
    {PARLOR_MAY_SEEK, "space", NULL, "pause"},
    {PARLOR_MAY_RESTART, "n", NULL, "new"},
    {PARLOR_MAY_UNDO, "u", NULL, "undo"},
    {0, "q", NULL, "quit"},
};

/* Returns the width of the hints from `first` on. In a row without height, that is all it does. */
static int put_hints(const scene *s, area row, size_t first, int gap) {
    int width = 0;
    for (const hint *h = hints + first; h < hints + COUNT_OF(hints); h++) {
        if ((h->needs & s->allowed) != h->needs)
            continue;
        const char *keys = h->ascii_keys && !s->palette->unicode ? h->ascii_keys : h->keys;
        width += canvas_text(after(row, width), ALIGN_LEFT, s->palette->strong, keys) + 1;
        width += canvas_text(after(row, width), ALIGN_LEFT, s->palette->plain, h->meaning) + gap;
    }
    return width - gap;
}

static void draw_keys(const scene *s, area row) {
    const area ruler = {.width = ROW_TEXT};
    for (size_t first = 0; first < COUNT_OF(hints); first++) {
        for (int gap = 3; gap > 0; gap--) {
            int spare = row.width - put_hints(s, ruler, first, gap);
            if (spare >= 0) {
                put_hints(s, after(row, spare / 2), first, gap);
                return;
            }
        }
    }
}

static void add_remark(buffer *out, const char *text) {
    if (*text)
        buffer_join(out, "   ", text);
}

/* The most pressing comes first, since the end may be cut off. */
static void draw_link(const scene *s, area row) {
    buffer text = {0};
    char watchers[ROW_TEXT];
    add_remark(&text, s->table->note);
    add_remark(&text, s->table->practice ? "Practice" : "");
    PRINT(watchers, "%zu watching", s->table->watchers);
    add_remark(&text, s->table->watchers || *s->addresses ? watchers : "");
    add_remark(&text, s->addresses);
    canvas_text(row, ALIGN_CENTRE, s->palette->plain, buffer_text(&text));
    buffer_free(&text);
}

static void draw_footer(const scene *s, const layout *l) {
    const char *notice = *s->refusal ? s->refusal : s->warnings;
    if (l->compact && *notice)
        canvas_text(l->timeline, ALIGN_CENTRE, s->palette->warning, notice);
    else if (s->table->timeline && !(l->compact && *s->table->note))
        draw_timeline(s, l->timeline);
    else if (l->compact)
        draw_link(s, l->timeline);
    draw_keys(s, l->keys);
    draw_link(s, l->link);
    canvas_paragraph(l->notices, s->palette->warning, notice);
}

static void draw_message(const scene *s, const char *text) {
    int rows = MIN(canvas_count_rows(text, COLS), LINES);
    canvas_paragraph((area){(LINES - rows) / 2, 0, rows, COLS}, s->palette->plain, text);
}

static void draw_waiting(const scene *s) {
    buffer text = {0};
    buffer_add(&text, s->table && *s->table->note ? s->table->note : "Waiting for a game");
    if (*s->warnings)
        buffer_join(&text, "\n", s->warnings);
    buffer_join(&text, "\n", "q quit");
    draw_message(s, buffer_text(&text));
    buffer_free(&text);
}

static void draw_game(const scene *s) {
    const parlor_view *view = s->table->view;
    extent least = layout_least(view);
    if (LINES < least.height || COLS < least.width) {
        char text[ROW_TEXT];
        PRINT(text, "Too small:\nneeds %dx%d", least.width, least.height);
        draw_message(s, text);
        return;
    }
    layout l = layout_compute((extent){LINES, COLS}, view, !s->palette->solid,
                              canvas_count_rows(s->warnings, COLS));
    draw_title(s, l.title);
    draw_counters(s, &l);
    draw_banner(s, &l);
    grid_draw(&l, s->palette, view);
    draw_footer(s, &l);
}

void scene_draw(const scene *s) {
    erase();
    if (s->table && s->table->game)
        draw_game(s);
    else
        draw_waiting(s);
    refresh();
}
