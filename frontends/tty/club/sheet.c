#include "club/sheet.h"

#include "kit/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void sheet_clear(sheet *s) {
    buffer_clear(&s->title);
    buffer_clear(&s->intro);
    list_clear(&s->rows);
    s->rows.keeps_values = true;
    s->keys = NULL;
}

void sheet_free(sheet *s) {
    buffer_free(&s->title);
    buffer_free(&s->intro);
    list_free(&s->rows);
    free(s->deeds);
}

static deed *blank_deed(sheet *s, int row) {
    s->deeds = mem_grow(s->deeds, &s->capacity, (size_t)row, sizeof *s->deeds);
    s->deeds[row] = (deed){0};
    return &s->deeds[row];
}

deed *sheet_add(sheet *s, const char *label, const char *value) {
    list_add(&s->rows, 0, label, value);
    return blank_deed(s, s->rows.count - 1);
}

deed *sheet_add_command(sheet *s, const char *label, const char *value, const char *pattern, ...) {
    deed *d = sheet_add(s, label, value);
    va_list arguments;
    va_start(arguments, pattern);
    (void)vsnprintf(d->command, sizeof d->command, pattern, arguments);
    va_end(arguments);
    d->verb = "choose";
    return d;
}

list_item *sheet_last(sheet *s) {
    return &s->rows.items[s->rows.count - 1];
}

void sheet_add_heading(sheet *s, const char *text) {
    sheet_add_note(s, text);
    sheet_last(s)->heads_group = sheet_last(s)->stressed = true;
}

void sheet_add_note(sheet *s, const char *text) {
    sheet_add(s, text, "");
    sheet_last(s)->inert = true;
}

void sheet_add_form(sheet *s, game_form *form) {
    int first = s->rows.count;
    if (json_array_size(form->games))
        game_form_add_rows(form, &s->rows, 0);
    for (int row = first; row < s->rows.count; row++) {
        deed *d = blank_deed(s, row);
        d->form = form;
        PRINT(d->remark, "%s", game_form_help(form, s->rows.items[row].index));
    }
}

void deed_replay(deed *d, const char *id, bool scored) {
    if (!*id)
        return;
    d->verb = "replay";
    PRINT(d->command, "watch %s", id);
    PRINT(d->chased, "%s", scored ? id : "");
}

const deed *sheet_selected(const sheet *s) {
    static const deed nothing;
    return s->rows.selected < s->rows.count ? &s->deeds[s->rows.selected] : &nothing;
}
