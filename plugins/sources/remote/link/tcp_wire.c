/* The wire to a host's own socket. */
#include "link/wire.h"

#include <stdlib.h>
#include <string.h>

/* Outlives its wire until libuv has closed it. */
typedef struct connection {
    uv_tcp_t socket; /* its `data` is the wire */
    uv_connect_t dialling;
} connection;

struct wire {
    uv_loop_t *loop;
    const wire_callbacks *callbacks;
    void *user;
    connection *connection;
    char space[32768];
};

wire *wire_open(uv_loop_t *loop, const site *to, const wire_callbacks *callbacks, void *user,
                parlor_error *error) {
    if (to->on_web) {
        set_error(error, "only the websocket plugin can reach %s", to->title);
        return NULL;
    }
    wire *w = mem_alloc(1, sizeof *w);
    w->loop = loop;
    w->callbacks = callbacks;
    w->user = user;
    return w;
}

static void on_closed(uv_handle_t *handle) {
    free(CONTAINER_OF(handle, connection, socket));
}

void wire_cut(wire *w) {
    if (w->connection)
        uv_close((uv_handle_t *)&w->connection->socket, on_closed);
    w->connection = NULL;
}

void wire_close(wire *w) {
    wire_cut(w);
    free(w);
}

static void break_off(wire *w, int status) {
    wire_cut(w);
    w->callbacks->broke(
        w->user, status == UV_EOF ? "the host closed the connection" : uv_strerror(status), false);
}

static void lend_space(uv_handle_t *handle, size_t suggested, uv_buf_t *space) {
    wire *w = handle->data;
    *space = uv_buf_init(w->space, sizeof w->space);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *bytes) {
    wire *w = stream->data;
    if (count < 0)
        break_off(w, (int)count);
    else
        w->callbacks->received(w->user, bytes->base, (size_t)count);
}

static void on_dialled(uv_connect_t *request, int status) {
    if (uv_is_closing((uv_handle_t *)request->handle))
        return;
    wire *w = request->handle->data;
    if (status < 0) {
        break_off(w, status);
        return;
    }
    uv_tcp_nodelay(&w->connection->socket, true);
    uv_read_start(request->handle, lend_space, on_read);
    w->callbacks->connected(w->user);
}

void wire_connect(wire *w, const struct addrinfo *place) {
    connection *c = w->connection = mem_alloc(1, sizeof *c);
    uv_tcp_init(w->loop, &c->socket);
    c->socket.data = w;
    int status = uv_tcp_connect(&c->dialling, &c->socket, place->ai_addr, on_dialled);
    if (status < 0)
        break_off(w, status);
}

static void on_sent(uv_write_t *request, int status) {
    free(request);
}

void wire_send(wire *w, const char *text) {
    if (!w->connection || w->connection->socket.write_queue_size > MOST_UNSENT)
        return;
    size_t length = strlen(text) + 1;
    uv_write_t *request = mem_alloc(1, sizeof *request + length + 1);
    uv_buf_t bytes = uv_buf_init((char *)(request + 1), (unsigned)length);
    print_into(bytes.base, length + 1, "%s\n", text);
    if (uv_write(request, (uv_stream_t *)&w->connection->socket, &bytes, 1, on_sent) < 0)
        free(request);
}
