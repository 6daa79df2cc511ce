/* A frontend: makes one move whenever it is its turn, prints what it sees, and quits at the end. */
#include <parlor/service.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct robot {
    const parlor_host *host;
    parlor_client *client;
} robot;

static void on_event(void *user, const parlor_event *event) {
    const robot *r = user;
    const char *move = r->host->setting(r->host, "always");
    if (event->type == PARLOR_EVENT_MOVE)
        printf("%s %s: %s\n", event->table->seats[event->seat].name, event->move,
               event->table->view->status);
    if (event->type == PARLOR_EVENT_OVER)
        r->host->quit(r->host);
    else if (event->type == PARLOR_EVENT_READY &&
             event->table->standing.turn == r->host->seat(r->client))
        r->host->submit(r->client, move, strlen(move));
}

static int start(const parlor_host *host, void **instance, parlor_error *error) {
    robot *r = *instance = malloc(sizeof *r);
    if (!r)
        return PARLOR_EFAIL;
    *r = (robot){host,
                 host->connect(host, PARLOR_CLIENT_PLAYS | PARLOR_CLIENT_PATIENT, on_event, r)};
    return 0;
}

static void stop(void *instance) {
    robot *r = instance;
    r->host->disconnect(r->client);
    r->host->stopped(r->host);
    free(r);
}

static const parlor_option options[] = {{"always", "MOVE", NULL, NULL, "its move", 0}, {0}};

static const parlor_service service = {
    .flags = PARLOR_SERVICE_FRONTEND | PARLOR_SERVICE_PRESENTS, .start = start, .stop = stop};

PARLOR_PLUGIN(.kind = PARLOR_SERVICE, .name = "robot", .version = "1", .summary = "plays by itself",
              .options = options, .service = &service);
