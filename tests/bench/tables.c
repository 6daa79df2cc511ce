/* Many tables at two moves a second each, logged and scored: the time from a move to its event.
 * Redis then echoes the same lines at the same pace, each table on a channel of its own.
 *
 * Moves are spread evenly and timed from when they were due, so a stall counts against every move
 * that it holds up. */
#include "support/figures.h"
#include "support/hosting.h"
#include "support/venue.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>

enum { ROUNDS = 20, PACE_MS = 500 };

static const size_t table_counts[] = {200, 2000};

typedef struct player {
    stream *io;
    size_t answered;
} player;

/* Move number N belongs to player N % tables. */
typedef struct club {
    venue venue;
    int poller;
    size_t tables;
    player *players;
    buffer *events; /* one for each move: written by Parlor, repeated by Redis */
    double began;
    double *delays;
    size_t answered;
} club;

static double due_at(const club *c, size_t move) {
    return c->began + (double)move * PACE_MS / (double)c->tables;
}

static stream *seat_player(const club *c, size_t table) {
    stream *s = venue_connect(&c->venue, 0);
    if (c->venue.is_redis) {
        /* Version 3 of its protocol lets a subscriber publish. */
        stream_say(s, textf("hello 3\nsubscribe t%zu\nping", table));
        stream_until(s, "+PONG");
    } else {
        stream_say(s, textf("name player%zu\n" NEW_GAME, table));
        stream_until(s, "{\"event\":\"start\"");
    }
    return s;
}

static club club_open(venue v, size_t tables, buffer *events) {
    club c = {.venue = v, .poller = poller_open(), .tables = tables, .events = events};
    c.players = own(mem_alloc(tables, sizeof *c.players), free);
    c.delays = own(mem_alloc(tables * ROUNDS, sizeof *c.delays), free);
    for (size_t i = 0; i < tables; i++) {
        c.players[i].io = seat_player(&c, i);
        poller_add(c.poller, c.players[i].io, i);
    }
    return c;
}

static void send_move(const club *c, size_t move) {
    buffer command = {0};
    char channel[32];
    PRINT(channel, "t%zu", move % c->tables);
    if (c->venue.is_redis)
        redis_add(&command, "publish", channel, buffer_text(&c->events[move]));
    else
        buffer_add(&command, circling_move(move / c->tables));
    if (send(c->players[move % c->tables].io->to, buffer_text(&command), command.length, 0) !=
        (ssize_t)command.length)
        ck_abort_msg("the server takes no more moves");
    buffer_free(&command);
}

static void take_line(club *c, size_t table, const char *text, size_t length) {
    if (*text != '{' || strncmp(text, "{\"event\":\"ping\"}", length) == 0)
        return; /* Redis's framing, or a keep-alive */
    size_t move = c->players[table].answered++ * c->tables + table;
    if (move >= c->tables * ROUNDS)
        ck_abort_msg("a line answers no move: %.200s", text);
    buffer *event = &c->events[move];
    if (!c->venue.is_redis)
        buffer_append(event, text, length);
    else if (length != event->length || memcmp(text, buffer_text(event), length) != 0)
        ck_abort_msg("Redis sent another line: %.200s", text);
    c->delays[c->answered++] = now_milliseconds() - due_at(c, move);
}

static void receive(club *c, size_t table) {
    stream *s = c->players[table].io;
    char bytes[4096];
    ssize_t count = recv(s->from, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count <= 0)
        ck_abort_msg("a player was cut off");
    buffer_append(&s->unread, bytes, (size_t)count);
    for (const char *text, *end; (end = strchr(text = buffer_text(&s->unread), '\n'));) {
        take_line(c, table, text, strcspn(text, "\r\n"));
        buffer_consume(&s->unread, (size_t)(end + 1 - text));
    }
}

/* epoll_wait alone cannot wait for less than a millisecond. */
static void receive_for(club *c, double milliseconds) {
    struct timespec pause = {.tv_nsec = (long)(MAX(milliseconds, 0) * 1e6)};
    ppoll(&(struct pollfd){.fd = c->poller, .events = POLLIN}, 1, &pause, NULL);
    struct epoll_event ready[256];
    int count = epoll_wait(c->poller, ready, COUNT_OF(ready), 0);
    for (int i = 0; i < count; i++)
        receive(c, ready[i].data.u64);
}

static void measure(club *c) {
    size_t moves = c->tables * ROUNDS;
    double cpu = venue_cpu_seconds(&c->venue);
    c->began = now_milliseconds();
    for (size_t sent = 0; c->answered < moves;) {
        while (sent < moves && due_at(c, sent) <= now_milliseconds())
            send_move(c, sent++);
        receive_for(c, sent < moves ? due_at(c, sent) - now_milliseconds() : PACE_MS);
        if (now_milliseconds() > due_at(c, moves) + PATIENCE_MILLISECONDS)
            ck_abort_msg("%zu moves were never answered", moves - c->answered);
    }
    cpu = venue_cpu_seconds(&c->venue) - cpu;
    double middle = median(c->delays, moves);
    report(textf("%zu tables, %s", c->tables, c->venue.is_redis ? "Redis" : "Parlor"),
           "median %.2f ms, 99th percentile %.2f ms, worst %.1f ms; %.0f us of CPU a move", middle,
           c->delays[moves * 99 / 100], c->delays[moves - 1], cpu * 1e6 / (double)moves);
}

static void assert_logged_and_scored(const club *c) {
    size_t made = 0;
    for (size_t move = 0; move < c->tables * ROUNDS; move++)
        if (strstr(buffer_text(&c->events[move]), MOVE_EVENT))
            made++;
        else
            assert_contains(buffer_text(&c->events[move]), "\"illegal-move\"");
    ck_assert_int_eq(process_kill(c->venue.server, SIGTERM).status, 0);
    ck_assert_str_eq(SHELL("cat " DATA_FOLDER "/hosted/*.jsonl | grep -cF '" MOVE_EVENT "'").out,
                     textf("%zu\n", made));
    ck_assert_uint_eq(count_of(RUN("", "scores", "--json").out, "\"player"), c->tables);
}

TEST_EACH(from_move_to_event, table_counts) {
    size_t tables = table_counts[_i];
    buffer *events = own(mem_alloc(tables * ROUNDS, sizeof *events), free);
    club parlor = club_open(venue_parlor(), tables, events);
    measure(&parlor);
    assert_logged_and_scored(&parlor);
    club redis = club_open(venue_redis(), tables, events);
    measure(&redis);
    for (size_t move = 0; move < tables * ROUNDS; move++)
        buffer_free(&events[move]);
}
