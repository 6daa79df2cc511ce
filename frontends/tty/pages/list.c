#include "pages/list.h"

#include "terminal/keys.h"

#include <stdlib.h>

void list_clear(list *l) {
    l->count = 0;
}

void list_free(list *l) {
    free(l->items);
    *l = (list){0};
}

list_item *list_add(list *l, int action, const char *label, const char *value) {
    l->items = mem_grow(l->items, &l->capacity, (size_t)l->count, sizeof *l->items);
    list_item *item = &l->items[l->count++];
    *item = (list_item){.action = action};
    PRINT(item->label, "%s", label);
    PRINT(item->value, "%s", value);
    return item;
}

int list_height(const list *l) {
    int height = l->count;
    for (int i = 1; i < l->count; i++)
        height += l->items[i].heads_group;
    return height;
}

static int row_of(const list *l, int item) {
    int row = item - l->first;
    if (list_height(l) <= l->shown.height)
        for (int i = 1; i <= item; i++)
            row += l->items[i].heads_group;
    return row;
}

int scroll_distance(int key, int page) {
    enum { ALL_THE_WAY = 1 << 20 };
    switch (key_as_arrow(key)) {
    case PRESS_UP:
    case PRESS_WHEEL_UP:
        return -1;
    case PRESS_DOWN:
    case PRESS_WHEEL_DOWN:
        return 1;
    case PRESS_PAGE_UP:
        return -page;
    case PRESS_PAGE_DOWN:
        return page;
    case PRESS_HOME:
        return -ALL_THE_WAY;
    case PRESS_END:
        return ALL_THE_WAY;
    default:
        return 0;
    }
}

static bool select_clicked(list *l, int key) {
    if (!key_is_click(key) || !area_holds(l->shown, click_row(key), click_column(key)))
        return false;
    for (int i = l->first; i < l->count; i++) {
        if (l->shown.top + row_of(l, i) == click_row(key)) {
            l->selected = i;
            return true;
        }
    }
    return false;
}

list_outcome list_press(list *l, int key) {
    if (!l->count)
        return LIST_NOTHING;
    l->selected = CLAMP(l->selected + scroll_distance(key, l->shown.height), 0, l->count - 1);
    bool chosen = select_clicked(l, key) || key == '\r' || key == '\n' || key == ' ';
    if (!l->items[l->selected].adjustable)
        return chosen ? LIST_CHOSEN : LIST_NOTHING;
    if (key_as_arrow(key) == PRESS_LEFT)
        return LIST_PREVIOUS;
    return chosen || key_as_arrow(key) == PRESS_RIGHT ? LIST_NEXT : LIST_NOTHING;
}

static void draw_item(const list_item *item, area row, const palette *p, bool selected) {
    style look = selected ? p->selected : p->plain;
    char text[sizeof item->value + 16];
    canvas_fill(row, look, " ");
    PRINT(text, "%s %s ", selected ? ">" : " ", item->label);
    row = area_after(row, canvas_text(row, ALIGN_LEFT, look, text));
    if (item->adjustable)
        PRINT(text, p->unicode ? "‹ %s › " : "< %s > ", item->value);
    else
        PRINT(text, "%s ", item->value);
    canvas_text(row, ALIGN_RIGHT, selected ? look : p->strong, text);
}

void list_draw(list *l, area where, const palette *p) {
    l->shown = where;
    l->selected = CLAMP(l->selected, 0, MAX(l->count - 1, 0));
    l->first = CLAMP(l->first, l->selected - where.height + 1, l->selected);
    l->first = CLAMP(l->first, 0, MAX(l->count - where.height, 0));
    for (int i = l->first; i < l->count && row_of(l, i) < where.height; i++)
        draw_item(&l->items[i], area_row(where, row_of(l, i)), p, i == l->selected);
}
