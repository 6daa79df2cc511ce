/* As much of HTTP as a scraper needs: GET or HEAD of /metrics, once for each connection. It shares
 * nothing with the web frontend, so that it still answers when that is full or not installed. */
#ifndef METRICS_ENDPOINT_H
#define METRICS_ENDPOINT_H

#include "kit/io/acceptor.h"

#include <sys/queue.h>

/* Start one with its first four fields. */
typedef struct endpoint {
    void (*describe)(void *user, buffer *out); /* on the loop */
    void (*describe_slowly)(buffer *out);      /* afterwards, on another thread */
    void *user;
    handles handles;

    acceptor acceptor;
    TAILQ_HEAD(, scrape) scrapes; /* oldest first */
    size_t count;
    void (*closed)(void *user); /* set once it is closing */
} endpoint;

/* Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. It must be closed in any case. */
int endpoint_open(endpoint *e, const char *where, parlor_error *error);

/* Closes `handles` too. `closed` must call endpoint_free. */
void endpoint_close(endpoint *e, void (*closed)(void *user));
void endpoint_free(endpoint *e);

#endif
