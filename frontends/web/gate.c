#include "gate.h"

#include "http.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    ACCEPTS_PER_TURN = 128,
    MOST_PER_PEER = 256,
    RETRY_MS = 500,
    SPARE_DESCRIPTORS = 64, /* for logs and scores */
    SEND_BUFFER = 65536,    /* else the kernel keeps megabytes for each stalled tab */
};

typedef struct arrival {
    gate *gate;
    int fd;
    char peer[ADDRESS_TEXT];
    ssize_t seen;
    bool passed;
    handles handles;
    uv_poll_t poll;
    uv_timer_t deadline;
    LIST_ENTRY(arrival) in_gate;
} arrival;

static void set_option(int fd, int level, int name, int value) {
    setsockopt(fd, level, name, &value, sizeof value);
}

static void refuse(int fd, int status, const char *why) {
    buffer text = {0};
    http_add_refusal(&text, status, why);
    send(fd, buffer_text(&text), text.length, 0);
    buffer_free(&text);
    /* Closing with input unread would reset the link before the refusal is read. */
    shutdown(fd, SHUT_WR);
    char unread[8 * MOST_HEAD];
    recv(fd, unread, sizeof unread, 0);
}

static void count(gate *g, const char *peer, int change) {
    int64_t from_peer = json_number_at(g->count_by_peer, peer) + change;
    if (from_peer)
        json_put(g->count_by_peer, peer, json_integer(from_peer));
    else
        json_object_del(g->count_by_peer, peer);
    g->count += (size_t)change;
}

void gate_release(gate *g, const char *peer) {
    count(g, peer, -1);
}

static void close_if_empty(gate *g) {
    if (g->closed && LIST_EMPTY(&g->arrivals))
        handles_close(&g->handles, g->closed, g->user);
}

static void on_left(void *user) {
    arrival *a = user;
    gate *g = a->gate;
    if (a->passed && !g->closed) {
        set_option(a->fd, SOL_SOCKET, SO_RCVLOWAT, 1);
        g->take(g->user, a->fd, a->peer);
    } else {
        close(a->fd);
        gate_release(g, a->peer);
    }
    LIST_REMOVE(a, in_gate);
    free(a);
    close_if_empty(g);
}

static void leave(arrival *a) {
    if (!a->handles.closed)
        handles_close(&a->handles, on_left, a);
}

/* The bytes stay in the socket for libwebsockets; the low-water mark keeps them from waking us. */
static void on_readable(uv_poll_t *poll, int status, int events) {
    arrival *a = poll->data;
    char head[MOST_HEAD];
    ssize_t length = recv(a->fd, head, sizeof head, MSG_PEEK);
    if (length > a->seen) {
        a->seen = length;
        a->passed = memmem(head, (size_t)length, "\r\n\r\n", 4) != NULL;
        if (!a->passed && length < MOST_HEAD) {
            set_option(a->fd, SOL_SOCKET, SO_RCVLOWAT, (int)length + 1);
            return;
        }
        if (!a->passed)
            refuse(a->fd, 431, "A request's address and headers may take 8 KiB.");
    }
    leave(a);
}

static void on_deadline(uv_timer_t *timer) {
    arrival *a = timer->data;
    if (a->seen) /* browsers open spare connections, and would show the answer as a page */
        refuse(a->fd, 408, "The request took too long to arrive.");
    leave(a);
}

static bool has_room(const gate *g, int fd, const char *peer) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
        (rlim_t)fd + MIN(SPARE_DESCRIPTORS, limit.rlim_cur / 4) >= limit.rlim_cur)
        return false;
    return g->count < g->capacity &&
           (!*peer || json_number_at(g->count_by_peer, peer) < MOST_PER_PEER);
}

/* The probes find a browser that has vanished, which frees its seat, and cost the loop nothing. */
static void tune(int fd) {
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(fd, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER);
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, 15);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, 5);
    set_option(fd, IPPROTO_TCP, TCP_KEEPCNT, 3);
}

static void admit(gate *g, int fd, const struct sockaddr_storage *from) {
    char peer[ADDRESS_TEXT];
    address_group(from, peer);
    if (!has_room(g, fd, peer)) {
        refuse(fd, 503, "The host has no room for more connections.");
        close(fd);
        return;
    }
    tune(fd);
    count(g, peer, 1);
    arrival *a = allocate(1, sizeof *a);
    *a = (arrival){.gate = g, .fd = fd, .handles = {.loop = g->handles.loop}};
    PRINT(a->peer, "%s", peer);
    LIST_INSERT_HEAD(&g->arrivals, a, in_gate);
    handles_timer(&a->handles, &a->deadline, a);
    uv_timer_start(&a->deadline, on_deadline, g->patience_seconds * 1000, 0);
    if (handles_poll(&a->handles, &a->poll, fd, a))
        uv_poll_start(&a->poll, UV_READABLE, on_readable);
}

static void on_retry(uv_timer_t *timer);

static void on_incoming(uv_poll_t *poll, int status, int events) {
    gate *g = poll->data;
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        struct sockaddr_storage from = {0};
        int fd = accept4(g->fd, (struct sockaddr *)&from, &(socklen_t){sizeof from},
                         SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd >= 0) {
            admit(g, fd, &from);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
            uv_poll_stop(poll); /* it would spin */
            uv_timer_start(&g->retry, on_retry, RETRY_MS, 0);
            return;
        }
    }
}

static void on_retry(uv_timer_t *timer) {
    gate *g = timer->data;
    uv_poll_start(&g->listener, UV_READABLE, on_incoming);
}

void gate_init(gate *g, uv_loop_t *loop, gate_taker *take, void *user) {
    *g = (gate){.fd = -1,
                .take = take,
                .user = user,
                .count_by_peer = json_object(),
                .handles = {.loop = loop}};
    handles_timer(&g->handles, &g->retry, g);
}

int gate_listen(gate *g, const char *where, parlor_error *error) {
    g->fd = address_listen(where, "--http", error);
    if (g->fd < 0)
        return g->fd;
    handles_poll(&g->handles, &g->listener, g->fd, g);
    uv_poll_start(&g->listener, UV_READABLE, on_incoming);
    return 0;
}

void gate_close(gate *g, void (*closed)(void *user)) {
    g->closed = closed;
    uv_timer_stop(&g->retry);
    if (g->fd >= 0) {
        uv_poll_stop(&g->listener);
        shutdown(g->fd, SHUT_RDWR); /* refuses newcomers while the last messages go out */
    }
    arrival *a;
    LIST_FOREACH(a, &g->arrivals, in_gate)
    leave(a);
    close_if_empty(g);
}

void gate_free(gate *g) {
    if (g->fd >= 0)
        close(g->fd);
    json_decref(g->count_by_peer);
}
