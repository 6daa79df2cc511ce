/* A proxy for one connection, on loopback. Once it is cut it goes on taking and acknowledging what
 * either side sends, but passes nothing on, as a real one does for a peer that has vanished. */
#ifndef SUPPORT_RELAY_H
#define SUPPORT_RELAY_H

#include "support/test.h"

#include <stdatomic.h>
#include <uv.h>

typedef struct relay {
    const char *address;  /* where to connect in place of the server */
    atomic_size_t passed; /* reads passed on to the server so far */
    atomic_bool cut;

    int listening;
    int server;
    atomic_bool ending;
    uv_thread_t thread;
} relay;

/* Connects to the server at once, and ends with the test. */
NEVER_NULL relay *relay_open(const char *server);

#endif
