/* The smallest frontend: it names each numbered event on standard error. */
#include <parlor/service.h>

#include <stdio.h>

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    *instance = (void *)host;
    return 0;
}

static void hear(void *instance, const parlor_event *event) {
    if (event->type <= PARLOR_EVENT_OVER)
        fprintf(stderr, "heard %s\n", event->name);
}

static void stop(void *instance) {
    const parlor_host *host = instance;
    host->stopped(host);
}

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND, .start = start, .event = hear, .stop = stop};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "echo", .version = "1", .summary = "names events",
              .service = &service);
