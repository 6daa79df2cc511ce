/* Listens, counts connections, and holds each back until the head of its next request has come.
 * Left to itself libwebsockets binds more widely than it is told, and drops a request that is too
 * large or too slow without saying why. */
#ifndef WEB_LISTENER_H
#define WEB_LISTENER_H

#include "http/proxies.h"
#include "kit/base/json.h"
#include "kit/io/acceptor.h"

#include <parlor/vitals.h>
#include <sys/queue.h>

/* Takes over `fd`, whose unread bytes begin with `head`. Behind a trusted proxy, `peer` is the
 * client of this one request. Calls listener_release once that is closed, or else listener_keep. */
typedef void listener_taker(void *user, int fd, const char *peer, buffer *head);

typedef struct listener {
    uint64_t capacity;
    uint64_t patience_seconds;
    proxies proxies;
    parlor_vitals *vitals;
    int descriptor_limit; /* a socket with this number or a higher one is turned away */
    acceptor acceptor;
    listener_taker *take;
    void *user;
    size_t count;
    json_t *count_by_peer;
    LIST_HEAD(, arrival) arrivals;
    void (*closed)(void *user); /* set once it is closing */
    handles handles;
} listener;

void listener_init(listener *l, uv_loop_t *loop, listener_taker *take, void *user);

/* Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. */
int listener_listen(listener *l, const char *where, parlor_error *error);

/* Keeps what comes next on a connection from waking libwebsockets, until listener_keep. */
void listener_reserve_input(int fd);

/* Takes a connection back after an answer, to wait for another request. Until that begins, it gives
 * way to any newcomer for whom there is no room. */
void listener_keep(listener *l, int fd, const char *peer);

void listener_release(listener *l, const char *peer);
void listener_close(listener *l, void (*closed)(void *user));
void listener_free(listener *l);

#endif
