/* The editor's frame: the text and the board side by side, then the verdict, the code and the
 * buttons. */
#include "pages/editor_page.h"

#include "draw/cursor.h"
#include "draw/grid.h"
#include "widgets/panel.h"

enum { EDITOR_WIDTH = 78, EDITOR_HEIGHT = 19, BELOW_BOARD = 6, WIDEST_TILE = 8 };

static const char *const labels[EDITOR_PARTS] = {[EDITOR_PLAY] = " Play ",
                                                 [EDITOR_HINT] = " Hint ",
                                                 [EDITOR_COPY] = " Copy code ",
                                                 [EDITOR_IN_PLAY] = " From the game ",
                                                 [EDITOR_CLEAR] = " Clear "};
static const char *const short_labels[EDITOR_PARTS] = {[EDITOR_PLAY] = "Play",
                                                       [EDITOR_HINT] = "Hint",
                                                       [EDITOR_COPY] = "Copy",
                                                       [EDITOR_IN_PLAY] = "Game",
                                                       [EDITOR_CLEAR] = "Clear"};

static const char *keys_for(editor_part focus) {
    if (focus == EDITOR_TEXT)
        return "tab next   ctrl-u erase   ctrl-r restore typing   esc back";
    return focus == EDITOR_BOARD ? "tab next   arrows move   + - change   0 empty   esc back"
                                 : "tab next   enter select   esc back";
}

/* Gaps go first when room is short. */
static layout fit_board(const parlor_view *view, area room) {
    int gap = 2 * view->rows + 1 <= room.height;
    int height = gap && 4 * view->rows + 1 <= room.height ? 3 : 1;
    int width = CLAMP((room.width - (view->columns + 1) * gap) / view->columns, 1, WIDEST_TILE - 1);
    extent whole = {view->rows * (height + gap) + gap, view->columns * (width + gap) + gap};
    return (layout){.board = {room.top, room.left + MAX(room.width - whole.width, 0), whole.height,
                              whole.width},
                    .tile = {height, width},
                    .gap = {gap, gap}};
}

static void draw_board(editor_page *e, area room, const palette *p) {
    static const motion still;
    e->board = e->details.region_count ? layout_of_regions(room, &e->view, &e->details)
                                       : fit_board(&e->view, room);
    e->places[EDITOR_BOARD] = e->board.board;
    grid_draw(&(grid){&e->board, p, &e->view, &e->details, NULL, &still, NO_CELL});
    if (e->focus != EDITOR_BOARD)
        return;
    area cell = layout_cell(&e->board, e->cursor / e->view.columns, e->cursor % e->view.columns);
    canvas_text(area_row(cell, cell.height / 2), ALIGN_LEFT, p->selected, "[");
    canvas_text(area_row(cell, cell.height / 2), ALIGN_RIGHT, p->selected, "]");
}

static void draw_text(editor_page *e, area room, const palette *p) {
    bool focused = e->focus == EDITOR_TEXT;
    e->places[EDITOR_TEXT] = room;
    canvas_fill((area){room.top, room.left, room.height, 1}, focused ? p->accent : p->quiet,
                p->unicode ? "│" : "|");
    text_field_draw(&e->field, area_after(room, 2), p, focused);
}

static void draw_buttons(editor_page *e, area row, const palette *p) {
    bool roomy = row.width >= 56;
    for (editor_part part = EDITOR_PLAY; part < EDITOR_PARTS; part++) {
        int width = canvas_text(row, ALIGN_LEFT, part == e->focus ? p->selected : p->counter,
                                roomy ? labels[part] : short_labels[part]);
        e->places[part] = (area){row.top, row.left, 1, width};
        row = area_after(row, MIN(width + 1 + roomy, row.width));
    }
}

void editor_page_draw(editor_page *e, const palette *p, const char *notice) {
    char text[PARLOR_CODE + 32];
    PRINT(text, "Set up a position: %s", json_text_at(e->game, "title"));
    int rows =
        e->view.rows + __builtin_popcount(seams_of(&e->details).rows) + e->details.coordinates;
    area inside = panel_draw(p, (extent){MAX(EDITOR_HEIGHT, rows + BELOW_BOARD), EDITOR_WIDTH},
                             text, notice, keys_for(e->focus));
    int remark_rows = inside.height >= 14 ? 3 : 2;
    area top = {inside.top, inside.left, MAX(inside.height - remark_rows - 3, 1), inside.width};
    area board_room = area_after(top, top.width * 2 / 5);
    extent least = e->details.region_count ? layout_least_board(&e->view, &e->details)
                                           : (extent){e->view.rows, 0};
    bool shows_board =
        e->view.rows > 0 && least.height <= top.height && least.width <= board_room.width;
    e->places[EDITOR_BOARD] = (area){0};
    if (shows_board) {
        draw_board(e, board_room, p);
        top.width =
            MAX(e->board.board.left - e->board.coordinates * ROW_NUMBER_WIDTH - top.left - 1, 3);
    }
    draw_text(e, top, p);
    area remark = {top.top + top.height + 1, inside.left, remark_rows, inside.width};
    canvas_wrapped(remark, 0, ALIGN_LEFT, e->sound || !*e->field.text ? p->plain : p->warning,
                   e->remark);
    PRINT(text, "Code: %s", e->code);
    int below = canvas_count_rows(e->remark, remark.width);
    if (*e->code)
        canvas_wrapped(remark, below, ALIGN_LEFT, p->strong, text);
    draw_buttons(e, area_row(inside, inside.height - 1), p);
}
