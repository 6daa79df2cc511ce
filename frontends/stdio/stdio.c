/* Commands on standard input, events as JSON Lines on standard output: the frontend for bots. */
#include "kit/io/console.h"

static void show(console *c, const parlor_event *event) {
    if (event->line)
        buffer_append(&c->output, event->line, event->length);
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    static const console_style style = {.show = show};
    *instance = console_start(host, &style, sizeof(console));
    return 0;
}

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND | PARLOR_SERVICE_PRESENTS | PARLOR_SERVICE_CONSOLE,
    .start = start,
    .stop = console_stop,
};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "stdio", .version = PARLOR_VERSION,
              .summary = "commands in, JSON Lines out", .service = &service);
