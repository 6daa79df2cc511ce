#include "pages/editor_page.h"

#include "draw/cursor.h"
#include "terminal/keys.h"

#include "kit/base/text.h"
#include "kit/present/details_json.h"
#include "kit/rules/position.h"

#include <ctype.h>
#include <string.h>

static json_t *placing(const editor_page *e, const char *key) {
    return json_object_get(json_object_get(e->game, "position"), key);
}

bool editor_page_suits(const game_form *form) {
    return json_object_get(json_array_get(form->games, form->game), "position") != NULL;
}

void editor_page_free(editor_page *e) {
    json_decref(e->game);
}

static bool is_decided(const editor_page *e, const char *name) {
    const json_t *names = placing(e, "decides");
    for (size_t i = 0; i < json_array_size(names); i++)
        if (str_equal(json_string_value(json_array_get(names, i)), name))
            return true;
    return false;
}

/* Without the text it describes a blank board, which needs every option. Two people get no hints.
 */
static void write_command(const editor_page *e, const char *verb, bool with_text, buffer *command) {
    buffer_clear(command);
    buffer_print(command, "%s %s", verb, json_text_at(e->game, "game"));
    const json_t *options = json_object_get(e->game, "options");
    for (size_t i = 0; i < json_array_size(options); i++) {
        if (json_object_get(json_array_get(options, i), "extra"))
            continue;
        const char *name = json_text_at(json_array_get(options, i), "name");
        const char *value = json_text_at(json_array_get(options, i), "default");
        bool bars_hints = e->wants_hint && str_equal(name, "vs") && str_equal(value, "human");
        if (*value && !bars_hints && !(with_text && is_decided(e, name)))
            buffer_print(command, " %s=%s", name, value);
    }
    if (with_text) {
        buffer_print(command, " %s=", json_text_at(json_object_get(e->game, "position"), "option"));
        position_add_escaped(command, e->field.text);
    }
}

static editor_outcome ask(editor_page *e, buffer *command) {
    e->sound = false;
    e->code[0] = '\0';
    write_command(e, "check", true, command);
    bool blank = !e->field.text[strspn(e->field.text, " \n")];
    PRINT(e->remark, "%s",
          blank ? "Type or paste a position." : "This text is too long for a position.");
    return blank || command->length > PARLOR_MAX_COMMAND ? EDITOR_STAYS : EDITOR_ASKS;
}

static void write_view(editor_page *e) {
    bool numeric = str_equal(json_string_value(placing(e, "empty")), "0");
    buffer rows = {0};
    if (json_array_size(placing(e, "pieces")))
        position_add_rows(&rows, numeric ? PARLOR_GAME_NUMERIC : 0, &e->view, e->details.extra,
                          "\n");
    if (!e->field.selected)
        PRINT(e->replaced, "%s", e->field.text);
    text_field_set(&e->field, buffer_text(&rows));
    buffer_free(&rows);
}

static bool is_in_play(const editor_page *e, const parlor_table *table) {
    return table && table->game && str_equal(table->game->name, json_text_at(e->game, "game")) &&
           json_array_size(placing(e, "pieces"));
}

static void take_from_play(editor_page *e, const parlor_table *table) {
    e->view = *table->view;
    e->details = *table->details;
    e->details.last = NO_CELL;
    e->cursor = 0;
    write_view(e);
}

/* A size that was chosen in the menu, and is not the one in play, asks for a blank board. */
static bool has_shape_in_play(const editor_page *e, const parlor_table *table) {
    const json_t *options = json_object_get(e->game, "options");
    for (size_t i = 0; i < json_array_size(options); i++)
        for (size_t k = 0; k < table->option_count; k++)
            if (str_equal(table->options[k].name,
                          json_text_at(json_array_get(options, i), "name")) &&
                is_decided(e, table->options[k].name) &&
                !str_equal(table->options[k].value,
                           json_text_at(json_array_get(options, i), "default")))
                return false;
    return true;
}

void editor_page_open(editor_page *e, const game_form *form, const parlor_table *table,
                      buffer *command) {
    json_t *game = json_array_get(form->games, form->game);
    e->unplayed &= str_equal(json_text_at(game, "game"), json_text_at(e->game, "game"));
    json_decref(e->game);
    e->game = json_incref(game);
    e->focus = EDITOR_TEXT;
    editor_page_call_off(e);
    if (!e->unplayed) {
        text_field_set(&e->field, "");
        if (is_in_play(e, table) && has_shape_in_play(e, table))
            take_from_play(e, table);
    }
    e->asked_for_blank = true;
    write_command(e, "check", false, command);
}

static parlor_cell cell_from(const json_t *face) {
    const char *look = json_text_at(face, "style");
    parlor_cell cell = {.move = PARLOR_NO_MOVE, .shade = (uint8_t)json_number_at(face, "shade")};
    PRINT(cell.label, "%s", json_text_at(face, "label"));
    if (*cell.label)
        cell.style =
            str_equal(look, "piece") && cell.shade < PARLOR_MAX_SEATS ? PARLOR_PIECE : PARLOR_TILE;
    if (cell.style == PARLOR_TILE)
        cell.shade = MAX(cell.shade, 1);
    return cell;
}

static void read_cells(editor_page *e, const json_t *checked) {
    e->view.rows = (int)CLAMP(json_number_at(checked, "rows"), 1, PARLOR_MAX_SIDE);
    e->view.columns = (int)CLAMP(json_number_at(checked, "columns"), 1, PARLOR_MAX_SIDE);
    for (int i = 0; i < e->view.rows * e->view.columns; i++)
        e->view.cells[i] = cell_from(json_array_get(json_object_get(checked, "cells"), (size_t)i));
    details_from_json(checked, &e->view, &e->details);
    e->cursor = MIN(e->cursor, e->view.rows * e->view.columns - 1);
}

editor_outcome editor_page_hear(editor_page *e, const json_t *checked, buffer *command) {
    const char *fault = json_text_at(checked, "fault");
    if (!*fault)
        read_cells(e, checked);
    if (e->asked_for_blank) {
        e->asked_for_blank = false;
        return ask(e, command);
    }
    e->sound = !*fault;
    e->over = json_flag_at(checked, "over");
    PRINT(e->code, "%s", json_text_at(checked, "code"));
    PRINT(e->remark, "%s.",
          *fault    ? fault
          : e->over ? "The game is over in this position"
                    : "This position can be played");
    e->remark[0] = (char)toupper((unsigned char)e->remark[0]);
    return EDITOR_STAYS;
}

void editor_page_call_off(editor_page *e) {
    e->starting = e->wants_hint = false;
}

bool editor_page_follow(editor_page *e, const parlor_event *event) {
    bool begun =
        e->starting && (event->type == PARLOR_EVENT_START || event->type == PARLOR_EVENT_STATE);
    bool wanted = begun && e->wants_hint;
    e->unplayed &= !begun;
    if (begun || (event->type == PARLOR_EVENT_REPLY && str_equal(event->name, "error")))
        editor_page_call_off(e);
    return wanted;
}

static editor_outcome changed(editor_page *e, buffer *command) {
    e->unplayed = true;
    return ask(e, command);
}

/* A step of 0 empties the cell. */
static editor_outcome turn_cell(editor_page *e, int step, buffer *command) {
    const json_t *pieces = placing(e, "pieces");
    int count = (int)json_array_size(pieces), at = 0;
    if (!count || !e->view.rows)
        return EDITOR_STAYS;
    parlor_cell *cell = &e->view.cells[e->cursor];
    while (at < count &&
           !str_equal(json_text_at(json_array_get(pieces, (size_t)at), "label"), cell->label))
        at++;
    *cell = cell_from(step ? json_array_get(pieces, (size_t)((at + step + count + 1) % (count + 1)))
                           : NULL);
    write_view(e);
    return changed(e, command);
}

static editor_outcome press_on_board(editor_page *e, int key, buffer *command) {
    int columns = MAX(e->view.columns, 1), row = e->cursor / columns, column = e->cursor % columns;
    key = key_as_arrow(key);
    if (key_chooses(key) || key == '+' || key == '-')
        return turn_cell(e, key == '-' ? -1 : 1, command);
    if (key_is_backspace(key) || key == '0' || key == '.')
        return turn_cell(e, 0, command);
    row += arrow_rows(key);
    column += arrow_columns(key);
    if (row >= 0 && row < e->view.rows && column >= 0 && column < columns)
        e->cursor = row * columns + column;
    return EDITOR_STAYS;
}

static editor_outcome press_button(editor_page *e, const parlor_table *table, buffer *command) {
    if (e->focus == EDITOR_COPY)
        return *e->code ? EDITOR_COPIES : EDITOR_STAYS;
    if (e->focus == EDITOR_CLEAR) {
        for (size_t i = 0; i < COUNT_OF(e->view.cells); i++)
            e->view.cells[i] = cell_from(NULL);
        e->details.extra[0] = '\0';
        write_view(e);
        return changed(e, command);
    }
    if (e->focus == EDITOR_IN_PLAY) {
        if (!is_in_play(e, table))
            return EDITOR_STAYS;
        take_from_play(e, table);
        e->unplayed = false;
        return ask(e, command);
    }
    if (!e->sound || (e->focus == EDITOR_HINT && e->over))
        return EDITOR_STAYS;
    e->starting = true;
    e->wants_hint = e->focus == EDITOR_HINT;
    write_command(e, "new", true, command);
    return EDITOR_STARTS;
}

static editor_outcome click(editor_page *e, int key, const parlor_table *table, buffer *command) {
    for (editor_part part = 0; part < EDITOR_PARTS; part++) {
        if (!area_holds(e->places[part], click_row(key), click_column(key)))
            continue;
        e->focus = part;
        if (part >= EDITOR_PLAY)
            return press_button(e, table, command);
        int cell = layout_cell_at(&e->board, &e->view, click_row(key), click_column(key));
        if (part == EDITOR_BOARD && cell >= 0) {
            e->cursor = cell;
            return turn_cell(e, 1, command);
        }
    }
    return EDITOR_STAYS;
}

static editor_outcome restore(editor_page *e, buffer *command) {
    if (!*e->replaced)
        return EDITOR_STAYS;
    text_field_set(&e->field, e->replaced);
    e->field.selected = false;
    return changed(e, command);
}

editor_outcome editor_page_press(editor_page *e, int key, const parlor_table *table,
                                 buffer *command) {
    if (key_is_click(key))
        return click(e, key, table, command);
    if (key == CONTROL('R'))
        return restore(e, command);
    if (key == '\t') {
        e->focus = (e->focus + 1) % EDITOR_PARTS;
        return EDITOR_STAYS;
    }
    if (key >= PRESS_PASTED) {
        e->focus = EDITOR_TEXT;
        key -= PRESS_PASTED;
    }
    if (e->focus == EDITOR_TEXT)
        return text_field_press(&e->field, key) ? changed(e, command) : EDITOR_STAYS;
    if (e->focus == EDITOR_BOARD)
        return press_on_board(e, key, command);
    if (key_chooses(key))
        return press_button(e, table, command);
    int next = (int)e->focus + arrow_columns(key);
    e->focus = key == PRESS_UP ? EDITOR_BOARD : (editor_part)CLAMP(next, EDITOR_PLAY, EDITOR_CLEAR);
    return EDITOR_STAYS;
}
