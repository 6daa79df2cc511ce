/* The plugin: accepts connections, and has them flushed once per turn of the loop. */
#include "spectator.h"

#include "kit/base/json.h"
#include "kit/base/text.h"

#include <stdlib.h>
#include <unistd.h>

static void admit(void *user, int fd, const char *peer, bool crowded) {
    spectator *s = user;
    parlor_error error = {"the host has no room for more connections"};
    if (crowded || connection_open(s, fd, peer, &error) < 0) {
        buffer text = {0};
        json_add_line(&text, json_error_reply("limit", error.message), 0);
        socket_turn_away(fd, &text);
        close(fd);
    } else {
        sweep_regularly(s);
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
    spectator *s = *instance = mem_alloc(1, sizeof *s);
    *s = (spectator){.host = host,
                     .acceptor = {.take = admit, .user = s, .send_buffer = SEND_BUFFER},
                     .handles = {.loop = host->loop}};
    TAILQ_INIT(&s->grown);
    TAILQ_INIT(&s->due);
    TAILQ_INIT(&s->all);
    handles_prepare(&s->handles, &s->flush, before_waiting, s);
    handles_timer(&s->handles, &s->sweep, s);
    if (number_option("max-line", host->setting(host, "max-line"), 64, PARLOR_MAX_COMMAND,
                      &s->longest_line, error) < 0 ||
        number_option("idle-connection", host->setting(host, "idle-connection"), 1, 1000000,
                      &s->idle_seconds, error) < 0 ||
        number_option("tcp-silence", host->setting(host, "tcp-silence"), 1, 3600,
                      &s->silence_seconds, error) < 0)
        return PARLOR_EINVAL;
    int status =
        acceptor_open(&s->acceptor, &s->handles, host->setting(host, "listen"), "--listen", error);
    if (status < 0)
        return status;
    char text[ADDRESS_TEXT + 32];
    PRINT(text, "spectator: listening on %s", s->acceptor.address);
    host->announce(host, text);
    return 0;
}

static void on_closed(void *instance) {
    spectator *s = instance;
    const parlor_host *host = s->host;
    acceptor_free(&s->acceptor);
    channels_free(s);
    free(s);
    host->stopped(host);
}

static void close_handles(spectator *s) {
    handles_close(&s->handles, on_closed, s);
}

static void stop(void *instance) {
    spectator *s = instance;
    s->emptied = close_handles;
    acceptor_stop(&s->acceptor);
    connection *c;
    TAILQ_FOREACH (c, &s->all, in_all)
        connection_dismiss(c);
    if (!s->count)
        close_handles(s);
}

static const parlor_option options[] = {
    {"listen", "[HOST:]PORT", NULL, "127.0.0.1:2048", "the TCP socket; port 0 picks a free one",
     PARLOR_OPTION_IMPLIES},
    {"max-line", "BYTES", NULL, "4096", "the longest command on the socket", 0},
    {"idle-connection", "SECONDS", NULL, "300",
     "serve: how long a connection may be silent at no table, or fail to take data", 0},
    {"tcp-silence", "SECONDS", NULL, "25",
     "how soon a vanished peer that used to answer pings is given up", 0},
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
