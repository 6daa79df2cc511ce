/* The events of each table, kept once for all who read them. */
#include "kit/present/board.h"
#include "spectator.h"

#include <stdlib.h>

channel *channel_of(spectator *s, const parlor_table *table, bool as_text) {
    size_t index = table->slot * 2 + as_text;
    s->channels = mem_grow(s->channels, &s->channel_capacity, index, sizeof(channel *));
    if (!s->channels[index]) {
        s->channels[index] = mem_alloc(1, sizeof(channel));
        TAILQ_INIT(&s->channels[index]->readers);
    }
    return s->channels[index];
}

void channels_publish(spectator *s, const parlor_event *event) {
    for (int as_text = 0; as_text < 2; as_text++) {
        channel *ch = channel_of(s, event->table, as_text);
        if (TAILQ_EMPTY(&ch->readers))
            continue;
        if (as_text)
            board_add_event(&ch->bytes, event);
        else
            buffer_append(&ch->bytes, event->line, event->length);
        if (!ch->grown)
            TAILQ_INSERT_TAIL(&s->grown, ch, in_grown);
        ch->grown = true;
    }
}

static void flush(channel *ch) {
    uint64_t slowest = channel_end(ch);
    for (connection *c = TAILQ_FIRST(&ch->readers), *next; c; c = next) {
        next = TAILQ_NEXT(c, in_channel);
        connection_flush(c);
        if (c->outbox.channel == ch) /* a closed connection is not freed before the next turn */
            slowest = MIN(slowest, c->outbox.cursor);
    }
    buffer_consume(&ch->bytes, slowest - ch->base);
    ch->base = slowest;
    if (!ch->bytes.length)
        buffer_free(&ch->bytes);
}

void channels_flush(spectator *s) {
    for (channel *ch; (ch = TAILQ_FIRST(&s->grown));) {
        TAILQ_REMOVE(&s->grown, ch, in_grown);
        ch->grown = false;
        flush(ch);
    }
}

void channels_free(spectator *s) {
    for (size_t i = 0; i < s->channel_capacity; i++) {
        if (s->channels[i])
            buffer_free(&s->channels[i]->bytes);
        free(s->channels[i]);
    }
    free(s->channels);
}
