/* Many loopback connections that should all receive the same bytes. */
#ifndef SUPPORT_CROWD_H
#define SUPPORT_CROWD_H

#include "support/test.h"

typedef struct crowd {
    int poller;
    struct crowd_member *members;
    size_t count;
    size_t capacity;
} crowd;

NEVER_NULL crowd *crowd_open(void);

/* `s` has been read up to where the shared bytes begin. */
void crowd_add(crowd *c, stream *s);
void crowd_close(crowd *c);

/* Reads until every member has received exactly these bytes, pings aside. */
void crowd_expect(crowd *c, const buffer *expected);

/* An epoll descriptor that is closed with the test. */
int poller_open(void);
void poller_add(int poller, const stream *s, size_t index);

#endif
