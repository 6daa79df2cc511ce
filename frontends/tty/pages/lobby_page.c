#include "pages/lobby_page.h"

#include "pages/panel.h"

#include "kit/base/text.h"
#include "kit/present/listing.h"

enum { LOBBY_WIDTH = 72 };
enum { WATCH, JOIN };

static const char *selected_table(const lobby_page *l) {
    return json_text_at(json_array_get(l->tables, (size_t)l->list.selected), "table");
}

void lobby_page_load(lobby_page *l, const json_t *reply) {
    char selected[PARLOR_NAME];
    PRINT(selected, "%s", selected_table(l));
    json_decref(l->tables);
    l->tables = json_incref(json_object_get(reply, "tables"));
    list_clear(&l->list);
    l->list.selected = 0;
    for (size_t i = 0; i < json_array_size(l->tables); i++) {
        json_t *entry = json_array_get(l->tables, i);
        bool waiting = str_equal(json_text_at(entry, "status"), "waiting");
        buffer label = {0};
        listing_add_table(&label, entry);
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
