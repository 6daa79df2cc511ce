/* The figures that Prometheus expects of any process, under their usual names. */
#ifndef METRICS_PROCESS_H
#define METRICS_PROCESS_H

#include "kit/base/buffer.h"

/* Any thread. With thousands of connections it takes milliseconds, so it is not for the loop. */
void process_expose(buffer *out);

#endif
