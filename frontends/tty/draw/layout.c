#include "draw/layout.h"

#include "draw/racers.h"

#include "kit/present/board.h"

#include <string.h>

enum {
    NARROWEST_TILE = 5,  /* "262k" and a space */
    NARROWEST_PIECE = 3, /* "[X]" */
    ROOMY_TILE = 6,
    TALLEST_TILE = 7,
    PANEL_WIDTH = 42, /* the rows above the board are at least this wide, window allowing */
    FULL_WIDTH = 36,
    FULL_TEXT_ROWS = 6,
    COMPACT_TEXT_ROWS = 4,
    MOST_NOTICE_ROWS = 5,
    USUAL_HEIGHT = 24,
};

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

/* Those before a row or a column, and the one just before it. */
static int lines_before(uint32_t lines, int index) {
    return __builtin_popcount(lines & ((2U << index) - 1));
}

static seams frame_of(const parlor_view *view) {
    return (seams){1U | 1U << view->rows, 1U | 1U << view->columns};
}

/* A board does without them if they would make it too tall for the usual window. */
static seams inner_seams(const parlor_view *view, const parlor_details *details) {
    seams all = seams_of(details), frame = frame_of(view);
    seams inner = {all.rows & ~frame.rows, all.columns & ~frame.columns};
    bool fits = view->rows + __builtin_popcount(inner.rows) + COMPACT_TEXT_ROWS <= USUAL_HEIGHT;
    return fits ? inner : (seams){0, 0};
}

static int narrowest_tile(const parlor_view *view, const parlor_details *details) {
    bool is_large = details->coordinates || details->region_count;
    return is_large ? CLAMP(longest_label(view) + 2, NARROWEST_PIECE, NARROWEST_TILE)
                    : NARROWEST_TILE;
}

extent layout_least_board(const parlor_view *view, const parlor_details *details) {
    seams inner = inner_seams(view, details);
    return (extent){view->rows + __builtin_popcount(inner.rows),
                    view->columns * narrowest_tile(view, details) +
                        __builtin_popcount(inner.columns)};
}

extent layout_least(const parlor_view *view, const parlor_details *details) {
    extent board = layout_least_board(view, details);
    return (extent){MAX(board.height + COMPACT_TEXT_ROWS, 8), MAX(board.width, 20)};
}

/* Tiles look square at twice as many columns as rows. Gaps go first when room is short. */
static void size_tiles(layout *l, extent room, const parlor_view *view,
                       const parlor_details *details, bool ruled) {
    int label = longest_label(view), narrowest = narrowest_tile(view, details);
    int gap = !details->region_count && largest_tile(room.height, view->rows, 1) >= 1 &&
              largest_tile(room.width, view->columns, 1) >= MIN(narrowest, NARROWEST_TILE - 1);
    int widest = largest_tile(room.width, view->columns, gap);
    int height = MIN(largest_tile(room.height, view->rows, gap), (widest - 1) / 2);
    height = gap || details->region_count ? CLAMP(height, 1, TALLEST_TILE) : 1;
    int width = MAX(MAX(2 * height + 2, ROOMY_TILE), label + 2);

    /* A piece needs a middle column, and square pixels to be round. */
    bool pieces = view_takes_cells(view);
    if (pieces)
        width = MAX(2 * height + 1, MAX(label + 2, narrowest));

    l->tile = (extent){height, MIN(width, widest)};
    l->gap = (extent){gap, gap};
    if (gap && !pieces && !ruled && height % 2 && height > 1 &&
        span(view->columns, l->tile.width, 2) <= room.width)
        l->gap.width = 2;
}

static bool take_spare(extent *spare, int rows, int columns) {
    if (spare->height < rows || spare->width < columns)
        return false;
    *spare = (extent){spare->height - rows, spare->width - columns};
    return true;
}

/* Sizes the board without placing it. Where room is short, its frame goes, then its coordinates. */
static void size_board(layout *l, extent room, const parlor_view *view,
                       const parlor_details *details, bool ruled) {
    extent least = layout_least_board(view, details);
    extent spare = {room.height - least.height, room.width - least.width};
    l->lines = inner_seams(view, details);
    l->coordinates = details->coordinates && take_spare(&spare, 1, 2 * ROW_NUMBER_WIDTH);
    if ((l->lines.rows || l->lines.columns) && take_spare(&spare, 2, 2))
        l->lines =
            (seams){l->lines.rows | frame_of(view).rows, l->lines.columns | frame_of(view).columns};
    extent for_tiles = {view->rows + spare.height,
                        view->columns * narrowest_tile(view, details) + spare.width};
    size_tiles(l, for_tiles, view, details, ruled);
    l->board.height =
        span(view->rows, l->tile.height, l->gap.height) + lines_before(l->lines.rows, view->rows);
    l->board.width = span(view->columns, l->tile.width, l->gap.width) +
                     lines_before(l->lines.columns, view->columns);
}

layout layout_within(area room, const parlor_view *view, const parlor_details *details,
                     bool ruled) {
    layout l = {0};
    size_board(&l, (extent){room.height, room.width}, view, details, ruled);
    l.board.top = room.top + l.coordinates;
    l.board.left = room.left + l.coordinates * ROW_NUMBER_WIDTH;
    return l;
}

layout layout_of_regions(area room, const parlor_view *view, const parlor_details *details) {
    layout l = layout_within(room, view, details, false);
    l.board.left = room.left + MAX(room.width - l.board.width, 0);
    return l;
}

static area take_rows(int *top, int height, int width, extent window) {
    area taken = {*top, (window.width - width) / 2, height, width};
    *top += height;
    return taken;
}

layout layout_compute(extent window, const parlor_view *view, const parlor_details *details,
                      bool ruled, int notice_rows) {
    int spare = window.height - FULL_TEXT_ROWS - layout_least_board(view, details).height;
    layout l = {.compact = window.width < FULL_WIDTH || spare < 1, .stage = window.width};
    int notices = l.compact ? 0 : CLAMP(notice_rows, 1, MIN(spare, MOST_NOTICE_ROWS));
    int text_rows = l.compact ? COMPACT_TEXT_ROWS : FULL_TEXT_ROWS + notices;
    size_board(&l, (extent){window.height - text_rows, window.width}, view, details, ruled);

    int panel = MIN(MAX(l.board.width, PANEL_WIDTH), window.width);
    int top = (window.height - text_rows - l.coordinates - l.board.height) / 2;
    l.title = take_rows(&top, !l.compact, panel, window);
    l.counters = take_rows(&top, 1, panel, window);
    l.banner = take_rows(&top, 1, panel, window);
    top += l.coordinates;
    l.board = take_rows(&top, l.board.height, l.board.width, window);
    l.timeline = take_rows(&top, 1, panel, window);
    l.keys = take_rows(&top, 1, window.width, window);
    l.link = take_rows(&top, !l.compact, window.width, window);
    return l;
}

layout layout_with_side(extent window, const parlor_view *view, const parlor_details *details,
                        bool ruled, int notice_rows) {
    layout l = layout_compute(window, view, details, ruled, notice_rows);
    int spare = window.width - MAX(layout_least(view, details).width, FULL_WIDTH) - 1;
    if (spare < RACERS_NARROWEST)
        return l;
    int liked = window.width - MAX(l.board.width, PANEL_WIDTH) - 4;
    int side = MIN(CLAMP(liked, RACERS_USUAL, RACERS_WIDEST), spare);
    int stage = window.width - side - 1;
    l = layout_compute((extent){window.height, stage}, view, details, ruled, notice_rows);
    l.keys.width = l.link.width = window.width;
    l.side = (area){l.title.top, stage + 1, l.keys.top - l.title.top, side};
    return l;
}

area layout_cell(const layout *l, int row, int column) {
    return (area){l->board.top + span(row, l->tile.height, l->gap.height) +
                      lines_before(l->lines.rows, row),
                  l->board.left + span(column, l->tile.width, l->gap.width) +
                      lines_before(l->lines.columns, column),
                  l->tile.height, l->tile.width};
}

area layout_region(const layout *l, const parlor_region *region) {
    area first = layout_cell(l, region->top, region->left);
    area last = layout_cell(l, region->top + region->rows - 1, region->left + region->columns - 1);
    return (area){first.top, first.left, last.top + last.height - first.top,
                  last.left + last.width - first.left};
}

int layout_cell_at(const layout *l, const parlor_view *view, int row, int column) {
    for (int i = 0; i < view->rows * view->columns; i++)
        if (area_holds(layout_cell(l, i / view->columns, i % view->columns), row, column))
            return i;
    return -1;
}
