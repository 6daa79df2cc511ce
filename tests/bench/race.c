/* A race at five moves a second for each racer, before a crowd: the time from a move to its event,
 * and how often people get the standings.
 *
 * Moves are spread evenly and timed from when they were due, so a stall counts against every move
 * that it holds up. Watchers are read by a thread of their own. */
#include "support/figures.h"
#include "support/gauges.h"
#include "support/hosting.h"
#include "support/venue.h"
#include "support/web.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>

#define STANDINGS "{\"event\":\"standings\""

enum { ROUNDS = 60, PACE_MS = 200 }; /* few enough that circling does not fill a board */

static const struct load {
    size_t racers, watchers;
    bool in_browsers;
} loads[] = {{10, 100, false}, {100, 1000, false}, {10, 100, true}, {100, 1000, true}};

typedef struct person {
    stream *io;
    char tail[32]; /* of what it has read, in case a mark was cut in two */
    size_t moved, refused, standings;
    double told_at, longest_gap;
} person;

typedef struct group {
    int poller;
    person *people;
    size_t count;
    double bytes;
    atomic_bool is_counting, is_done;
} group;

static void group_open(group *g, size_t capacity) {
    g->poller = poller_open();
    g->people = own(mem_alloc(capacity, sizeof(person)), free);
}

static void group_add(group *g, stream *s) {
    buffer_clear(&s->unread);
    poller_add(g->poller, s, g->count);
    g->people[g->count++].io = s;
}

/* Those that end among the `length` bytes at `fresh`, before which stands the tail. */
static size_t count_marks(const char *fresh, size_t length, const char *mark) {
    size_t count = 0, size = strlen(mark);
    for (const char *at = fresh - (size - 1);
         (at = memmem(at, (size_t)(fresh + length - at), mark, size)); at += size)
        count++;
    return count;
}

static void receive(group *g, person *p, bool races) {
    char bytes[1 << 17], *fresh = mempcpy(bytes, p->tail, sizeof p->tail);
    ssize_t received = recv(p->io->from, fresh, sizeof bytes - sizeof p->tail, 0);
    if (received <= 0)
        ck_abort_msg("someone was cut off");
    size_t length = (size_t)received, standings = count_marks(fresh, length, STANDINGS);
    memcpy(p->tail, bytes + length, sizeof p->tail);
    if (races) {
        p->moved += count_marks(fresh, length, MOVE_EVENT);
        p->refused += count_marks(fresh, length, "{\"event\":\"error\"");
    }
    if (!g->is_counting)
        return;
    g->bytes += (double)length;
    p->standings += standings;
    if (standings && p->told_at)
        p->longest_gap = MAX(p->longest_gap, now_milliseconds() - p->told_at);
    if (standings)
        p->told_at = now_milliseconds();
}

static void *keep_watching(void *user) {
    group *g = user;
    for (size_t ready[MOST_READY]; !g->is_done;)
        for (size_t i = 0, count = poller_wait(g->poller, PACE_MS, ready); i < count; i++)
            receive(g, &g->people[ready[i]], false);
    return NULL;
}

static stream *admit_watcher(const venue *v, const char *site) {
    const char *command = textf("watch %s", v->table);
    stream *s = site ? tab_connect_with_window(site, "/ws?lean", 0) : venue_connect(v, 0);
    if (site) {
        tab_ask(s, command, "race");
    } else {
        stream_say(s, command);
        stream_until(s, "{\"event\":\"race\"");
    }
    return s;
}

/* Move number N belongs to racer N % count. Racers circle from different sides. */
static void run_race(group *racers, double *delays) {
    size_t count = racers->count, moves = count * ROUNDS, ready[MOST_READY];
    double began = now_milliseconds(), step = PACE_MS / (double)count;
    for (size_t sent = 0, answered = 0; answered < moves;) {
        for (; sent < moves && began + (double)sent * step <= now_milliseconds(); sent++) {
            const char *move = circling_move(sent / count + sent % count);
            stream_write(racers->people[sent % count].io, move, strlen(move));
        }
        double pause = sent < moves ? began + (double)sent * step - now_milliseconds() : PACE_MS;
        for (size_t i = 0, found = poller_wait(racers->poller, pause, ready); i < found; i++) {
            person *p = &racers->people[ready[i]];
            size_t turn = p->moved + p->refused;
            receive(racers, p, true);
            for (; turn < p->moved + p->refused && answered < moves; turn++)
                delays[answered++] =
                    now_milliseconds() - began - (double)(turn * count + ready[i]) * step;
        }
        if (now_milliseconds() > began + ROUNDS * PACE_MS + PATIENCE_MILLISECONDS)
            ck_abort_msg("%zu moves were never answered", moves - answered);
    }
}

static void report_standings(const char *what, const group *g, double seconds) {
    double standings = 0, longest = 0;
    for (const person *p = g->people; p < g->people + g->count; p++) {
        if (p->standings < 2)
            ck_abort_msg("someone got standings %zu times", p->standings);
        standings += (double)p->standings;
        longest = MAX(longest, p->longest_gap);
    }
    report(what, "%.1f a second, longest gap %.2f s; %.1f MB a second to them all",
           standings / (double)g->count / seconds, longest / 1000, g->bytes / 1e6 / seconds);
}

static void assert_everyone_raced(const venue *v, const group *racers) {
    size_t moved = 0;
    for (size_t i = 0; i < racers->count; i++)
        moved += racers->people[i].moved;
    ck_assert_uint_gt(moved, racers->count * ROUNDS * 8 / 10);
    stream *s = venue_connect(v, 0);
    stream_say(s, textf("standings %s", v->table));
    const json_t *field = json_object_get(next_named(s, "standings"), "racers");
    ck_assert_uint_eq(json_array_size(field), racers->count);
    const json_t *last = json_array_get(field, racers->count - 1);
    ck_assert(json_number_at(last, "score") > 0 && json_object_get(last, "board"));
}

TEST_EACH(a_race_before_a_crowd, loads) {
    const struct load *load = &loads[_i];
    raise_descriptor_limit();
    process *server = START("serve", "--listen", "0", "--http", "0", "--max-http", "2000",
                            "--web-silence", "3600");
    venue v = {.server = server, .address = process_address(server)};
    stream **entrants = own(mem_alloc(load->racers, sizeof(stream *)), free);
    for (size_t i = 0; i < load->racers; i++) {
        entrants[i] = venue_connect(&v, 0);
        stream_say(entrants[i],
                   textf("name racer%zu\n%s", i, i ? textf("join %s", v.table) : "race 2048"));
        v.table = field(next_named(entrants[i], "race"), "race");
    }
    group racers = {0}, watchers = {0};
    group_open(&racers, load->racers);
    group_open(&watchers, load->watchers);
    const char *site = load->in_browsers ? web_site(server) : NULL;
    while (watchers.count < load->watchers)
        group_add(&watchers, admit_watcher(&v, site));
    pthread_t reader;
    ck_assert_int_eq(pthread_create(&reader, NULL, keep_watching, &watchers), 0);
    stream_say(entrants[0], "go");
    for (size_t i = 0; i < load->racers; i++) {
        stream_until(entrants[i], "{\"event\":\"start\"");
        group_add(&racers, entrants[i]);
    }

    double *delays = own(mem_alloc(load->racers * ROUNDS, sizeof *delays), free);
    double loop = loop_milliseconds(server), began = now_milliseconds();
    racers.is_counting = watchers.is_counting = true;
    run_race(&racers, delays);
    watchers.is_counting = false;
    watchers.is_done = true;
    double seconds = (now_milliseconds() - began) / 1000;
    loop = loop_milliseconds(server) - loop;
    pthread_join(reader, NULL);
    assert_everyone_raced(&v, &racers);

    report(textf("%zu race, %zu watch over %s", load->racers, load->watchers,
                 site ? "WebSocket" : "TCP"),
           "the loop is busy for %.0f%% of the time; peak %.1f MB resident", loop / 10 / seconds,
           megabytes_of(server, "VmHWM"));
    report_tail("a move (target: 10 ms for 99%)", delays, load->racers * ROUNDS);
    report_standings("standings for a racer", &racers, seconds);
    report_standings("standings for a watcher", &watchers, seconds);
    report_load();
}
