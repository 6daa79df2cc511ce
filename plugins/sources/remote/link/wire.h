/* What carries a link's bytes, over one connection at a time. Each of the two plugins is linked
 * with its own: a TCP socket, or a WebSocket. */
#ifndef REMOTE_WIRE_H
#define REMOTE_WIRE_H

#include "link/site.h"

#include <uv.h>

enum { MOST_UNSENT = 1 << 20 };

typedef struct wire wire;

/* Each may call wire_send and wire_cut. */
typedef struct wire_callbacks {
    void (*connected)(void *user);
    void (*received)(void *user, const char *bytes, size_t length);
    /* The connection is gone, or was never made. `refused` says that something did answer, but
     * cannot be trusted or will not have us. May be called from inside wire_connect. */
    void (*broke)(void *user, const char *cause, bool refused);
} wire_callbacks;

/* `to` and `callbacks` must outlive it. Returns NULL if it cannot carry a link to that site. */
wire *wire_open(uv_loop_t *loop, const site *to, const wire_callbacks *callbacks, void *user,
                parlor_error *error);

void wire_connect(wire *w, const struct addrinfo *place);

/* Sends lines, the last of them without its newline. */
void wire_send(wire *w, const char *text);

/* Ends the connection, if there is one. No callback follows. */
void wire_cut(wire *w);

/* The same, and frees it, now or later. Not from inside a callback. */
void wire_close(wire *w);

#endif
