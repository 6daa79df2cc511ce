#include "socket/room.h"

#include <stdlib.h>

/* Telling every watcher of every other's arrival would cost the square of their number. So a new
 * count waits this long for each watcher, unless it can go with another change. */
enum { COUNT_MS_PER_WATCHER = 10 };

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

room *rooms_find(const rooms *all, const char *name) {
    const json_t *slot = json_object_get(all->slot_by_name, name);
    return slot ? all->by_slot[json_integer_value(slot)] : NULL;
}

void room_forget_event(room *r) {
    buffer_free(&r->said);
    for (dialect f = 0; f < DIALECTS; f++) {
        frame_drop(&r->event[f]);
        buffer_free(&r->picture[f]);
    }
    r->stale = true;
}

static frame *encode(const parlor_event *event, const buffer *said, dialect wanted) {
    return parlor_event_has_position(event) ? frame_of_json(position_message(event, said, wanted))
                                            : frame_of_text(event->line, event->length);
}

frame *room_event(room *r, const parlor_event *event, dialect wanted) {
    if (!r || !event->shared) {
        buffer said = {0};
        if (parlor_event_has_position(event))
            sentence_add_event(&said, &(narrator){0}, event);
        frame *own = encode(event, &said, wanted);
        buffer_free(&said);
        return own;
    }
    if (!r->event[FULL] && !r->event[LEAN])
        sentence_add_event(&r->said, &r->narrator, event);
    if (!r->event[wanted]) {
        r->event[wanted] = encode(event, &r->said, wanted);
        r->event[wanted]->skippable = true;
    }
    return frame_hold(r->event[wanted]);
}

const buffer *room_picture(room *r, dialect wanted) {
    if (!r->picture[wanted].length)
        json_add(&r->picture[wanted], position_view(r->table, wanted), 0);
    return &r->picture[wanted];
}

bool room_may_count(const room *r, uint64_t now) {
    return now - r->counted_at >= r->watchers * COUNT_MS_PER_WATCHER;
}

void room_update(room *r, uint64_t now) {
    if (!r->stale && r->summary)
        return;
    r->stale = false;
    json_t *fresh = summary_common(r->table, r->watchers);
    size_t watchers = r->table ? r->table->watchers : 0;
    bool changed = !json_equal(fresh, r->summary);
    if (watchers != r->watchers && (changed || room_may_count(r, now))) {
        json_put(fresh, "watchers", json_integer((json_int_t)watchers));
        r->watchers = watchers;
        r->counted_at = now;
        changed = true;
    }
    if (changed) {
        if (!r->changes)
            r->changes = json_pack("{ss}", "event", "table");
        const char *field;
        json_t *value;
        json_object_foreach (fresh, field, value)
            if (r->summary && !json_equal(value, json_object_get(r->summary, field)))
                json_put(r->changes, field, json_incref(value));
        frame_drop(&r->whole);
        frame_drop(&r->patch);
        r->version++;
    }
    json_decref(r->summary);
    r->summary = fresh;
}

frame *room_summary(room *r, told *so_far, const viewpoint *from, uint64_t now) {
    if (r)
        room_update(r, now);
    uint64_t had = viewpoints_equal(&so_far->from, from) ? so_far->version : 0;
    so_far->version = r ? r->version : 1;
    if (had == so_far->version)
        return NULL;
    if (r && had && had >= r->round && from->dialect == LEAN) {
        if (!r->patch)
            r->patch = frame_of_json(json_incref(r->changes));
        return frame_hold(r->patch);
    }
    so_far->from = *from;
    if (!r) {
        json_t *nowhere = summary_common(NULL, 0);
        frame *own = frame_of_json(summary_from(nowhere, from));
        json_decref(nowhere);
        return own;
    }
    if (!r->whole || !viewpoints_equal(&r->whole_for, from)) {
        frame_drop(&r->whole);
        r->whole = frame_of_json(summary_from(r->summary, from));
        r->whole_for = *from;
    }
    return frame_hold(r->whole);
}

void room_end_round(room *r) {
    json_decref(r->changes);
    r->changes = NULL;
    frame_drop(&r->patch);
    r->round = r->version;
}

static void empty(room *r) {
    room_forget_event(r);
    room_end_round(r);
    frame_drop(&r->whole);
    json_decref(r->summary);
    r->summary = NULL;
}

void room_close(rooms *all, room *r) {
    json_object_del(all->slot_by_name, r->table->name);
    empty(r);
    r->table = NULL;
    r->narrator = (narrator){0};
}

void rooms_free(rooms *all) {
    for (size_t slot = 0; slot < all->capacity; slot++) {
        if (all->by_slot[slot])
            empty(all->by_slot[slot]);
        free(all->by_slot[slot]);
    }
    free(all->by_slot);
    json_decref(all->slot_by_name);
}
