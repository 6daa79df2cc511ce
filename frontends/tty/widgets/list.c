#include "widgets/list.h"

#include "terminal/keys.h"

#include <stdlib.h>

enum { MARK_WIDTH = 2, NARROWEST_WRAPPED = 20 };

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

static int label_width(const list_item *item, int width) {
    return MAX(width - MARK_WIDTH - (*item->value ? canvas_width(item->value) + 2 : 0), 1);
}

void list_wrap(list *l, int width) {
    for (list_item *item = l->items; item && item < l->items + l->count; item++)
        if (!l->keeps_values || label_width(item, width) >= NARROWEST_WRAPPED)
            item->extra_rows = MAX(canvas_count_rows(item->label, label_width(item, width)) - 1, 0);
}

/* Looks in `direction` first, and then the other way. */
static void select_near(list *l, int wanted, int direction) {
    l->selected = wanted = CLAMP(wanted, 0, MAX(l->count - 1, 0));
    for (int turn = 0; turn < 2; turn++, direction = -direction) {
        for (int i = wanted; i >= 0 && i < l->count; i += direction) {
            if (!l->items[i].inert) {
                l->selected = i;
                return;
            }
        }
    }
}

void list_settle(list *l) {
    select_near(l, l->selected, 1);
}

static int rows_between(const list *l, int first, int end) {
    int rows = 0;
    for (int i = first; i < end; i++)
        rows += 1 + l->items[i].extra_rows;
    return rows;
}

int list_height(const list *l) {
    int height = rows_between(l, 0, l->count);
    for (int i = 1; i < l->count; i++)
        height += l->items[i].heads_group;
    return height;
}

/* Cut off at the end of what is shown, so it may have no height. */
static area place_of(const list *l, int item) {
    int row = rows_between(l, l->first, item);
    if (list_height(l) <= l->shown.height)
        for (int i = 1; i <= item; i++)
            row += l->items[i].heads_group;
    return (area){l->shown.top + row, l->shown.left,
                  MIN(1 + l->items[item].extra_rows, l->shown.height - row), l->shown.width};
}

/* The first item that can be shown together with all of `last`. */
static int earliest_with(const list *l, int last) {
    int first = last;
    while (first > 0 && rows_between(l, first - 1, last + 1) <= l->shown.height)
        first--;
    return first;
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
        if (!l->items[i].inert && area_holds(place_of(l, i), click_row(key), click_column(key))) {
            l->selected = i;
            return true;
        }
    }
    return false;
}

list_outcome list_press(list *l, int key) {
    if (!l->count)
        return LIST_NOTHING;
    int distance = scroll_distance(key, l->shown.height);
    list_settle(l);
    select_near(l, l->selected + distance, distance < 0 ? -1 : 1);
    bool chosen = select_clicked(l, key) || key_chooses(key);
    if (!l->items[l->selected].adjustable)
        return chosen ? LIST_CHOSEN : LIST_NOTHING;
    if (key_as_arrow(key) == PRESS_LEFT)
        return LIST_PREVIOUS;
    return chosen || key_as_arrow(key) == PRESS_RIGHT ? LIST_NEXT : LIST_NOTHING;
}

static void draw_inert(const list_item *item, area row, const palette *p) {
    if (!item->stressed) {
        canvas_wrapped(area_after(row, MARK_WIDTH), 0, ALIGN_LEFT, p->plain, item->label);
        return;
    }
    row = area_after(area_row(row, 0), MARK_WIDTH);
    row = area_after(row, canvas_text(row, ALIGN_LEFT, p->strong, item->label) + 1);
    row.width--;
    if (row.width > 0)
        canvas_fill(row, p->quiet, p->unicode ? "─" : "-");
}

static void draw_item(const list *l, const list_item *item, area row, const palette *p) {
    bool selected = item == &l->items[l->selected];
    style look = selected ? p->selected : item->stressed ? p->strong : p->plain;
    char text[sizeof item->label + 16];
    canvas_fill(row, look, " ");
    if (item->extra_rows)
        canvas_wrapped(
            (area){row.top, row.left + MARK_WIDTH, row.height, label_width(item, row.width)}, 0,
            ALIGN_LEFT, look, item->label);
    PRINT(text,
          item->extra_rows ? "%s"
          : *item->value   ? "%s %s "
                           : "%s %s",
          selected ? ">" : " ", item->label);
    area labelled = row;
    if (l->keeps_values && *item->value && !item->adjustable)
        labelled.width = MAX(row.width - canvas_width(item->value) - 1, row.width / 2);
    row = area_after(row, canvas_text(labelled, ALIGN_LEFT, look, text));
    if (item->adjustable)
        PRINT(text, p->unicode ? "‹ %s › " : "< %s > ", item->value);
    else
        PRINT(text, "%s ", item->value);
    if (*item->value)
        canvas_text(row, ALIGN_RIGHT, selected ? look : p->strong, text);
}

void list_draw(list *l, area where, const palette *p) {
    l->shown = where;
    list_settle(l);
    if (!l->count)
        return;
    int heading = l->selected;
    while (heading > 0 && l->items[heading - 1].inert)
        heading--;
    l->first = MAX(MIN(l->first, heading), earliest_with(l, l->selected));
    l->first = MIN(l->first, earliest_with(l, l->count - 1));
    for (int i = l->first; i < l->count; i++) {
        area place = place_of(l, i);
        if (place.height <= 0 || (i > l->first && place.height <= l->items[i].extra_rows))
            break;
        if (l->items[i].inert)
            draw_inert(&l->items[i], place, p);
        else
            draw_item(l, &l->items[i], place, p);
    }
}
