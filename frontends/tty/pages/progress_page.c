#include "pages/progress_page.h"

#include "terminal/keys.h"
#include "widgets/list.h"
#include "widgets/panel.h"

#include "kit/base/text.h"
#include "kit/teaching/bars.h"
#include "kit/teaching/progress_text.h"

#include <stdlib.h>
#include <string.h>

enum { PROGRESS_WIDTH = 78 };

static const json_t *rows_of(const progress_page *g) {
    return json_object_get(g->reply, "progress");
}

void progress_page_free(progress_page *g) {
    json_decref(g->reply);
}

void progress_page_load(progress_page *g, json_t *reply, bool stays) {
    progress_page_free(g);
    g->reply = json_incref(reply);
    if (!stays || g->row >= json_array_size(rows_of(g)))
        *g = (progress_page){.reply = reply};
}

bool progress_page_is_partial(const progress_page *g) {
    return json_number_at(json_array_get(rows_of(g), g->row), "unreviewed") > 0;
}

void progress_page_add_command(const progress_page *g, buffer *command) {
    buffer_add(command, "progress name=");
    text_add_safely(command, json_text_at(g->reply, "name"), false);
}

void progress_page_press(progress_page *g, int key) {
    size_t count = json_array_size(rows_of(g));
    key = key_as_arrow(key);
    if (count > 1 && (key == PRESS_LEFT || key == PRESS_RIGHT || key == '\t')) {
        g->row = (g->row + (key == PRESS_LEFT ? count - 1 : 1)) % count;
        g->scrolled = 0;
    } else {
        g->scrolled = MAX(g->scrolled + scroll_distance(key, LINES / 2), 0);
    }
}

/* Bars are all that is not ASCII, and else begin with their own two signs. */
static void draw_line(area row, const palette *p, char *line) {
    size_t words = 0;
    while (line[words] && !(line[words] & 0x80) && line[words] != '#' && line[words] != '_')
        words++;
    canvas_text(area_after(row, (int)words), ALIGN_LEFT, p->accent, line + words);
    bool is_heading = str_ends_with(line, ":");
    bool is_axis = strlen(line) >= BARS_MARGIN && line[BARS_MARGIN - 1] == '|';
    line[words] = '\0';
    canvas_text(row, ALIGN_LEFT, is_heading ? p->strong : is_axis ? p->quiet : p->plain, line);
}

/* Sentences are wrapped, and graphs and tables cut. Returns the rows that all of it takes. */
static int put_lines(area where, const palette *p, const char *text, int first) {
    char *copy = str_copy(text);
    int height = 0;
    for (char *rest = copy; rest && *rest;) {
        char *line = strsep(&rest, "\n");
        bool wraps = str_ends_with(line, ".");
        int row = height - first;
        height += wraps ? canvas_count_rows(line, where.width) : 1;
        if (wraps)
            canvas_wrapped(where, row, ALIGN_LEFT, p->plain, line);
        else if (row >= 0 && row < where.height)
            draw_line(area_row(where, row), p, line);
    }
    free(copy);
    return height;
}

void progress_page_draw(progress_page *g, const palette *p) {
    const json_t *row = json_array_get(rows_of(g), g->row);
    size_t count = json_array_size(rows_of(g));
    int width = panel_width(PROGRESS_WIDTH);
    buffer title = {0}, text = {0};
    if (row) {
        buffer_add(&title, "Progress of ");
        progress_add_title(&title, row);
        progress_add_page(&text, row, width, p->unicode);
    } else {
        buffer_add(&title, "Progress");
        progress_add_sentences(&text, NULL);
    }
    char keys[96] = "arrows scroll   esc back";
    if (count > 1)
        PRINT(keys,
              width >= 60 ? "up down scroll   left right other games (%zu of %zu)   esc back"
                          : "arrows (%zu of %zu)  esc back",
              g->row + 1, count);
    int height = put_lines((area){.width = width}, p, buffer_text(&text), 0);
    area inside = panel_draw(p, (extent){height, width}, buffer_text(&title), "", keys);
    g->scrolled = CLAMP(g->scrolled, 0, MAX(height - inside.height, 0));
    put_lines(inside, p, buffer_text(&text), g->scrolled);
    buffer_free(&title);
    buffer_free(&text);
}
