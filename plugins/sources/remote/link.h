/* A line-by-line TCP connection to a host that can be dialled again and again. */
#ifndef REMOTE_LINK_H
#define REMOTE_LINK_H

#include "kit/base/lines.h"
#include "kit/io/address.h"
#include "kit/io/handles.h"

typedef struct host_link host_link;

typedef struct link_callbacks {
    void (*received)(void *user, const line *next); /* may drop the link */
    void (*lost)(void *user, const char *cause);    /* also when dialling fails */
} link_callbacks;

/* Tries each address of the host in turn. Callbacks come on later turns of the loop. */
host_link *link_dial(uv_loop_t *loop, const address *to, const link_callbacks *callbacks,
                     void *user);

/* Sends a line; the newline is added. */
void link_send(host_link *l, const char *text);

/* Frees the link, now or later; no callback follows. After `lost` it is already gone. */
void link_drop(host_link *l);

#endif
