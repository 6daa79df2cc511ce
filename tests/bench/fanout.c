/* Deliveries per second of the server's CPU time, beside Redis. The two take turns, so that other
 * work on the machine falls on both alike. */
#include "support/figures.h"
#include "support/venue.h"

enum { ROUNDS = 11 };

static const struct load {
    size_t watchers;
    size_t burst;
    size_t bursts_per_round;
} loads[] = {{100, 1, 200}, {1000, 1, 40}, {100, 250, 5}, {1000, 250, 2}};

TEST_EACH(deliveries_per_cpu_second, loads) {
    const struct load *load = &loads[_i];
    venue parlor = venue_parlor(), redis = venue_redis();
    venue_gather(&parlor, load->watchers);
    venue_gather(&redis, load->watchers);

    double ours[ROUNDS], theirs[ROUNDS], ratios[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        buffer lines = {0};
        double deliveries = 0, began = venue_cpu_seconds(&parlor);
        for (size_t i = 0; i < load->bursts_per_round; i++)
            deliveries += (double)(venue_play(&parlor, load->burst, &lines) * load->watchers);
        ours[round] = deliveries / (venue_cpu_seconds(&parlor) - began);

        began = venue_cpu_seconds(&redis);
        venue_relay(&redis, &lines, load->burst);
        theirs[round] = deliveries / (venue_cpu_seconds(&redis) - began);
        ratios[round] = ours[round] / theirs[round];
        buffer_free(&lines);
    }
    double ratio = median(ratios, ROUNDS);
    report(textf("%zu watchers, %zu at a time", load->watchers, load->burst),
           "%.0f a CPU second, Redis %.0f: %.2fx (rounds %.2f to %.2f)", median(ours, ROUNDS),
           median(theirs, ROUNDS), ratio, ratios[0], ratios[ROUNDS - 1]);
}
