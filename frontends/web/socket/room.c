#include "socket/room.h"

#include "socket/messages.h"

#include <stdlib.h>

room *room_of(rooms *all, const parlor_table *table) {
    all->by_slot = mem_grow(all->by_slot, &all->capacity, table->slot, sizeof(room *));
    if (!all->by_slot[table->slot])
        all->by_slot[table->slot] = mem_alloc(1, sizeof(room));
    if (!all->slot_by_name)
        all->slot_by_name = json_object();
    room *r = all->by_slot[table->slot];
    if (!r->table)
        json_object_set_new(all->slot_by_name, table->name, json_integer((json_int_t)table->slot));
    r->table = table;
    return r;
}

const parlor_table *rooms_find(const rooms *all, const char *name) {
    const json_t *slot = json_object_get(all->slot_by_name, name);
    return slot ? all->by_slot[json_integer_value(slot)]->table : NULL;
}

frame *room_event(room *r, const parlor_event *shared) {
    if (!r->event) {
        r->event = message_event(shared, &r->narrator);
        r->event->skippable = true;
    }
    return frame_hold(r->event);
}

frame *room_summary(room *r, const viewpoint *from) {
    const viewpoint *last = &r->summary_for;
    if (!r->summary || last->allowed != from->allowed || last->seat != from->seat ||
        !str_equal(last->name, from->name)) {
        frame_release(r->summary);
        r->summary = message_table(r->table, from);
        r->summary_for = *from;
    }
    return frame_hold(r->summary);
}

void room_forget_frames(room *r) {
    frame_release(r->event);
    frame_release(r->summary);
    r->event = r->summary = NULL;
}

void room_close(rooms *all, room *r) {
    json_object_del(all->slot_by_name, r->table->name);
    r->table = NULL;
    r->narrator = (narrator){0};
}

void rooms_free(rooms *all) {
    for (size_t slot = 0; slot < all->capacity; slot++) {
        if (all->by_slot[slot])
            room_forget_frames(all->by_slot[slot]);
        free(all->by_slot[slot]);
    }
    free(all->by_slot);
    json_decref(all->slot_by_name);
}
