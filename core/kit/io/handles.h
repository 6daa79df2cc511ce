/* A service's libuv handles, closed together. */
#ifndef KIT_HANDLES_H
#define KIT_HANDLES_H

#include "kit/base/common.h"

#include <uv.h>

/* Start one as (handles){.loop = loop}. */
typedef struct handles {
    uv_loop_t *loop;
    uv_handle_t *members[12];
    size_t count;
    void (*closed)(void *user);
    void *user;
} handles;

/* Whether a signal asks for the way out: SIGINT, SIGTERM, and SIGHUP unless `nohup` has said no. */
bool signal_means_quit(int number);

/* Each initialises a handle, sets its `data` and makes it a member. */
void handles_timer(handles *group, uv_timer_t *timer, void *data);
void handles_idle(handles *group, uv_idle_t *idle, void *data);
void handles_signal(handles *group, uv_signal_t *signal, int number, uv_signal_cb on, void *data);

/* `before` runs once per turn of the loop, just before it waits: the place to flush. */
void handles_prepare(handles *group, uv_prepare_t *prepare, uv_prepare_cb before, void *data);

/* Returns false if `fd` cannot be polled, as files and /dev/null cannot. Unlike uv_poll_init it
 * leaves a blocking descriptor blocking, since other processes may share it. */
bool handles_poll(handles *group, uv_poll_t *poll, int fd, void *data);

/* Closes every member, then calls `closed`, which may free them. */
void handles_close(handles *group, void (*closed)(void *user), void *user);

#endif
