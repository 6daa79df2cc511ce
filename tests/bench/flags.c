/* How late a flag falls, as a client sees `over`, when many rated games run out within a second.
 *
 * A game's time is counted from just before the move that starts its clock is sent, so the way of
 * that move to the host counts as lateness too. */
#include "kit/base/days.h"
#include "support/figures.h"
#include "support/gauges.h"
#include "support/roll.h"
#include "support/venue.h"

#include <stdlib.h>
#include <unistd.h>

enum { SPREAD_MS = 1000, QUICK_MS = 3000, LAST_SECONDS = 15, NOTICE_MS = 300, RETRY_MS = 250 };
enum { LOOK_MS = 10 };

static const size_t quick_counts[] = {100, 1000};
static const size_t slow_counts[] = {1, 100, 1000};

typedef struct duel {
    guest x, o;
    stream *witness;
    double due;
    double asks_at; /* when the witness next tries to watch, or 0 */
} duel;

/* X has moved in each. */
static duel *open_duels(const process *server, size_t count, const char *terms) {
    duel *duels = own(mem_alloc(count, sizeof *duels), free);
    for (size_t i = 0; i < count; i++) {
        duel *d = &duels[i];
        *d = (duel){.x = roll_arrive(server, 2 * i), .o = roll_arrive(server, 2 * i + 1)};
        guest_sit(&d->x, textf("new tictactoe vs=human rated=on %s", terms));
        guest_sit(&d->o, textf("join %s", d->x.table));
        next_named(d->x.io, "start");
        stream_say(d->x.io, "1");
        next_named(d->o.io, "move");
    }
    return duels;
}

static void start_clocks(duel *duels, size_t count, double milliseconds) {
    double began = now_milliseconds();
    for (size_t i = 0; i < count; i++) {
        double early = began + (double)i * SPREAD_MS / (double)count - now_milliseconds();
        usleep((useconds_t)(MAX(early, 0) * 1000));
        duels[i].due = now_milliseconds() + milliseconds;
        stream_write(duels[i].o.io, "2\n", 2);
    }
}

/* Returns whether the flag has fallen. A game that sleeps has no table to watch yet, and one that
 * was woken too late shows its end in `state`. */
static bool read_witness(duel *d) {
    buffer *unread = &d->witness->unread;
    char bytes[4096];
    ssize_t length = read(d->witness->from, bytes, sizeof bytes);
    if (length <= 0)
        ck_abort_msg("a witness was cut off");
    buffer_append(unread, bytes, (size_t)length);
    if (strstr(buffer_text(unread), "{\"event\":\"error\"")) {
        buffer_clear(unread);
        d->asks_at = now_milliseconds() + RETRY_MS;
    }
    return strstr(buffer_text(unread), "\"cause\":\"time\"");
}

static void ask_to_watch(duel *duels, size_t count) {
    double now = now_milliseconds();
    for (duel *d = duels; d < duels + count; d++)
        if (d->asks_at && d->asks_at <= now) {
            d->asks_at = 0;
            stream_say(d->witness, textf("watch %s", d->x.table));
        }
}

static void report_flags(const char *what, duel *duels, size_t count) {
    int poller = poller_open();
    double *delays = own(mem_alloc(count, sizeof *delays), free);
    bool *seen = own(mem_alloc(count, sizeof *seen), free);
    for (size_t i = 0; i < count; i++) {
        buffer_clear(&duels[i].witness->unread);
        poller_add(poller, duels[i].witness, i);
    }
    for (size_t fallen = 0, ready[MOST_READY]; fallen < count;) {
        ask_to_watch(duels, count);
        for (size_t i = 0, found = poller_wait(poller, LOOK_MS, ready); i < found; i++)
            if (read_witness(&duels[ready[i]]) && !seen[ready[i]]) {
                seen[ready[i]] = true;
                delays[fallen++] = now_milliseconds() - duels[ready[i]].due;
            }
        if (now_milliseconds() > duels[count - 1].due + PATIENCE_MILLISECONDS)
            ck_abort_msg("%zu flags were not seen to fall in time", count - fallen);
    }
    for (size_t i = 0; i < count; i++)
        assert_contains(buffer_text(&duels[i].witness->unread), "\"reason\":\"forfeit\"");
    report_tail(textf("%zu %s (target: 50 ms)", count, what), delays, count);
    report("the earliest", "%.2f ms", delays[0]);
    report_load();
}

TEST_EACH(quick_games, quick_counts) {
    size_t count = quick_counts[_i];
    raise_descriptor_limit();
    roll_fill(2 * count);
    duel *duels = open_duels(SERVE(NULL), count, "clock=0.05+0");
    for (size_t i = 0; i < count; i++)
        duels[i].witness = duels[i].o.io;
    start_clocks(duels, count, QUICK_MS);
    report_flags("quick games", duels, count);
}

static bool has_tables(stream *s) {
    return json_number_at(stream_ask(s, "stats", "stats"), "tables") > 0;
}

/* Both players go, and the host's clock is put forward to the last seconds. Nobody wakes the games:
 * guests can watch them just before the end only if the host has done so by itself. */
TEST_EACH(sleeping_slow_games, slow_counts) {
    size_t count = slow_counts[_i];
    raise_descriptor_limit();
    roll_fill(2 * count);
    process *server = SERVE_WITH_CLOCK(NULL);
    duel *duels = open_duels(server, count, "days=1");
    start_clocks(duels, count, LAST_SECONDS * 1000);
    for (duel *d = duels; d < duels + count; d++) {
        next_named(d->o.io, "move");
        stream_close(d->x.io);
        stream_close(d->o.io);
    }
    stream *usher = guest_arrive(server, "ada").io;
    WAIT_UNTIL(!has_tables(usher));
    let_time_pass(server, DAY_MS / 1000 - LAST_SECONDS);
    for (duel *d = duels; d < duels + count; d++) {
        d->witness = stream_connect(process_address(server), 0);
        stream_expect(d->witness, "tables");
        d->asks_at = d->due - NOTICE_MS;
    }
    report_flags("sleeping slow games", duels, count);
}
