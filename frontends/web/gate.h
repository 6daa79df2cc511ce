/* Listens, counts connections, and holds each back until the head of its request has arrived.
 * Left to itself libwebsockets binds more widely than it is told, and drops a request that is too
 * large or too slow without saying why. */
#ifndef WEB_GATE_H
#define WEB_GATE_H

#include "kit/base/json.h"
#include "kit/io/acceptor.h"

#include <sys/queue.h>

/* Takes over `fd`, and calls gate_release once that is closed. */
typedef void gate_taker(void *user, int fd, const char *peer);

typedef struct gate {
    uint64_t capacity;
    uint64_t patience_seconds;
    acceptor acceptor;
    gate_taker *take;
    void *user;
    size_t count;
    json_t *count_by_peer;
    LIST_HEAD(, arrival) arrivals;
    void (*closed)(void *user); /* set once it is closing */
    handles handles;
} gate;

void gate_init(gate *g, uv_loop_t *loop, gate_taker *take, void *user);

/* Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. */
int gate_listen(gate *g, const char *where, parlor_error *error);

void gate_release(gate *g, const char *peer);
void gate_close(gate *g, void (*closed)(void *user));
void gate_free(gate *g);

#endif
