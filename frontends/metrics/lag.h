/* How long the loop keeps things waiting, measured by how late a timer is. */
#ifndef METRICS_LAG_H
#define METRICS_LAG_H

#include "kit/base/buffer.h"
#include "kit/io/handles.h"

enum { LAG_BUCKETS = 9 };

typedef struct lag {
    uv_timer_t timer;
    uint64_t due; /* by uv_hrtime; 0 until the loop runs */
    uint64_t counts[LAG_BUCKETS];
    double seconds;
} lag;

void lag_start(lag *l, handles *group);
void lag_expose(const lag *l, buffer *out);

#endif
