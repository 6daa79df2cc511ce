/* For benchmarks: a guest, on a thread of its own, who repeats commands as fast as a host's usual
 * caps allow, and reads all that comes back. */
#ifndef SUPPORT_FLOOD_H
#define SUPPORT_FLOOD_H

#include "support/test.h"

typedef struct flood flood;

/* `round` is one or more commands, each with its newline. One event called `answer` follows it. */
NEVER_NULL flood *flood_start(stream *s, const char *round, const char *answer);

/* The rounds that have been answered so far. */
size_t flood_answers(const flood *f);

/* Closes the stream. The test fails if the host has turned anything down, illegal moves aside. */
void flood_stop(flood *f);

#endif
