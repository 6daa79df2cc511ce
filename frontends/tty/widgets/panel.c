#include "widgets/panel.h"

#include "kit/base/common.h"

#include <stdlib.h>
#include <string.h>

enum { ROOMY_LINES = 16, MOST_REMARK_ROWS = 4, NARROWEST_TEXT = 40, WIDEST_TEXT = 76 };

int panel_width(int wanted) {
    return MIN(wanted, COLS);
}

static int rows_above(void) {
    return LINES >= ROOMY_LINES ? 2 : 1;
}

static int rows_below(void) {
    return LINES >= ROOMY_LINES ? 3 : 1;
}

static area inside_of(extent wanted) {
    int room = LINES - rows_above() - rows_below();
    int height = MAX(MIN(wanted.height, room), 1), width = panel_width(wanted.width);
    return (area){MAX(room - height, 0) / 2 + rows_above(), (COLS - width) / 2, height, width};
}

area panel_title_row(extent wanted) {
    return area_row(inside_of(wanted), -rows_above());
}

/* Two spaces or more stand between keys. The way out is the last, so the first ones go first. */
static const char *keys_that_fit(const char *keys, int width) {
    for (const char *gap; canvas_width(keys) > width && (gap = strstr(keys, "  "));)
        keys = gap + strspn(gap, " ");
    return keys;
}

area panel_draw(const palette *p, extent wanted, const char *title, const char *remark,
                const char *keys) {
    area inside = inside_of(wanted);
    int above = rows_above(), below = rows_below(), height = inside.height;
    /* A long remark grows downwards, so that the page does not jump. */
    int remarked = below > 1 ? CLAMP(canvas_count_rows(remark, COLS), 1, MOST_REMARK_ROWS) : 1;
    below += remarked - 1;
    inside.height = height = MAX(MIN(height, LINES - inside.top - below), 1);
    canvas_fill(area_row(inside, -above), p->counter, " ");
    canvas_text(area_row(inside, -above), ALIGN_CENTRE, p->counter, title);

    area foot = {inside.top + height, 0, below, COLS};
    if (below > 1) {
        canvas_fill(area_row(inside, height), p->quiet, p->unicode ? "─" : "-");
        canvas_wrapped((area){foot.top + 1, 0, remarked, COLS}, 0, ALIGN_CENTRE, p->plain, remark);
    }
    canvas_text(area_row(foot, below - 1), ALIGN_CENTRE, p->quiet, keys_that_fit(keys, COLS));
    return inside;
}

/* Draws from row `first` on, a line at a time, and returns the size of the whole. */
static extent put_lines(area where, style look, const char *text, int first) {
    extent size = {0};
    char *copy = str_copy(text);
    for (char *rest = copy; rest && *rest;) {
        const char *line = strsep(&rest, "\n");
        canvas_wrapped(where, size.height - first, ALIGN_LEFT, look, line);
        size.height += MAX(canvas_count_rows(line, where.width), 1);
        size.width = MAX(size.width, canvas_width(line));
    }
    free(copy);
    return size;
}

void panel_draw_text(const palette *p, const char *title, const char *text, int *first) {
    int longest = put_lines((area){.width = COLS}, p->plain, text, 0).width;
    int width = panel_width(CLAMP(longest, NARROWEST_TEXT, WIDEST_TEXT));
    int height = put_lines((area){.width = width}, p->plain, text, 0).height;
    area inside = panel_draw(p, (extent){height, width}, title, "", "arrows scroll   esc back");
    *first = CLAMP(*first, 0, MAX(height - inside.height, 0));
    put_lines(inside, p->plain, text, *first);
}
