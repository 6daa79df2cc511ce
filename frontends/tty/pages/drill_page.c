#include "pages/drill_page.h"

#include "draw/cursor.h"
#include "terminal/keys.h"
#include "widgets/panel.h"

#include "kit/present/board.h"

#include <inttypes.h>

static bool is_answered(const drill_page *d) {
    return str_equal(json_text_at(d->reply, "event"), "answered");
}

void drill_page_free(drill_page *d) {
    json_decref(d->reply);
    d->reply = NULL;
}

static bool ask(drill_page *d, buffer *command) {
    drill_page_free(d);
    d->waiting_since = 0;
    buffer_clear(command);
    buffer_print(command, "drill %s", d->game);
    return true;
}

void drill_page_open(drill_page *d, const char *game, buffer *command) {
    if (game)
        PRINT(d->game, "%s", game);
    ask(d, command);
}

void drill_page_hear(drill_page *d, json_t *reply) {
    drill_page_free(d);
    d->reply = json_incref(reply);
    d->view = (lesson_view){0};
    picture shown;
    bool chooses = picture_read(reply, &shown) && view_takes_cells(&shown.view) && !is_answered(d);
    d->cursor =
        chooses ? cursor_within(&shown.view, cursor_settle(&shown.view, &shown.details, NO_CELL))
                : NO_CELL;
}

/* Returns the cell that the key has chosen, or NO_CELL. */
static int choose_cell(drill_page *d, const picture *shown, int key) {
    if (key_is_click(key))
        return d->view.board.board.height
                   ? layout_cell_at(&d->view.board, &shown->view, click_row(key), click_column(key))
                   : NO_CELL;
    if (key >= '1' && key <= '9')
        return cursor_numbered(&shown->view, &shown->details, d->cursor, key - '0');
    d->cursor =
        cursor_step(&shown->view, &shown->details, d->cursor, arrow_rows(key), arrow_columns(key));
    return key_chooses(key) ? d->cursor : NO_CELL;
}

bool drill_page_press(drill_page *d, int key, buffer *command) {
    picture shown;
    if (is_answered(d) || !picture_read(d->reply, &shown))
        return !lesson_view_press(&d->view, d->reply, key) && (key_chooses(key) || key == 'n') &&
               ask(d, command);
    char move[PARLOR_WORD] = "";
    key = key_as_arrow(key);
    int cell = d->cursor == NO_CELL ? NO_CELL : choose_cell(d, &shown, key);
    if (key == '?' || key == 'i')
        PRINT(move, "?");
    else if (cell != NO_CELL)
        PRINT(move, "cell %d", cell);
    else if (d->cursor == NO_CELL && key >= PRESS_LEFT && key <= PRESS_DOWN)
        PRINT(move, "%s", direction_names[key - PRESS_LEFT]);
    buffer_clear(command);
    buffer_print(command, "answer %s card=%" PRId64, move, json_number_at(d->reply, "card"));
    return *move != '\0';
}

static const char *keys_for(const drill_page *d) {
    bool roomy = panel_width(LESSON_WIDTH) >= 60;
    if (!d->reply)
        return "esc back";
    if (is_answered(d))
        return roomy ? "left right step through the line   enter next   esc back"
                     : "arrows step  enter next";
    if (d->cursor == NO_CELL)
        return roomy ? "arrows answer   ? show me   esc back" : "arrows answer  ? show";
    return roomy ? "arrows move   enter answer   ? show me   esc back" : "enter answer  ? show";
}

static void draw_waiting(drill_page *d, area where, const palette *p, ticker *times) {
    char text[64];
    PRINT(text, "Looking for a position... %s", ticker_waited(times, &d->waiting_since).text);
    canvas_paragraph(where, p->plain, text);
}

void drill_page_draw(drill_page *d, const palette *p, ticker *times, const char *notice) {
    char title[96], remark[64] = "";
    int64_t waiting = json_number_at(d->reply, "waiting");
    PRINT(title, "Drill%s%.60s", d->reply ? ": " : "", json_text_at(d->reply, "title"));
    if (waiting > 1)
        PRINT(remark, "%" PRId64 " more %s waiting.", waiting - 1,
              waiting > 2 ? "positions are" : "position is");
    area inside = panel_draw(p, (extent){LESSON_HEIGHT, LESSON_WIDTH}, title,
                             *notice ? notice : remark, keys_for(d));
    if (d->reply)
        lesson_view_draw(&d->view, d->reply, inside, p, d->cursor);
    else if (!*notice)
        draw_waiting(d, inside, p, times);
}
