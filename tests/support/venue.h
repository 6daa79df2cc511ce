/* For benchmarks: a `parlor serve`, or a Redis that carries the lines that Parlor has made. */
#ifndef SUPPORT_VENUE_H
#define SUPPORT_VENUE_H

#include "support/crowd.h"

#define NEW_GAME "new 2048 size=8" /* on which circling lasts for as long as any benchmark */
#define MOVE_EVENT "{\"event\":\"move\""

typedef struct venue {
    process *server;
    const char *address;
    bool is_redis;
    stream *feed;      /* the player, or the publisher */
    const char *table; /* or the channel */
    crowd *watchers;
    size_t turns; /* moves tried so far */
} venue;

/* For a test that opens thousands of connections, and for its children. */
void raise_descriptor_limit(void);

/* Each listens on a free loopback port, and has one table and no watchers. */
venue venue_parlor(void);
venue venue_redis(void);

/* A connection that sends without delay. */
NEVER_NULL stream *venue_connect(const venue *v, int receive_buffer);

/* One that watches the table from now on, and is read by nobody. */
NEVER_NULL stream *venue_watch(const venue *v, int receive_buffer);

/* Adds to the watchers that are read and checked. */
void venue_gather(venue *v, size_t count);

/* Sends `count` moves at once, and appends the events to `lines` when every watcher has them all.
 * Returns their number, which leaves out illegal moves. */
size_t venue_play(venue *parlor, size_t count, buffer *lines);

/* Publishes the lines, `burst` at a time, and sees every watcher get each burst. */
void venue_relay(venue *redis, const buffer *lines, size_t burst);

/* Of all the server's threads, in the kernel too. */
double venue_cpu_seconds(const venue *v);

/* A size from /proc, such as "VmRSS". */
double venue_bytes(const venue *v, const char *name);

/* The move for a turn, with its newline. */
NEVER_NULL const char *circling_move(size_t turn);

/* Appends a Redis command or message of three words, the last being `text` up to its newline. */
void redis_add(buffer *out, const char *verb, const char *channel, const char *text);

#endif
