#include "link.h"

#include <parlor/service.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIAL_MS = 5000,
    SILENCE_MS = 45000, /* a host pings an idle socket well within this */
    MOST_UNSENT = 1 << 20,
};

struct host_link {
    const link_callbacks *callbacks; /* NULL once dropped */
    void *user;
    uv_getaddrinfo_t lookup;
    struct addrinfo *addresses;
    const struct addrinfo *trying;
    uv_connect_t dialling;
    uv_tcp_t socket;
    uv_timer_t deadline;
    bool socket_open;
    bool connected;
    int pending; /* handles and look-ups whose last callback is still to come */
    int failure;
    lines input;
    char space[32768];
};

static void release(host_link *l) {
    if (--l->pending)
        return;
    uv_freeaddrinfo(l->addresses);
    lines_free(&l->input);
    free(l);
}

static void dial_next(host_link *l);

static void on_timer_closed(uv_handle_t *handle) {
    release(handle->data);
}

static void on_socket_closed(uv_handle_t *handle) {
    host_link *l = handle->data;
    if (l->callbacks)
        dial_next(l);
    release(l);
}

static void close_socket(host_link *l) {
    if (l->socket_open)
        uv_close((uv_handle_t *)&l->socket, on_socket_closed);
    l->socket_open = false;
}

void link_drop(host_link *l) {
    l->callbacks = NULL;
    if (!l->addresses)
        uv_cancel((uv_req_t *)&l->lookup);
    close_socket(l);
    uv_close((uv_handle_t *)&l->deadline, on_timer_closed);
}

static void lose(host_link *l, const char *cause) {
    const link_callbacks *callbacks = l->callbacks;
    link_drop(l);
    callbacks->lost(l->user, cause);
}

static void give_up_address(host_link *l, int failure) {
    l->failure = failure;
    close_socket(l);
}

static void on_deadline(uv_timer_t *timer) {
    host_link *l = timer->data;
    if (l->socket_open && !l->connected)
        give_up_address(l, UV_ETIMEDOUT);
    else
        lose(l, l->failure && !l->connected ? uv_strerror(l->failure) : "the host has gone silent");
}

static void lend_space(uv_handle_t *handle, size_t suggested, uv_buf_t *space) {
    host_link *l = handle->data;
    *space = uv_buf_init(l->space, sizeof l->space);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *bytes) {
    host_link *l = stream->data;
    if (count < 0) {
        lose(l, count == UV_EOF ? "the host closed the connection" : uv_strerror((int)count));
        return;
    }
    uv_timer_start(&l->deadline, on_deadline, SILENCE_MS, 0);
    lines_add(&l->input, bytes->base, (size_t)count);
    for (line next; l->callbacks && lines_next(&l->input, &next);)
        l->callbacks->received(l->user, &next);
}

static void on_dialled(uv_connect_t *request, int status) {
    host_link *l = request->handle->data;
    if (status == UV_ECANCELED || !l->callbacks)
        return;
    if (status < 0) {
        give_up_address(l, status);
        return;
    }
    l->connected = true;
    uv_tcp_nodelay(&l->socket, true);
    uv_timer_start(&l->deadline, on_deadline, SILENCE_MS, 0);
    uv_read_start((uv_stream_t *)&l->socket, lend_space, on_read);
}

static void dial_next(host_link *l) {
    l->trying = l->trying ? l->trying->ai_next : l->addresses;
    if (!l->trying) {
        lose(l, uv_strerror(l->failure));
        return;
    }
    uv_tcp_init(l->deadline.loop, &l->socket);
    l->socket.data = l;
    l->socket_open = true;
    l->pending++;
    uv_timer_start(&l->deadline, on_deadline, DIAL_MS, 0);
    int status = uv_tcp_connect(&l->dialling, &l->socket, l->trying->ai_addr, on_dialled);
    if (status < 0)
        give_up_address(l, status);
}

static void on_looked_up(uv_getaddrinfo_t *lookup, int status, struct addrinfo *addresses) {
    host_link *l = lookup->data;
    l->addresses = addresses;
    l->failure = status;
    if (l->callbacks)
        dial_next(l);
    release(l);
}

host_link *link_dial(uv_loop_t *loop, const address *to, const link_callbacks *callbacks,
                     void *user) {
    host_link *l = mem_alloc(1, sizeof *l);
    l->callbacks = callbacks;
    l->user = user;
    l->input.limit = PARLOR_MAX_LINE;
    uv_timer_init(loop, &l->deadline);
    l->deadline.data = l->lookup.data = l;
    l->failure = uv_getaddrinfo(loop, &l->lookup, on_looked_up, to->host, to->port,
                                &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    l->pending = l->failure ? 1 : 2;
    if (l->failure)
        uv_timer_start(&l->deadline, on_deadline, 0, 0);
    return l;
}

static void on_sent(uv_write_t *request, int status) {
    free(request);
}

void link_send(host_link *l, const char *text) {
    if (!l->connected || l->socket.write_queue_size > MOST_UNSENT)
        return;
    size_t length = strlen(text) + 1;
    uv_write_t *request = mem_alloc(1, sizeof *request + length + 1);
    uv_buf_t bytes = uv_buf_init((char *)(request + 1), (unsigned)length);
    print_into(bytes.base, length + 1, "%s\n", text);
    if (uv_write(request, (uv_stream_t *)&l->socket, &bytes, 1, on_sent) < 0)
        free(request);
}
