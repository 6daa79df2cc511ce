#include "draw/layout.h"

#include "draw/racers.h"

#include "kit/present/board.h"

#include <string.h>

enum {
    NARROWEST_TILE = 5, /* "262k" and a space */
    ROOMY_TILE = 6,
    TALLEST_TILE = 7,
    PANEL_WIDTH = 42, /* the rows above the board are at least this wide, window allowing */
    FULL_WIDTH = 36,
    FULL_TEXT_ROWS = 6,
    COMPACT_TEXT_ROWS = 4,
    MOST_NOTICE_ROWS = 5,
};

extent layout_least(const parlor_view *view) {
    return (extent){MAX(view->rows + COMPACT_TEXT_ROWS, 8),
                    MAX(view->columns * NARROWEST_TILE, 20)};
}

static int longest_label(const parlor_view *view) {
    int longest = 0;
    for (int i = 0; i < view->rows * view->columns; i++)
        longest = MAX(longest, (int)strlen(view->cells[i].label));
    return longest;
}

static int span(int count, int tile, int gap) {
    return count * tile + (count + 1) * gap;
}

static int largest_tile(int room, int count, int gap) {
    return (room - (count + 1) * gap) / count;
}

/* Tiles look square at twice as many columns as rows. Gaps go first when room is short. */
static void size_tiles(layout *l, extent room, const parlor_view *view, bool ruled) {
    int label = longest_label(view);
    int gap = largest_tile(room.height, view->rows, 1) >= 1 &&
              largest_tile(room.width, view->columns, 1) >= NARROWEST_TILE - 1;
    int widest = largest_tile(room.width, view->columns, gap);
    int height = MIN(largest_tile(room.height, view->rows, gap), (widest - 1) / 2);
    height = gap ? CLAMP(height, 1, TALLEST_TILE) : 1;
    int width = MAX(MAX(2 * height + 2, ROOMY_TILE), label + 2);

    /* A piece needs a middle column, and square pixels to be round. */
    bool pieces = view_takes_cells(view);
    if (pieces)
        width = MAX(2 * height + 1, MAX(label + 2, NARROWEST_TILE));

    l->tile = (extent){height, MIN(width, widest)};
    l->gap = (extent){gap, gap};
    if (gap && !pieces && !ruled && height % 2 && height > 1 &&
        span(view->columns, l->tile.width, 2) <= room.width)
        l->gap.width = 2;
}

static area take_rows(int *top, int height, int width, extent window) {
    area taken = {*top, (window.width - width) / 2, height, width};
    *top += height;
    return taken;
}

layout layout_compute(extent window, const parlor_view *view, bool ruled, int notice_rows) {
    int spare = window.height - FULL_TEXT_ROWS - view->rows;
    layout l = {.compact = window.width < FULL_WIDTH || spare < 1, .stage = window.width};
    int notices = l.compact ? 0 : CLAMP(notice_rows, 1, MIN(spare, MOST_NOTICE_ROWS));
    int text_rows = l.compact ? COMPACT_TEXT_ROWS : FULL_TEXT_ROWS + notices;
    size_tiles(&l, (extent){window.height - text_rows, window.width}, view, ruled);

    int height = span(view->rows, l.tile.height, l.gap.height);
    int width = span(view->columns, l.tile.width, l.gap.width);
    int panel = MIN(MAX(width, PANEL_WIDTH), window.width);
    int top = (window.height - text_rows - height) / 2;
    l.title = take_rows(&top, !l.compact, panel, window);
    l.counters = take_rows(&top, 1, panel, window);
    l.banner = take_rows(&top, 1, panel, window);
    l.board = take_rows(&top, height, width, window);
    l.timeline = take_rows(&top, 1, panel, window);
    l.keys = take_rows(&top, 1, window.width, window);
    l.link = take_rows(&top, !l.compact, window.width, window);
    l.notices = take_rows(&top, notices, window.width, window);
    return l;
}

layout layout_with_side(extent window, const parlor_view *view, bool ruled, int notice_rows) {
    layout l = layout_compute(window, view, ruled, notice_rows);
    int spare = window.width - MAX(layout_least(view).width, FULL_WIDTH) - 1;
    if (spare < RACERS_NARROWEST)
        return l;
    int liked = window.width - MAX(l.board.width, PANEL_WIDTH) - 4;
    int side = MIN(CLAMP(liked, RACERS_USUAL, RACERS_WIDEST), spare);
    int stage = window.width - side - 1;
    l = layout_compute((extent){window.height, stage}, view, ruled, notice_rows);
    l.keys.width = l.link.width = l.notices.width = window.width;
    l.side = (area){l.title.top, stage + 1, l.keys.top - l.title.top, side};
    return l;
}

area layout_cell(const layout *l, int row, int column) {
    return (area){l->board.top + span(row, l->tile.height, l->gap.height),
                  l->board.left + span(column, l->tile.width, l->gap.width), l->tile.height,
                  l->tile.width};
}

int layout_cell_at(const layout *l, const parlor_view *view, int row, int column) {
    for (int i = 0; i < view->rows * view->columns; i++)
        if (area_holds(layout_cell(l, i / view->columns, i % view->columns), row, column))
            return i;
    return -1;
}
