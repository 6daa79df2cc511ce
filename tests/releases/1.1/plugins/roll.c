/* A service with a described command, `roll`, which uses the host's calls and extensions of 1.1. */
#include <parlor/clock.h>
#include <parlor/service.h>
#include <parlor/vitals.h>

#include <stdio.h>
#include <string.h>

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    *instance = (void *)host;
    return 0;
}

static void call_roll(void *instance, parlor_request *request, const char *line) {
    const parlor_host *host = instance;
    parlor_clock *clock = host->extension(host, PARLOR_CLOCK);
    parlor_vitals *vitals = host->extension(host, PARLOR_VITALS);
    parlor_client *asker = host->client(host, host->number(host->asker(request)));
    parlor_figures figures;
    vitals->figures(vitals, &figures);
    char answer[128];
    snprintf(answer, sizeof answer,
             "{\"event\":\"roll\",\"present\":%d,\"letters\":%zu,\"date\":%lld}",
             (int)figures.connections, strlen(host->name(asker)), (long long)clock->date(clock));
    host->answer(request, answer, "The roll has been called.");
}

static void stop(void *instance) {
    const parlor_host *host = instance;
    host->stopped(host);
}

static const parlor_command commands[] = {{"roll", "", "count who is here", 0, 0}, {0}};

static const parlor_service service = {.flags = PARLOR_SERVICE_FRONTEND,
                                       .start = start,
                                       .stop = stop,
                                       .command = call_roll,
                                       .described = commands};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "roll", .version = "1", .summary = "counts guests",
              .service = &service);
