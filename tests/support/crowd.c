#include "support/crowd.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

struct crowd_member {
    stream *io;
    size_t received;
};

static void release_poller(void *fd) {
    close(*(int *)fd);
    free(fd);
}

int poller_open(void) {
    int *fd = own(mem_alloc(1, sizeof *fd), release_poller);
    *fd = epoll_create1(EPOLL_CLOEXEC);
    ck_assert_int_ge(*fd, 0);
    return *fd;
}

void poller_add(int poller, const stream *s, size_t index) {
    struct epoll_event wanted = {.events = EPOLLIN, .data.u64 = index};
    ck_assert_uint_eq(s->unread.length, 0);
    ck_assert_int_eq(epoll_ctl(poller, EPOLL_CTL_ADD, s->from, &wanted), 0);
}

static void release_crowd(void *thing) {
    crowd *c = thing;
    free(c->members);
    free(c);
}

crowd *crowd_open(void) {
    crowd *c = own(mem_alloc(1, sizeof *c), release_crowd);
    c->poller = poller_open();
    return c;
}

void crowd_add(crowd *c, stream *s) {
    c->members = mem_grow(c->members, &c->capacity, c->count, sizeof *c->members);
    c->members[c->count].io = s;
    poller_add(c->poller, s, c->count++);
}

void crowd_close(crowd *c) {
    while (c->count)
        stream_close(c->members[--c->count].io);
}

/* Returns true if this read gave the member the last of it. Check's assertions cost a system call
 * even when they hold, so there are none on this path. */
static bool take_some(struct crowd_member *m, const buffer *expected) {
    static const char ping[] = "{\"event\":\"ping\"}\n";
    char bytes[1 << 17];
    ssize_t count = recv(m->io->from, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count <= 0)
        ck_abort_msg("a watcher was cut off");
    const char *news = bytes;
    size_t length = (size_t)count;
    for (; length >= strlen(ping) && !memcmp(news, ping, strlen(ping)); news += strlen(ping))
        length -= strlen(ping);
    if (length > expected->length - m->received ||
        memcmp(news, buffer_text(expected) + m->received, length) != 0)
        ck_abort_msg("a watcher got other bytes than were sent: %.*s", (int)MIN(length, 400), news);
    m->received += length;
    return length && m->received == expected->length;
}

void crowd_expect(crowd *c, const buffer *expected) {
    for (size_t i = 0; i < c->count; i++)
        c->members[i].received = 0;
    for (size_t lacking = expected->length ? c->count : 0; lacking;) {
        struct epoll_event ready[256];
        int count = epoll_wait(c->poller, ready, COUNT_OF(ready), PATIENCE_MILLISECONDS);
        if (count <= 0)
            ck_abort_msg("%zu of %zu watchers never got everything", lacking, c->count);
        for (int i = 0; i < count; i++)
            lacking -= take_some(&c->members[ready[i].data.u64], expected);
    }
}
