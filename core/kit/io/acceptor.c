#include "kit/io/acceptor.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <unistd.h>

enum { ACCEPTS_PER_TURN = 128, SPARE_DESCRIPTORS = 64, RETRY_MS = 500 };

static bool descriptors_are_short(int fd) {
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
           (rlim_t)fd + MIN(SPARE_DESCRIPTORS, limit.rlim_cur / 4) >= limit.rlim_cur;
}

static void hand_over(const acceptor *a, int fd, const struct sockaddr_storage *from) {
    char peer[ADDRESS_TEXT];
    address_group(from, peer);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &a->send_buffer, sizeof a->send_buffer);
    a->take(a->user, fd, peer, descriptors_are_short(fd));
}

static void on_retry(uv_timer_t *timer);

static void on_incoming(uv_poll_t *poll, int status, int events) {
    acceptor *a = poll->data;
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        struct sockaddr_storage from = {0};
        int fd = accept4(a->fd, (struct sockaddr *)&from, &(socklen_t){sizeof from},
                         SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd >= 0) {
            hand_over(a, fd, &from);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
            uv_poll_stop(poll); /* it would spin */
            uv_timer_start(&a->retry, on_retry, RETRY_MS, 0);
            return;
        }
    }
}

static void on_retry(uv_timer_t *timer) {
    acceptor *a = timer->data;
    uv_poll_start(&a->poll, UV_READABLE, on_incoming);
}

int acceptor_open(acceptor *a, handles *group, const char *where, const char *flag,
                  parlor_error *error) {
    a->fd = address_listen(where, flag, error);
    if (a->fd < 0)
        return a->fd;
    a->is_open = true;
    address_of_socket(a->fd, a->address);
    handles_timer(group, &a->retry, a);
    handles_poll(group, &a->poll, a->fd, a);
    uv_poll_start(&a->poll, UV_READABLE, on_incoming);
    return 0;
}

void acceptor_stop(acceptor *a) {
    if (!a->is_open)
        return;
    uv_timer_stop(&a->retry);
    uv_poll_stop(&a->poll);
    shutdown(a->fd, SHUT_RDWR);
}

void acceptor_free(acceptor *a) {
    if (a->is_open)
        close(a->fd);
}

/* Closing with input unread would reset the link before the peer has read anything. */
void socket_turn_away(int fd, buffer *last_word) {
    char unread[65536];
    send(fd, buffer_text(last_word), last_word->length, 0);
    buffer_free(last_word);
    shutdown(fd, SHUT_WR);
    recv(fd, unread, sizeof unread, 0);
}

void low_descriptors_take(low_descriptors *low) {
    enum { LEFT_FREE = 16 };
    low->count = 0;
    while (low->count < COUNT_OF(low->taken) &&
           (low->taken[low->count] = open("/", O_PATH | O_CLOEXEC)) >= 0)
        low->count++;
    for (int i = 0; i < LEFT_FREE && low->count; i++)
        close(low->taken[--low->count]);
}

void low_descriptors_release(low_descriptors *low) {
    while (low->count)
        close(low->taken[--low->count]);
}
