#include "http/listener.h"

#include "http/response.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_PER_PEER = 256, SEND_BUFFER = 65536 };

typedef struct arrival {
    listener *listener;
    int fd;
    char peer[ADDRESS_TEXT]; /* "" for a trusted proxy, until a request names its client */
    bool is_proxy;
    ssize_t seen;
    bool kept;   /* it has had an answer */
    buffer head; /* empty until all of it has come */
    handles handles;
    uv_poll_t poll;
    uv_timer_t deadline;
    LIST_ENTRY(arrival) in_listener;
} arrival;

static void set_option(int fd, int level, int name, int value) {
    setsockopt(fd, level, name, &value, sizeof value);
}

static void refuse(int fd, int status, const char *why) {
    buffer text = {0};
    http_add_refusal(&text, status, why);
    socket_turn_away(fd, &text);
}

static void count(listener *l, const char *peer, int change) {
    int64_t from_peer = json_number_at(l->count_by_peer, peer) + change;
    if (from_peer)
        json_put(l->count_by_peer, peer, json_integer(from_peer));
    else
        json_object_del(l->count_by_peer, peer);
    l->count += (size_t)change;
}

void listener_release(listener *l, const char *peer) {
    count(l, peer, -1);
}

static void close_if_empty(listener *l) {
    if (l->closed && LIST_EMPTY(&l->arrivals))
        handles_close(&l->handles, l->closed, l->user);
}

static void on_left(void *user) {
    arrival *a = user;
    listener *l = a->listener;
    if (a->head.length && !l->closed) {
        set_option(a->fd, SOL_SOCKET, SO_RCVLOWAT, 1);
        l->take(l->user, a->fd, a->peer, &a->head);
    } else {
        close(a->fd);
        listener_release(l, a->peer);
    }
    LIST_REMOVE(a, in_listener);
    buffer_free(&a->head);
    free(a);
    close_if_empty(l);
}

static void leave(arrival *a) {
    if (!a->handles.closed)
        handles_close(&a->handles, on_left, a);
}

static void on_deadline(uv_timer_t *timer) {
    arrival *a = timer->data;
    if (a->seen) /* browsers open spare connections, and would show the answer as a page */
        refuse(a->fd, 408, "The request took too long to arrive.");
    leave(a);
}

static void refuse_for_room(const listener *l, int fd) {
    l->vitals->refused(l->vitals, "http");
    refuse(fd, 503, "The host has no room for more connections.");
}

static bool has_too_many(const listener *l, const char *peer) {
    return *peer && json_number_at(l->count_by_peer, peer) >= MOST_PER_PEER;
}

static void count_for_client(arrival *a) {
    listener *l = a->listener;
    count(l, a->peer, -1);
    proxies_name_client(&l->proxies, a->fd, &a->head, a->peer);
    if (has_too_many(l, a->peer)) {
        refuse_for_room(l, a->fd);
        buffer_clear(&a->head);
    }
    count(l, a->peer, 1);
}

/* The bytes stay in the socket for the taker; the low-water mark keeps them from waking us. */
static void on_readable(uv_poll_t *poll, int status, int events) {
    arrival *a = poll->data;
    char head[MOST_HEAD];
    ssize_t length = recv(a->fd, head, sizeof head, MSG_PEEK);
    if (length <= a->seen) {
        leave(a);
        return;
    }
    if (a->kept && !a->seen)
        uv_timer_start(&a->deadline, on_deadline, a->listener->patience_seconds * 1000, 0);
    a->seen = length;
    const char *gap = memmem(head, (size_t)length, "\r\n\r\n", 4);
    if (!gap && length < MOST_HEAD) {
        set_option(a->fd, SOL_SOCKET, SO_RCVLOWAT, (int)length + 1);
        return;
    }
    if (!gap)
        refuse(a->fd, 431, "A request's address and headers may take 8 KiB.");
    else
        buffer_append(&a->head, head, (size_t)(gap + 4 - head));
    if (gap && a->is_proxy)
        count_for_client(a);
    leave(a);
}

static void await_head(listener *l, int fd, const char *peer, bool kept) {
    arrival *a = mem_alloc(1, sizeof *a);
    *a = (arrival){.listener = l, .fd = fd, .kept = kept, .handles = {.loop = l->handles.loop}};
    a->is_proxy = proxies_include(&l->proxies, fd);
    PRINT(a->peer, "%s", a->is_proxy ? "" : peer);
    count(l, a->peer, 1);
    LIST_INSERT_HEAD(&l->arrivals, a, in_listener);
    handles_timer(&a->handles, &a->deadline, a);
    uv_timer_start(&a->deadline, on_deadline, l->patience_seconds * 1000, 0);
    if (handles_poll(&a->handles, &a->poll, fd, a))
        uv_poll_start(&a->poll, UV_READABLE, on_readable);
}

/* Closes the connection that has been idle longest, among those of `peer` unless that is NULL. */
static bool close_an_idle_one(listener *l, const char *peer) {
    arrival *a, *oldest = NULL;
    LIST_FOREACH (a, &l->arrivals, in_listener)
        if (a->kept && !a->seen && !a->handles.closed && (!peer || str_equal(a->peer, peer)))
            oldest = a;
    if (oldest)
        leave(oldest);
    return oldest != NULL;
}

static bool make_room(listener *l, const char *peer) {
    if (has_too_many(l, peer))
        return close_an_idle_one(l, peer);
    return l->count < l->capacity || close_an_idle_one(l, NULL);
}

static void admit(void *user, int fd, const char *peer, bool crowded) {
    listener *l = user;
    if (crowded || fd >= l->descriptor_limit ||
        !make_room(l, proxies_include(&l->proxies, fd) ? "" : peer)) {
        refuse_for_room(l, fd);
        close(fd);
        return;
    }
    await_head(l, fd, peer, false);
}

/* The library's own flow control would stop its writing too. */
void listener_reserve_input(int fd) {
    set_option(fd, SOL_SOCKET, SO_RCVLOWAT, 8 * MOST_HEAD);
}

void listener_keep(listener *l, int fd, const char *peer) {
    listener_release(l, peer);
    if (l->closed || fd >= l->descriptor_limit) {
        close(fd);
    } else {
        set_option(fd, SOL_SOCKET, SO_RCVLOWAT, 1);
        await_head(l, fd, peer, true);
    }
}

void listener_init(listener *l, uv_loop_t *loop, listener_taker *take, void *user) {
    *l = (listener){.acceptor = {.take = admit, .user = l, .send_buffer = SEND_BUFFER},
                    .take = take,
                    .user = user,
                    .count_by_peer = json_object(),
                    .handles = {.loop = loop}};
}

int listener_listen(listener *l, const char *where, parlor_error *error) {
    return acceptor_open(&l->acceptor, &l->handles, where, "--http", error);
}

void listener_close(listener *l, void (*closed)(void *user)) {
    l->closed = closed;
    acceptor_stop(&l->acceptor);
    arrival *a;
    LIST_FOREACH (a, &l->arrivals, in_listener)
        leave(a);
    close_if_empty(l);
}

void listener_free(listener *l) {
    acceptor_free(&l->acceptor);
    json_decref(l->count_by_peer);
}
