#include "pages/lobby_page.h"

#include "widgets/panel.h"

#include "kit/base/text.h"
#include "kit/present/listing.h"

#include <string.h>

enum { LOBBY_WIDTH = 72, WIDEST_CODE = 16 };
enum { WATCH, JOIN };

static const char *selected_table(const lobby_page *l) {
    return json_text_at(json_array_get(l->tables, (size_t)l->list.selected), "table");
}

int lobby_page_code_width(const json_t *entries, const char *key) {
    size_t width = 0;
    for (size_t i = 0; i < json_array_size(entries); i++)
        width = MAX(width, strlen(json_text_at(json_array_get(entries, i), key)));
    return (int)MIN(width, WIDEST_CODE);
}

void lobby_page_add_label(buffer *out, json_t *entry, int code_width) {
    buffer row = {0};
    listing_add_table(&row, entry);
    const char *text = buffer_text(&row);
    int code = (int)strcspn(text, " ");
    buffer_print(out, "%-*.*s%s", code_width, code, text, text + code);
    buffer_free(&row);
}

void lobby_page_load(lobby_page *l, const json_t *reply) {
    char selected[PARLOR_NAME];
    PRINT(selected, "%s", selected_table(l));
    json_decref(l->tables);
    l->tables = json_incref(json_object_get(reply, "tables"));
    list_clear(&l->list);
    l->list.selected = 0;
    int code_width = lobby_page_code_width(l->tables, "table");
    for (size_t i = 0; i < json_array_size(l->tables); i++) {
        json_t *entry = json_array_get(l->tables, i);
        bool waiting = str_equal(json_text_at(entry, "status"), "waiting");
        buffer label = {0};
        lobby_page_add_label(&label, entry, code_width);
        list_add(&l->list, waiting ? JOIN : WATCH, buffer_text(&label), waiting ? "join" : "watch");
        buffer_free(&label);
        if (str_equal(json_text_at(entry, "table"), selected))
            l->list.selected = (int)i;
    }
}

void lobby_page_free(lobby_page *l) {
    list_free(&l->list);
    json_decref(l->tables);
}

bool lobby_page_press(lobby_page *l, int key, buffer *command) {
    if (list_press(&l->list, key) != LIST_CHOSEN)
        return false;
    buffer_clear(command);
    buffer_add(command, l->list.items[l->list.selected].action == JOIN ? "join " : "watch ");
    text_add_safely(command, selected_table(l), false);
    return true;
}

void lobby_page_draw(lobby_page *l, const palette *p, const keymap *keys, const char *notice) {
    list_wrap(&l->list, panel_width(LOBBY_WIDTH));
    area inside = panel_draw(p, (extent){MAX(list_height(&l->list), 1), LOBBY_WIDTH}, "Tables",
                             notice, keymap_spell(keys, "enter choose   {m} menu   {q} quit").text);
    list_draw(&l->list, inside, p);
    if (!l->list.count)
        canvas_text(inside, ALIGN_CENTRE, p->plain, "No tables yet; the menu opens one.");
}
