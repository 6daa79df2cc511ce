/* A frontend that answers in prose, and never says that it has stopped. */
#include <parlor/service.h>

#include <stdio.h>

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    *instance = (void *)host;
    return 0;
}

static void command(void *instance, parlor_request *request, const char *line) {
    const parlor_host *host = instance;
    host->answer(request, "a few moves", NULL);
}

static void stop(void *instance) {
    fputs("careless is stopping\n", stderr);
}

static const parlor_command commands[] = {{"tally", "", "count the moves", 0, 0}, {0}};

static const parlor_service service = {.flags = PARLOR_SERVICE_FRONTEND,
                                       .start = start,
                                       .stop = stop,
                                       .command = command,
                                       .described = commands};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "careless", .version = "1",
              .summary = "makes mistakes", .service = &service);
