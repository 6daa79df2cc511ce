/* Accepts connections and keeps their clock. */
#include "spectator.h"

#include "kit/address.h"
#include "kit/json.h"
#include "kit/text.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    SWEEP_MS = 5000,
    SOON_MS = 500,
    ACCEPTS_PER_TURN = 128,
    SPARE_DESCRIPTORS = 64, /* for logs and scores */
    SEND_BUFFER = 24576,    /* else the kernel keeps megabytes for each stalled watcher */
};

static void on_incoming(uv_poll_t *poll, int status, int events);

static void on_sweep(uv_timer_t *timer) {
    spectator *s = timer->data;
    if (!s->stopping)
        uv_poll_start(&s->listener, UV_READABLE, on_incoming);
    if (!s->count)
        uv_timer_stop(timer);
    for (connection *c = TAILQ_FIRST(&s->all), *next; c; c = next) {
        next = TAILQ_NEXT(c, in_all);
        connection_sweep(c);
    }
}

void spectator_sweep_soon(spectator *s) {
    if (!uv_is_active((uv_handle_t *)&s->sweep) || uv_timer_get_due_in(&s->sweep) > SOON_MS)
        uv_timer_start(&s->sweep, on_sweep, SOON_MS, SWEEP_MS);
}

static void refuse(int fd, const char *why) {
    buffer text = {0};
    json_add_line(&text, json_error_reply("limit", why), 0);
    send(fd, buffer_text(&text), text.length, 0);
    buffer_free(&text);
    /* Closing with input unread would reset the link before the refusal is read. */
    char unread[4096];
    shutdown(fd, SHUT_WR);
    recv(fd, unread, sizeof unread, 0);
    close(fd);
}

static bool descriptors_are_short(int fd) {
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
           (rlim_t)fd + MIN(SPARE_DESCRIPTORS, limit.rlim_cur / 4) >= limit.rlim_cur;
}

static void admit(spectator *s, int fd, const struct sockaddr_storage *from) {
    if (descriptors_are_short(fd)) {
        refuse(fd, "the host has no room for more connections");
        return;
    }
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER}, sizeof(int));
    char peer[ADDRESS_TEXT];
    parlor_error error;
    address_group(from, peer);
    if (connection_open(s, fd, peer, &error) < 0)
        refuse(fd, error.message);
    if (!uv_is_active((uv_handle_t *)&s->sweep))
        uv_timer_start(&s->sweep, on_sweep, SWEEP_MS, SWEEP_MS);
}

static void on_incoming(uv_poll_t *poll, int status, int events) {
    spectator *s = poll->data;
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        struct sockaddr_storage from = {0};
        int fd = accept4(s->fd, (struct sockaddr *)&from, &(socklen_t){sizeof from},
                         SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd >= 0) {
            admit(s, fd, &from);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
            uv_poll_stop(poll); /* it would spin; the next sweep tries again */
            spectator_sweep_soon(s);
            return;
        }
    }
}

static void before_waiting(uv_prepare_t *prepare) {
    spectator *s = prepare->data;
    channels_flush(s);
    for (connection *c; (c = TAILQ_FIRST(&s->due));) {
        TAILQ_REMOVE(&s->due, c, in_due);
        c->due = false;
        connection_flush(c);
    }
}

static void on_event(void *instance, const parlor_event *event) {
    if (event->shared)
        channels_publish(instance, event);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    uint64_t longest_line;
    uint64_t idle_seconds;
    if (number_option("max-line", host->setting(host, "max-line"), 64, PARLOR_MAX_COMMAND,
                      &longest_line, error) < 0 ||
        number_option("idle-connection", host->setting(host, "idle-connection"), 1, 1000000,
                      &idle_seconds, error) < 0)
        return PARLOR_EINVAL;
    int fd = address_listen(host->setting(host, "listen"), "--listen", error);
    if (fd < 0)
        return fd;
    spectator *s = *instance = allocate(1, sizeof *s);
    *s = (spectator){.host = host,
                     .fd = fd,
                     .longest_line = longest_line,
                     .idle_seconds = idle_seconds,
                     .handles = {.loop = host->loop}};
    TAILQ_INIT(&s->grown);
    TAILQ_INIT(&s->due);
    TAILQ_INIT(&s->all);
    handles_prepare(&s->handles, &s->flush, before_waiting, s);
    handles_timer(&s->handles, &s->sweep, s);
    handles_poll(&s->handles, &s->listener, fd, s);
    uv_poll_start(&s->listener, UV_READABLE, on_incoming);

    char bound[ADDRESS_TEXT];
    char text[ADDRESS_TEXT + 32];
    address_of_socket(fd, bound);
    PRINT(text, "spectator: listening on %s", bound);
    host->announce(host, text);
    return 0;
}

static void on_closed(void *instance) {
    spectator *s = instance;
    const parlor_host *host = s->host;
    close(s->fd);
    channels_free(s);
    free(s);
    host->stopped(host);
}

void spectator_connection_closed(spectator *s) {
    if (--s->count)
        return;
    if (s->stopping)
        handles_close(&s->handles, on_closed, s);
}

static void stop(void *instance) {
    spectator *s = instance;
    s->stopping = true;
    uv_poll_stop(&s->listener);
    shutdown(s->fd, SHUT_RDWR); /* refuses newcomers while the last lines go out */
    connection *c;
    TAILQ_FOREACH (c, &s->all, in_all)
        connection_dismiss(c);
    if (!s->count)
        handles_close(&s->handles, on_closed, s);
}

static const parlor_option options[] = {
    {"listen", "[HOST:]PORT", NULL, "127.0.0.1:2048", "the TCP socket; port 0 picks a free one",
     PARLOR_OPTION_IMPLIES},
    {"max-line", "BYTES", NULL, "4096", "the longest command on the socket", 0},
    {"idle-connection", "SECONDS", NULL, "300",
     "serve: how long a connection may be silent at no table, or fail to take data", 0},
    {0},
};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND,
    .start = start,
    .event = on_event,
    .stop = stop,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "spectator", .version = PARLOR_VERSION,
              .summary = "lets others watch over TCP, and under serve play", .options = options,
              .service = &service);
