/* The TCP socket. An event is appended once to its table's channel; a connection is a cursor into
 * that channel plus whatever was meant for it alone, flushed once per turn of the loop. */
#ifndef SPECTATOR_H
#define SPECTATOR_H

#include "kit/base/lines.h"
#include "kit/base/liveness.h"
#include "kit/io/acceptor.h"

#include <parlor/service.h>
#include <sys/queue.h>

/* Bytes that the kernel is asked to hold for each connection; it takes twice as many. */
enum { SEND_BUFFER = 24576 };

enum { MOST_BEHIND = 1 << 20 };

typedef struct spectator spectator;
typedef struct connection connection;

/* The events of one table in one form, JSON or text, from the slowest reader's cursor on. */
typedef struct channel {
    buffer bytes;
    uint64_t base; /* the position of the first byte that is kept */
    TAILQ_HEAD(, connection) readers;
    bool grown;
    TAILQ_ENTRY(channel) in_grown;
} channel;

typedef struct outbox {
    buffer own;       /* goes out before anything from the channel */
    channel *channel; /* NULL while it is skipping, or at no table */
    uint64_t cursor;
    bool draining; /* it has left the channel, but still reads it up to `until` */
    uint64_t until;
    buffer later; /* goes out after that */
} outbox;

struct connection {
    spectator *owner;
    parlor_client *client; /* NULL once the last line has been queued */
    const parlor_table *table;
    int fd;
    int polled; /* the events that `poll` waits for */
    uv_poll_t poll;
    lines input;
    outbox outbox;
    uint64_t active_at; /* when bytes last went out */
    uint64_t heard_at;  /* when it last gave a command or left a table */
    liveness liveness;
    bool answers_pings; /* it has said `pong`, and is held to that from then on */
    bool as_text;
    bool ready;    /* its last command has been answered */
    bool blocked;  /* the socket is full */
    bool skipping; /* fell too far behind, and gets a fresh `state` when it has caught up */
    bool probed;   /* was pinged after closing its own side */
    bool due;
    bool shut; /* our side is closed; we only wait for theirs */
    TAILQ_ENTRY(connection) in_channel;
    TAILQ_ENTRY(connection) in_due;
    TAILQ_ENTRY(connection) in_all;
};

struct spectator {
    const parlor_host *host;
    acceptor acceptor;
    channel **channels; /* two for each table's slot */
    size_t channel_capacity;
    TAILQ_HEAD(, channel) grown;
    TAILQ_HEAD(, connection) due; /* have lines of their own to send */
    TAILQ_HEAD(, connection) all;
    size_t count;
    uint64_t longest_line;
    uint64_t idle_seconds;
    uint64_t silence_seconds;
    void (*emptied)(spectator *s); /* set once it stops; called when no connection is left */
    handles handles;
    uv_prepare_t flush;
    uv_timer_t sweep;
};

static inline uint64_t channel_end(const channel *ch) {
    return ch->base + ch->bytes.length;
}

static inline const char *channel_from(const channel *ch, uint64_t position) {
    return buffer_text(&ch->bytes) + (position - ch->base);
}

channel *channel_of(spectator *s, const parlor_table *table, bool as_text);
void channels_publish(spectator *s, const parlor_event *event);
void channels_flush(spectator *s);
void channels_free(spectator *s);

/* Where to append a line that must follow every event so far. */
buffer *outbox_end(connection *c);

/* Each keeps what is due so far. From then on it gets another channel's events, or none. */
void outbox_follow(connection *c, channel *ch);
void outbox_leave(connection *c);

bool outbox_is_empty(const connection *c);
bool outbox_is_overrun(const connection *c);

/* Leaves the channel without what is due, and returns how many events that was. */
uint64_t outbox_skip(connection *c);

/* Sends what the socket will take. Returns false if the peer has gone. */
bool outbox_send(connection *c);
void outbox_free(connection *c);

/* Returns 0, or PARLOR_EFULL if the host has no room; the descriptor is then still the caller's. */
int connection_open(spectator *s, int fd, const char *peer, parlor_error *error);

/* Sends what the socket will take. May close the connection. */
void connection_flush(connection *c);

/* Queues an event that has no fields, or `text` for a peer that has asked for text. */
void connection_say(connection *c, const char *event, const char *text);

/* Queues an error as its last line. */
void connection_refuse(connection *c, const char *code, const char *why);

/* Drops what is unsent. The connection is freed on a later turn of the loop. */
void connection_close(connection *c);

/* Says `bye` after everything that is due to it, and then closes. */
void connection_dismiss(connection *c);

/* Each has sweeps go on for as long as there are connections. The second brings the next forward.
 */
void sweep_regularly(spectator *s);
void sweep_soon(spectator *s);

#endif
