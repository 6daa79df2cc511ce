/* Lines from a terminal, a pipe, a socket, a file or /dev/null, without blocking the loop. */
#ifndef KIT_INPUT_H
#define KIT_INPUT_H

#include "kit/base/lines.h"
#include "kit/io/handles.h"

typedef struct input {
    lines lines;
    int failure; /* the errno that ended the input, or 0 */
    int fd;
    bool pollable;
    uv_poll_t poll;
    uv_idle_t idle;
    void (*arrived)(void *user);
    void *user;
} input;

void input_open(input *in, handles *group, int fd, size_t limit, void (*arrived)(void *user),
                void *user);

/* Returns the next line. If there is none, either `in->lines.ended` is set or `arrived` will be
 * called once more has been read: nothing is read ahead of need. */
bool input_next(input *in, line *next);

#endif
