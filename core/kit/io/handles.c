#include "kit/io/handles.h"

#include <fcntl.h>
#include <stdlib.h>

static void add(handles *group, void *handle, void *data) {
    if (group->count == COUNT_OF(group->members))
        abort();
    group->members[group->count] = handle;
    group->members[group->count++]->data = data;
}

bool signal_means_quit(int number) {
    struct sigaction now;
    if (number == SIGHUP)
        return sigaction(SIGHUP, NULL, &now) < 0 || now.sa_handler != SIG_IGN;
    return number == SIGINT || number == SIGTERM;
}

void handles_timer(handles *group, uv_timer_t *timer, void *data) {
    uv_timer_init(group->loop, timer);
    add(group, timer, data);
}

void handles_idle(handles *group, uv_idle_t *idle, void *data) {
    uv_idle_init(group->loop, idle);
    add(group, idle, data);
}

void handles_signal(handles *group, uv_signal_t *signal, int number, uv_signal_cb on, void *data) {
    uv_signal_init(group->loop, signal);
    add(group, signal, data);
    uv_signal_start(signal, on, number);
}

void handles_prepare(handles *group, uv_prepare_t *prepare, uv_prepare_cb before, void *data) {
    uv_prepare_init(group->loop, prepare);
    add(group, prepare, data);
    uv_prepare_start(prepare, before);
}

bool handles_poll(handles *group, uv_poll_t *poll, int fd, void *data) {
    int flags = fcntl(fd, F_GETFL);
    if (uv_poll_init(group->loop, poll, fd) < 0)
        return false;
    fcntl(fd, F_SETFL, flags);
    add(group, poll, data);
    return true;
}

static void on_closed(uv_handle_t *handle) {
    handles *group = handle->data;
    if (--group->count == 0)
        group->closed(group->user);
}

void handles_close(handles *group, void (*closed)(void *user), void *user) {
    group->closed = closed;
    group->user = user;
    for (size_t i = 0; i < group->count; i++) {
        group->members[i]->data = group;
        uv_close(group->members[i], on_closed);
    }
    if (!group->count)
        closed(user);
}
