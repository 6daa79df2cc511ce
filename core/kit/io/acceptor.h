/* A listening socket on the loop. libuv's own accepts and closes in silence when descriptors run
 * out; this one lets its owner say why, and keeps some back for logs and scores. */
#ifndef KIT_ACCEPTOR_H
#define KIT_ACCEPTOR_H

#include "kit/base/buffer.h"
#include "kit/io/address.h"
#include "kit/io/handles.h"

/* Takes over a non-blocking `fd`. `peer` is as address_group gives it. If `crowded`, descriptors
 * are short and the newcomer should be turned away. */
typedef void acceptor_taker(void *user, int fd, const char *peer, bool crowded);

/* Start one with its first three fields. */
typedef struct acceptor {
    acceptor_taker *take;
    void *user;
    int send_buffer; /* for each socket; else the kernel keeps megabytes for a stalled reader */

    bool is_open;
    int fd;
    char address[ADDRESS_TEXT]; /* where it is really bound */
    uv_poll_t poll;
    uv_timer_t retry;
} acceptor;

/* Listens as address_listen does. Returns 0, PARLOR_EINVAL or PARLOR_EFAIL. */
int acceptor_open(acceptor *a, handles *group, const char *where, const char *flag,
                  parlor_error *error);

/* Refuses newcomers from now on; and, once its group has closed, closes the socket. */
void acceptor_stop(acceptor *a);
void acceptor_free(acceptor *a);

/* Sends a short last word so that it arrives, and frees it. The descriptor stays open. */
void socket_turn_away(int fd, buffer *last_word);

/* Hold these while a context of libwebsockets is made. Version 4.1 closes its eventfd twice when it
 * is destroyed, and in between another thread may be given that number for a log. The lowest free
 * number is always the one given, so the eventfd is made to take a high one. */
typedef struct low_descriptors {
    int taken[200];
    size_t count;
} low_descriptors;

void low_descriptors_take(low_descriptors *low);
void low_descriptors_release(low_descriptors *low);

#endif
