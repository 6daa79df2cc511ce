#include "kit/io/input.h"

#include <errno.h>
#include <unistd.h>

static void read_some(input *in) {
    char bytes[32768];
    ssize_t count = read(in->fd, bytes, sizeof bytes);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return;
    if (count > 0)
        lines_add(&in->lines, bytes, (size_t)count);
    in->lines.ended = count <= 0;
    in->failure = count < 0 ? errno : 0;
    if (in->pollable)
        uv_poll_stop(&in->poll);
    else
        uv_idle_stop(&in->idle);
    in->arrived(in->user);
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    read_some(poll->data);
}

static void on_idle(uv_idle_t *idle) {
    read_some(idle->data);
}

void input_open(input *in, handles *group, int fd, size_t limit, void (*arrived)(void *user),
                void *user) {
    *in = (input){.lines = {.limit = limit}, .fd = fd, .arrived = arrived, .user = user};
    in->pollable = handles_poll(group, &in->poll, fd, in);
    if (!in->pollable)
        handles_idle(group, &in->idle, in);
}

bool input_next(input *in, line *next) {
    if (lines_next(&in->lines, next))
        return true;
    if (in->lines.ended)
        return false;
    if (in->pollable)
        uv_poll_start(&in->poll, UV_READABLE, on_readable);
    else
        uv_idle_start(&in->idle, on_idle);
    return false;
}
