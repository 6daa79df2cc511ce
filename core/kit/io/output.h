/* Writes to a descriptor that other processes may share, such as standard output, without waiting
 * for its reader and without making it non-blocking for those others. */
#ifndef KIT_OUTPUT_H
#define KIT_OUTPUT_H

#include "kit/base/common.h"

#include <sys/types.h>

typedef enum output_kind {
    OUTPUT_FILE,     /* has no reader to wait for */
    OUTPUT_SOCKET,   /* each send can be told not to wait */
    OUTPUT_REOPENED, /* a terminal or a pipe, through a non-blocking descriptor of our own */
    OUTPUT_POLLED,   /* one that could not be reopened: only what `poll` vouches for is written */
} output_kind;

typedef struct output {
    int fd; /* the one to poll for room */
    output_kind kind;
    size_t portion; /* OUTPUT_POLLED: the bytes that fit once `poll` reports room */
} output;

output output_open(int shared_fd);

/* Like write(2) on a non-blocking descriptor: -1 with EAGAIN means that there is no room now. */
ssize_t output_write(const output *out, const char *bytes, size_t length);

/* Leaves the shared descriptor open. */
void output_close(output *out);

#endif
