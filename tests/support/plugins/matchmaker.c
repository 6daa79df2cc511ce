/* `meet` waits for a second guest to say the same, and seats the two. It also has a `continue`, as
 * a plugin from before Parlor had one might. */
#include <parlor/service.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct matchmaker {
    const parlor_host *host;
    uint64_t waiting; /* a client's number, or 0 */
} matchmaker;

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    matchmaker *m = *instance = calloc(1, sizeof *m);
    if (m)
        m->host = host;
    return m ? 0 : PARLOR_EFAIL;
}

static void obey(void *instance, parlor_request *request, const char *line) {
    matchmaker *m = instance;
    const parlor_host *host = m->host;
    parlor_client *pair[] = {host->client(host, m->waiting), host->asker(request)};
    parlor_error error;
    char reply[256];
    if (strcmp(line, "continue") == 0) {
        host->answer(request, "{\"event\":\"mine\"}", NULL);
    } else if (pair[0] && host->open_table(host, "tictactoe vs=human", pair, 2, &error) == 0) {
        m->waiting = 0;
        host->answer(request, NULL, NULL);
    } else {
        m->waiting = host->number(pair[1]);
        snprintf(reply, sizeof reply, "{\"event\":\"ok\",\"message\":\"%s waits\"}",
                 host->name(pair[1]));
        host->answer(request, reply, NULL);
    }
}

static void stop(void *instance) {
    matchmaker *m = instance;
    m->host->stopped(m->host);
    free(m);
}

static const parlor_command commands[] = {
    {"meet", "", "find someone to play", PARLOR_MAY_SIT, PARLOR_COMMAND_RELAYED}, {0}};

static const parlor_service service = {.flags = PARLOR_SERVICE_FRONTEND,
                                       .start = start,
                                       .stop = stop,
                                       .commands = "continue",
                                       .command = obey,
                                       .described = commands};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "matchmaker", .version = "1",
              .summary = "pairs guests", .service = &service);
