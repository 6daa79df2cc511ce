/* Messages between hosts, as notifications. They have a connection of their own that does not wait
 * for the disk, because NOTIFY makes commits take turns. Each host listens on a channel of its own
 * and on one for all. */
#ifndef POSTGRES_POST_H
#define POSTGRES_POST_H

#include "link/pace.h"
#include "link/wire.h"

#include <parlor/site.h>

typedef enum post_kind {
    POST_MESSAGE = 'm', /* of the host's */
    POST_FLUSH = 'f',   /* asks for the next, once all that has been published is stored */
    POST_FLUSHED = 'd',
} post_kind;

typedef void post_taker(void *user, parlor_member from, post_kind kind, const char *bytes,
                        size_t length);

typedef struct post {
    post_taker *take;
    void *user;
    wire *wire; /* NULL while the host is cut off */
    parlor_member self;
    pace pace;
    struct outbox *outboxes;
    size_t count, capacity;
    uint64_t serial;
    buffer arriving; /* a message that is longer than one notification */
    buffer own;      /* those to this host */
    uv_idle_t idle;
} post;

void post_open(post *p, handles *group, post_taker *take, void *user);
void post_free(post *p);

/* Blocks. Readies a connection for `post_attach`. Returns 0 or PARLOR_EFAIL. */
int post_listen(db_link *l, parlor_member self, parlor_error *error);

/* With NULL, it forgets all that has yet to be sent. */
void post_attach(post *p, wire *w, parlor_member self);

void post_send(post *p, parlor_member to, post_kind kind, const char *bytes, size_t length);

/* For each notification that has a payload. */
void post_hear(post *p, const char *payload);

#endif
