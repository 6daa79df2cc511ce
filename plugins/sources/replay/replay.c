/* Feeds a table from a log, a little on each turn of the loop. The host keeps the pace. */
#include "kit/disk/logs.h"
#include "kit/io/input.h"

#include <parlor/service.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct replay {
    const parlor_host *host;
    handles handles;
    input input;
    bool any_line;
} replay;

static void reach_end(replay *r) {
    const parlor_host *host = r->host;
    parlor_error error;
    int status = 0;
    if (r->input.failure)
        status = FAIL(&error, "%s: %s", log_title(host->argument), strerror(r->input.failure));
    else if (!host->table->timeline->length)
        status = log_without_game(host->argument, !r->any_line, &error);
    host->finish(host, status < 0 ? error.message : NULL);
}

static void feed_lines(void *user) {
    replay *r = user;
    const parlor_host *host = r->host;
    for (line next; input_next(&r->input, &next); r->any_line = true) {
        parlor_error error;
        int status = host->feed(host, next.text, next.length, false, &error);
        if (status == 0)
            continue;
        if (!log_explain(host->argument, &next, status, &error)) {
            host->finish(host, error.message);
            return;
        }
        host->warn(host, error.message);
    }
    if (r->input.lines.ended)
        reach_end(r);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    int fd = host->descriptor >= 0 ? host->descriptor : log_open(host->argument, error);
    if (fd < 0)
        return fd;
    replay *r = *instance = mem_alloc(1, sizeof *r);
    r->host = host;
    r->handles.loop = host->loop;
    input_open(&r->input, &r->handles, fd, PARLOR_MAX_LINE, feed_lines, r);
    feed_lines(r);
    return 0;
}

static void on_closed(void *instance) {
    replay *r = instance;
    const parlor_host *host = r->host;
    close(r->input.fd);
    lines_free(&r->input.lines);
    free(r);
    host->stopped(host);
}

static void stop(void *instance) {
    replay *r = instance;
    handles_close(&r->handles, on_closed, r);
}

static const parlor_service service = {.start = start, .stop = stop};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "replay", .version = PARLOR_VERSION,
              .summary = "the source behind parlor replay", .service = &service);
