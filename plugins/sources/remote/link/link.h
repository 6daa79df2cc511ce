/* A line-by-line connection to a host that can be dialled again and again. */
#ifndef REMOTE_LINK_H
#define REMOTE_LINK_H

#include "kit/base/lines.h"
#include "link/site.h"

#include <uv.h>

typedef struct host_link host_link;

typedef struct link_callbacks {
    void (*received)(void *user, const line *next); /* may drop the link */
    /* Also when dialling fails. `refused` says that something did answer, but cannot be trusted or
     * will not have us. */
    void (*lost)(void *user, const char *cause, bool refused);
} link_callbacks;

/* `to` and `callbacks` must outlive it. May return NULL. */
host_link *link_open(uv_loop_t *loop, const site *to, const link_callbacks *callbacks, void *user,
                     parlor_error *error);

/* Tries each address of the host in turn. Callbacks come on later turns of the loop. */
void link_dial(host_link *l);

/* Sends a line; the newline is added. */
void link_send(host_link *l, const char *text);

/* Ends the connection or the attempt, if there is one; no callback follows. */
void link_drop(host_link *l);

/* The same, and frees the link, now or later. Not from inside a callback. */
void link_close(host_link *l);

#endif
