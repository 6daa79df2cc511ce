#include "host/site/owner/streams.h"

#include "host/kinds/chairs.h"
#include "host/site/shared/messages.h"
#include "host/site/shared/seating.h"
#include "host/tables/publish.h"
#include "protocol/encode.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LATEST_STEPS = 6, RECENT_TAKEOVER_MS = 60000 };

typedef struct stream {
    parlor_member host;
    size_t delegates;
} stream;

typedef struct streams {
    seating sent;
    stream *items;
    size_t count, capacity;
} streams;

static uint64_t number_of(const table *t) {
    return t->shown.slot + 1;
}

static stream *stream_to(const table *t, parlor_member host) {
    for (size_t i = 0; t->streams && i < t->streams->count; i++)
        if (t->streams->items[i].host == host)
            return &t->streams->items[i];
    return NULL;
}

void streams_update(site *s, table *t) {
    streams *all = t->streams;
    seating now;
    if (!all)
        return;
    seating_note(&now, t);
    if (same_bytes(&now, &all->sent, sizeof now))
        return;
    memcpy(&all->sent, &now, sizeof now);
    json_t *described = seating_to_json(t);
    for (size_t i = 0; i < all->count; i++)
        message_send_json(s, all->items[i].host, STREAM_SEATING, number_of(t),
                          json_incref(described));
    json_decref(described);
}

/* The last owner may have stored a few steps that it never sent. */
static void send_latest(site *s, const table *t, parlor_member host) {
    match m = {0};
    parlor_view view;
    buffer line = {0};
    for (size_t first = t->tape.length - MIN(t->tape.length, LATEST_STEPS), i = first;
         i < t->tape.length; i++) {
        if (i == first)
            tape_restore(&t->tape, i, &m);
        else
            tape_advance(&t->tape, i, &m, NULL);
        match_view(&m, &view);
        buffer_clear(&line);
        encode_step(&line, &m, &view, &t->tape.entries[i].step, t->name, WITHOUT_SEED);
        char seq[24];
        PRINT(seq, "%" PRIu64, t->tape.entries[i].step.seq);
        message_send(s, host, STREAM_EARLIER, number_of(t), seq, buffer_text(&line), NULL);
    }
    buffer_free(&line);
    match_free(&m);
}

static void open_stream(site *s, table *t, parlor_member host) {
    message_send(s, host, STREAM_OPENS, number_of(t), t->name, NULL);
    uint64_t adopted_at = t->hosting->adopted_at;
    if (adopted_at && clock_now(&s->core->clock) < adopted_at + RECENT_TAKEOVER_MS)
        send_latest(s, t, host);
    if (t->shown.game) {
        buffer line = {0};
        table_encode_state(t, &line);
        message_send(s, host, STREAM_POSITION, number_of(t), buffer_text(&line), NULL);
        buffer_free(&line);
    }
    message_send_json(s, host, STREAM_SEATING, number_of(t), seating_to_json(t));
}

uint64_t stream_join(site *s, table *t, parlor_member host) {
    stream *known = stream_to(t, host);
    if (known) {
        known->delegates++;
        return number_of(t);
    }
    streams_update(s, t);
    streams *all = t->streams = t->streams ? t->streams : mem_alloc(1, sizeof *all);
    seating_note(&all->sent, t);
    all->items = mem_grow(all->items, &all->capacity, all->count, sizeof *all->items);
    all->items[all->count++] = (stream){host, 1};
    open_stream(s, t, host);
    return number_of(t);
}

void stream_leave(site *s, table *t, parlor_member host) {
    streams *all = t->streams;
    stream *own = stream_to(t, host);
    if (--own->delegates)
        return;
    message_send(s, host, STREAM_CLOSES, number_of(t), NULL);
    *own = all->items[--all->count];
    if (all->count)
        return;
    free(all->items);
    free(all);
    t->streams = NULL;
}

void streams_hear(site *s, const parlor_event *event) {
    table *t = (table *)event->table;
    if (!t || !t->streams)
        return;
    streams_update(s, t);
    for (size_t i = 0; event->shared && i < t->streams->count; i++) {
        parlor_member host = t->streams->items[i].host;
        if (event->type == PARLOR_EVENT_NEWS)
            message_send(s, host, STREAM_NEWS, number_of(t), event->name, event->line, event->text,
                         NULL);
        else
            message_send(s, host, STREAM_STEP, number_of(t), event->line, NULL);
    }
}
