/* For benchmarks: what the kernel says of a process, and of the machine. */
#ifndef SUPPORT_GAUGES_H
#define SUPPORT_GAUGES_H

#include "support/test.h"

/* CPU time of the first thread, which runs the loop. It is exact while that thread waits. */
double loop_milliseconds(const process *server);

/* A size from /proc, such as "VmRSS". */
double megabytes_of(const process *server, const char *name);

size_t descriptors_of(const process *server);

/* Prints a row with the last minute's load average. */
void report_load(void);

/* Prints the median, the 99th percentile and the worst. */
void report_tail(const char *what, double *samples, size_t count);

/* Waits for input on any stream of a poller, for that long at most, and no longer than a second.
 * Gives the indexes that they were added with, and returns their number. */
enum { MOST_READY = 256 };
size_t poller_wait(int poller, double milliseconds, size_t ready[MOST_READY]);

#endif
