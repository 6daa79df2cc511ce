/* A connection on the loop. Its queries are sent one at a time, each as a transaction of its own,
 * and count as done only once the server is ready for the next, since a commit can still fail. */
#ifndef POSTGRES_WIRE_H
#define POSTGRES_WIRE_H

#include "link/link.h"

#include <sys/queue.h>

/* `rows` is NULL if the wire has been closed. */
typedef void wire_answer(void *user, const PGresult *rows);

typedef struct wire_owner {
    /* After any failure. The owner must close the wire. */
    void (*failed)(void *user, const char *cause);
    void (*notified)(void *user, const char *payload);
    void *user;
} wire_owner;

typedef struct wire wire;

/* Takes over the connection. Returns NULL if there is no descriptor to spare. */
wire *wire_open(uv_loop_t *loop, db_link *l, wire_owner owner);

/* Answers all that waits. It may be called from inside any of the wire's callbacks. */
void wire_close(wire *w);

/* Takes over the query. `answer` may be NULL. */
void wire_ask(wire *w, query q, wire_answer *answer, void *user);

/* For how many milliseconds the present query has gone unanswered. */
uint64_t wire_silence(const wire *w);

#endif
