#include "pages/lesson_view.h"

#include "draw/cursor.h"
#include "draw/grid.h"
#include "draw/hint_overlay.h"
#include "terminal/keys.h"

enum { NARROWEST_TEXT = 26, WIDEST_BOARD = 38, GUTTER = 2, ROWS_UNDER_BOARD = 4 };

static size_t line_length(const json_t *lesson) {
    return json_array_size(json_object_get(lesson, "line"));
}

static const json_t *step_of(const json_t *lesson, size_t step) {
    return step ? json_array_get(json_object_get(lesson, "line"), step - 1) : lesson;
}

bool lesson_view_press(lesson_view *v, const json_t *lesson, int key) {
    key = key_as_arrow(key);
    if (key == PRESS_RIGHT)
        v->step += v->step < line_length(lesson);
    else if (key == PRESS_LEFT)
        v->step -= v->step > 0;
    return key == PRESS_RIGHT || key == PRESS_LEFT;
}

static void write_words(area *rest, style look, const char *text) {
    if (!*text || rest->height <= 0)
        return;
    canvas_wrapped(*rest, 0, ALIGN_LEFT, look, text);
    int rows = canvas_count_rows(text, rest->width);
    rows += rest->height - rows > ROWS_UNDER_BOARD + 2;
    rest->top += rows;
    rest->height -= rows;
}

/* The moves in a row, with the one that has just been made standing out. */
static void draw_line(const lesson_view *v, const json_t *lesson, area *rest, const palette *p) {
    if (!line_length(lesson) || rest->height < 2)
        return;
    canvas_text(*rest, ALIGN_LEFT, p->quiet, "The better line:");
    area row = area_row(*rest, 1);
    for (size_t step = 1; step <= line_length(lesson); step++) {
        const char *move = json_text_at(step_of(lesson, step), "move");
        row = area_after(
            row, canvas_text(row, ALIGN_LEFT, step == v->step ? p->selected : p->plain, move) + 1);
    }
    rest->top += 2;
    rest->height -= 2;
    write_words(rest, p->accent, v->step ? json_text_at(step_of(lesson, v->step), "say") : "");
}

static void draw_words(const lesson_view *v, const json_t *lesson, area rest, const palette *p) {
    const json_t *verdict = json_object_get(lesson, "played");
    verdict = verdict ? verdict : json_object_get(lesson, "other");
    if (!line_length(lesson))
        write_words(&rest, p->plain, json_text_at(lesson, "from"));
    if (!v->step || rest.height > 2 * ROWS_UNDER_BOARD) {
        write_words(&rest, p->strong, json_text_at(lesson, "say"));
        write_words(&rest, p->plain, json_text_at(verdict, "reason"));
        write_words(&rest, p->plain, json_text_at(verdict, "cost"));
    }
    draw_line(v, lesson, &rest, p);
    write_words(&rest, p->quiet, json_text_at(lesson, "returns"));
}

static void draw_board(lesson_view *v, const json_t *lesson, const picture *shown, const palette *p,
                       int cursor) {
    static const motion still;
    const char *const sides[] = {shown->sides[0], shown->sides[1]};
    grid_draw(&(grid){&v->board, p, &shown->view, &shown->details, sides, &still, cursor});
    if (v->step)
        return;
    hint_overlay marks = {&v->board, p, &shown->view, {0}};
    /* In a drill that is the answer, which need not be the move of the game. */
    hint_overlay_mark_cell(&marks, json_object_get(lesson, "played"), p->bad,
                           json_object_get(lesson, "card") ? "yours" : "played");
    hint_overlay_mark_cell(&marks, lesson, p->good, "better");
}

/* The words go beside the board, or below it in a narrow window, or in its place in a small one. */
void lesson_view_draw(lesson_view *v, const json_t *lesson, area where, const palette *p,
                      int cursor) {
    picture shown;
    v->board = (layout){0};
    if (!picture_read(step_of(lesson, v->step), &shown))
        return;
    extent least = layout_least_board(&shown.view, &shown.details);
    bool is_beside = where.width >= least.width + GUTTER + NARROWEST_TEXT;
    area room = where;
    if (is_beside)
        room.width = CLAMP(where.width - GUTTER - NARROWEST_TEXT, least.width,
                           MAX(WIDEST_BOARD, least.width));
    else
        room.height = MAX(where.height - 2 * ROWS_UNDER_BOARD, least.height);
    if (least.height <= where.height && least.width <= where.width) {
        v->board = layout_within(room, &shown.view, &shown.details, !p->solid);
        draw_board(v, lesson, &shown, p, cursor);
        area board = v->board.board;
        int below = board.top + board.height;
        where = is_beside
                    ? area_after(where, board.left + board.width + GUTTER - where.left)
                    : (area){below, where.left, where.top + where.height - below, where.width};
    }
    draw_words(v, lesson, where, p);
}
