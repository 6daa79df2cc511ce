/* Lets a test move the host's clock: `advance SECONDS`, and `redate SECONDS` for the date alone. */
#include <parlor/clock.h>
#include <parlor/service.h>

#include <stdlib.h>
#include <string.h>

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    *instance = (void *)host;
    return 0;
}

static void obey(void *instance, parlor_request *request, const char *line) {
    const parlor_host *host = instance;
    parlor_clock *clock = host->extension(host, PARLOR_CLOCK);
    long long milliseconds = 1000 * strtoll(line + strcspn(line, " "), NULL, 10);
    if (line[0] == 'a')
        clock->advance(clock, (uint64_t)milliseconds);
    else
        clock->shift_date(clock, milliseconds);
    host->answer(request, "{\"event\":\"wound\"}", "The clock has moved.");
}

static void stop(void *instance) {
    const parlor_host *host = instance;
    host->stopped(host);
}

static const parlor_command commands[] = {
    {"advance", "SECONDS", "let time pass", 0, PARLOR_COMMAND_RELAYED},
    {"redate", "SECONDS", "change the date", 0, PARLOR_COMMAND_RELAYED},
    {0}};

static const parlor_service service = {.flags = PARLOR_SERVICE_FRONTEND,
                                       .start = start,
                                       .stop = stop,
                                       .command = obey,
                                       .described = commands};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "clockwork", .version = "1",
              .summary = "moves the clock", .service = &service);
