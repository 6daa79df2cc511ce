/* What watchers cost in memory, beside Redis: a great many who read, and some who never do. */
#include "support/figures.h"
#include "support/venue.h"

#include <uv.h>

enum { PACED_MOVES = 10, PACE_MS = 500, BURST = 100, SMALL_WINDOW = 4096 };

static void rest_until(double moment) {
    uv_sleep((unsigned)MAX(moment - now_milliseconds(), 0));
}

static const size_t crowds[] = {1000, 10000};

/* Returns the lines of the game. Parlor makes them, and Redis is given them. */
static const char *measure_crowd(venue v, size_t count, const char *game) {
    double resident = venue_bytes(&v, "VmRSS"), slowest = 0;
    venue_gather(&v, count);
    double cpu = venue_cpu_seconds(&v);
    buffer lines = {0};
    for (size_t move = 1; move <= PACED_MOVES; move++) {
        double began = now_milliseconds();
        if (game) {
            buffer_clear(&lines);
            buffer_add(&lines, line_of(game, move));
            venue_relay(&v, &lines, 1);
        } else {
            while (!venue_play(&v, 1, &lines))
                continue;
        }
        slowest = MAX(slowest, now_milliseconds() - began);
        rest_until(began + PACE_MS);
    }
    report(textf("%zu watchers, %s", count, game ? "Redis" : "Parlor"),
           "%.0f bytes each; a move takes %.1f ms of CPU and reaches all within %.0f ms",
           (venue_bytes(&v, "VmHWM") - resident) / (double)count,
           (venue_cpu_seconds(&v) - cpu) * 1000 / PACED_MOVES, slowest);
    return own_text(&lines);
}

/* The two crowds together would need more descriptors than many systems allow. */
static void disperse(venue *v) {
    process_kill(v->server, SIGKILL);
    crowd_close(v->watchers);
}

TEST_EACH(a_crowd_at_two_moves_a_second, crowds) {
    venue parlor = venue_parlor();
    const char *game = measure_crowd(parlor, crowds[_i], NULL);
    disperse(&parlor);
    measure_crowd(venue_redis(), crowds[_i], game);
}

static const struct stall {
    size_t watchers;
    size_t events;
} stalls[] = {{10, 9000}, {100, 90000}};

static double timed_burst(venue *v, buffer *lines) {
    double began = now_milliseconds();
    for (size_t made = 0; made < BURST;)
        made += venue_play(v, BURST - made, lines);
    return now_milliseconds() - began;
}

/* Redis keeps a copy for each stalled subscriber, so a hundred would take gigabytes. */
static void stall_redis(const buffer *lines) {
    venue redis = venue_redis();
    venue_gather(&redis, 1);
    double resident = venue_bytes(&redis, "VmRSS");
    venue_watch(&redis, SMALL_WINDOW);
    venue_relay(&redis, lines, BURST);
    report("the same lines, 1 never reads, Redis", "%.1f MB more",
           (venue_bytes(&redis, "VmHWM") - resident) / 1e6);
}

/* A second host, where nobody stalls, takes turns with the first. Each has one healthy watcher. */
TEST_EACH(watchers_that_never_read, stalls) {
    const struct stall *load = &stalls[_i];
    venue stalled = venue_parlor(), clear = venue_parlor();
    venue_gather(&stalled, 1);
    venue_gather(&clear, 1);
    double resident = venue_bytes(&stalled, "VmRSS");
    stream *last = NULL;
    for (size_t i = 0; i < load->watchers; i++)
        last = venue_watch(&stalled, SMALL_WINDOW);

    buffer lines = {0}, other_lines = {0};
    double with = 0, without = 0;
    for (size_t made = 0; made < load->events; made += BURST) {
        with += timed_burst(&stalled, &lines);
        without += timed_burst(&clear, &other_lines);
    }
    report(textf("%zu events, %zu never read, Parlor", load->events, load->watchers),
           "%.1f MB more; %.0f moves a second, %.0f with nobody stalled",
           (venue_bytes(&stalled, "VmHWM") - resident) / 1e6, (double)load->events * 1000 / with,
           (double)load->events * 1000 / without);
    json_t *fresh = event_at(stream_until(last, "{\"event\":\"state\""), -1);
    assert_field(fresh, "seq", textf("%zu", load->events + 1));

    stall_redis(&lines);
    buffer_free(&lines);
    buffer_free(&other_lines);
}
