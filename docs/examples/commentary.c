/* A frontend that tells each move and result on standard error. */
#include <parlor/service.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct commentary {
    const parlor_host *host;
    const char *prefix;
} commentary;

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    commentary *c = malloc(sizeof *c);
    if (!c) {
        snprintf(error->message, sizeof error->message, "commentary: out of memory");
        return PARLOR_EFAIL;
    }
    *c = (commentary){host, host->setting(host, "prefix")};
    *instance = c;
    return 0;
}

static void on_event(void *instance, const parlor_event *event) {
    const commentary *c = instance;
    if (event->type == PARLOR_EVENT_MOVE)
        fprintf(stderr, "%s %s plays %s\n", c->prefix, event->table->seats[event->seat].name,
                event->move);
    else if (event->type == PARLOR_EVENT_OVER)
        fprintf(stderr, "%s %s\n", c->prefix, event->text);
}

static void stop(void *instance) {
    const parlor_host *host = ((commentary *)instance)->host;
    free(instance);
    host->stopped(host);
}

static const parlor_option options[] = {
    {.name = "prefix", .argument = "TEXT", .fallback = ">>", .help = "what begins each line"},
    {0},
};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND,
    .start = start,
    .event = on_event,
    .stop = stop,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "commentary", .version = "1.0",
              .summary = "tells each move", .options = options, .service = &service);
