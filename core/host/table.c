#include "host/table.h"

#include "host/client.h"
#include "host/opponent.h"
#include "host/playback.h"
#include "host/seats.h"
#include "host/service.h"
#include "kit/base/text.h"

#include <stdlib.h>
#include <strings.h>

static int64_t hold_left(const parlor_table *t, int seat) {
    return MAX(t->seats[seat].held_until - unix_milliseconds(), 0);
}

table *table_open(core *c, const char *name) {
    size_t slot = 0;
    while (slot < c->table_capacity && c->tables[slot])
        slot++;
    table *t = mem_alloc(1, sizeof *t);
    t->core = c;
    t->remote_seat = -1;
    c->table_count++;
    PRINT(t->name, "%s", name);
    t->shown = (parlor_table){.name = t->name,
                              .slot = slot,
                              .note = t->note,
                              .autoplay_speed = c->autoplay_speed,
                              .hold_left = hold_left};
    TAILQ_INIT(&t->clients);
    TAILQ_INIT(&t->waiting);
    t->handles.loop = &c->loop;
    handles_timer(&t->handles, &t->pause, t);
    c->tables = mem_grow(c->tables, &c->table_capacity, slot, sizeof(table *));
    c->tables[slot] = t;
    return t;
}

static void tell_services(table *t, parlor_event_type type) {
    services_tell(t->core,
                  &(parlor_event){.type = type, .table = &t->shown, .name = "", .text = ""});
}

static void release(void *user) {
    table *t = user;
    if (t->hosting)
        free(t->hosting->waiting);
    free(t->hosting);
    free(t);
}

void table_close(table *t) {
    core *c = t->core;
    parlor_client *client;
    TAILQ_FOREACH (client, &t->clients, at_table)
        client_set_seat(client, -1);
    while (!TAILQ_EMPTY(&t->clients))
        client_move(TAILQ_FIRST(&t->clients), NULL);
    opponent_stop(t);
    playback_close(t);
    tell_services(t, PARLOR_EVENT_CLOSE);
    if (t->changed)
        TAILQ_REMOVE(&c->changed, t, in_changed);
    c->tables[t->shown.slot] = NULL;
    match_free(&t->match);
    tape_free(&t->tape);
    c->table_count--;
    handles_close(&t->handles, release, t);
}

table *table_find(const core *c, const char *name) {
    for (size_t slot = 0; slot < c->table_capacity; slot++)
        if (c->tables[slot] && strcasecmp(c->tables[slot]->name, name) == 0)
            return c->tables[slot];
    return NULL;
}

void table_changed(table *t) {
    if (t->changed)
        return;
    t->changed = true;
    TAILQ_INSERT_TAIL(&t->core->changed, t, in_changed);
    core_wake(t->core);
}

void table_set_counter(table *t, const char *name, int64_t value) {
    parlor_table *shown = &t->shown;
    size_t i = 0;
    while (i < shown->counter_count && !str_equal(shown->counters[i].name, name))
        i++;
    if (i == PARLOR_MAX_COUNTERS || (i < shown->counter_count && shown->counters[i].value == value))
        return;
    shown->counter_count = MAX(shown->counter_count, i + 1);
    PRINT(shown->counters[i].name, "%s", name);
    shown->counters[i].value = value;
    table_changed(t);
}

void table_set_note(table *t, const char *note) {
    buffer safe = {0};
    text_add_safely(&safe, note, false);
    PRINT(t->note, "%s", buffer_text(&safe));
    buffer_free(&safe);
    table_changed(t);
}

void tables_tell_changes(core *c) {
    for (table *t; (t = TAILQ_FIRST(&c->changed));) {
        TAILQ_REMOVE(&c->changed, t, in_changed);
        t->changed = false;
        if (t != c->main && !t->hosting && TAILQ_EMPTY(&t->clients))
            table_close(t);
        else
            tell_services(t, PARLOR_EVENT_CHANGE);
    }
}

void tables_halt(core *c) {
    for (size_t slot = 0; slot < c->table_capacity; slot++) {
        table *t = c->tables[slot];
        if (t)
            opponent_stop(t);
        if (t && t->hosting)
            seats_halt(t);
        if (t && t->playback)
            playback_halt(t);
    }
}

void tables_close(core *c) {
    for (size_t slot = 0; slot < c->table_capacity; slot++)
        if (c->tables[slot])
            table_close(c->tables[slot]);
}
