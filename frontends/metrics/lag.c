#include "lag.h"

#include "exposition.h"

#include <math.h>

#define NAME "parlor_loop_lag_seconds"

enum { PERIOD_MS = 100 };

static const struct {
    double seconds;
    const char *label;
} bounds[LAG_BUCKETS] = {{0.002, "0.002"}, {0.005, "0.005"}, {0.01, "0.01"},
                         {0.025, "0.025"}, {0.05, "0.05"},   {0.1, "0.1"},
                         {0.5, "0.5"},     {2, "2"},         {(double)INFINITY, "+Inf"}};

static void on_tick(uv_timer_t *timer) {
    lag *l = timer->data;
    uint64_t now = uv_hrtime();
    if (l->due) {
        double late = now > l->due ? (double)(now - l->due) / 1e9 : 0;
        l->seconds += late;
        for (size_t i = 0; i < LAG_BUCKETS; i++)
            l->counts[i] += late <= bounds[i].seconds;
    }
    l->due = now + (uint64_t)PERIOD_MS * 1000000;
    uv_update_time(timer->loop);
    uv_timer_start(timer, on_tick, PERIOD_MS, 0);
}

void lag_start(lag *l, handles *group) {
    handles_timer(group, &l->timer, l);
    uv_timer_start(&l->timer, on_tick, 0, 0);
}

void lag_expose(const lag *l, buffer *out) {
    expose_family(out, NAME, "histogram", "How late a timer on the host's loop fires.");
    for (size_t i = 0; i < LAG_BUCKETS; i++)
        expose_sample(out, NAME "_bucket", LABELS("le", bounds[i].label), (double)l->counts[i]);
    expose_sample(out, NAME "_sum", NULL, l->seconds);
    expose_sample(out, NAME "_count", NULL, (double)l->counts[LAG_BUCKETS - 1]);
}
