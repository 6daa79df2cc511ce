#include "cli/subcommands/far_host.h"

#include "cli/startup.h"
#include "host/host.h"
#include "host/kinds/mirrored.h"
#include "host/kinds/replayed.h"
#include "host/loop/services.h"
#include "host/tables/playback.h"

#include <stdlib.h>
#include <string.h>

enum { ASKING_SECONDS = 10 };

static int check_line(const char *text, parlor_error *error) {
    if (strpbrk(text, "\r\n"))
        return INVALID(error, "a host or a table cannot have a line break in its name");
    return 0;
}

static int find_source(cli *c, const char *address, const parlor_plugin **source,
                       parlor_error *error) {
    bool on_web = strstr(address, "://") != NULL;
    if (check_line(address, error) < 0)
        return PARLOR_EINVAL;
    if (strchr(address, ' '))
        return INVALID(error, "a host cannot have a space in its address");
    if (on_web && !catalog_knows(&c->plugins, "websocket"))
        return FAIL(error, "this Parlor has no websocket plugin, which needs libwebsockets; "
                           "give the host's own socket as HOST:PORT");
    *source = catalog_find(&c->plugins, on_web ? "websocket" : "remote", PARLOR_SERVICE, error);
    return *source ? 0 : PARLOR_EFAIL;
}

int far_host_show(cli *c, const char *opening, const char *wishes, parlor_error *error) {
    const parlor_plugin *source = NULL;
    startup chosen;
    int status = check_line(opening, error);
    if (status < 0 || (status = find_source(c, c->operands[0], &source, error)) < 0 ||
        (status = startup_choose(c, &chosen, 0, error)) < 0)
        return status;
    bool for_people = chosen.flags & (PARLOR_SERVICE_RESUMES | PARLOR_SERVICE_LINGERS);
    char *argument = str_format("%s%s%s%s%s%s", c->operands[0], *opening ? " " : "", opening,
                                wishes, for_people ? "\npeople" : "",
                                settings_flag(&c->settings, "name") ? "\nname" : "");
    status = startup_show(c, source->name, argument, -1, error);
    free(argument);
    return status;
}

/* A question takes part in the run as a service, so that it is stopped as a frontend would be. */
typedef struct question {
    const char *command;
    far_answer *answer;
    const parlor_host *host;
    parlor_client *client;
    handles handles;
    uv_timer_t deadline;
    bool timed_out;
} question;

static void on_event(void *user, const parlor_event *event) {
    question *q = user;
    size_t length = strcspn(q->command, " ");
    bool is_wanted = strlen(event->name) == length && !strncmp(event->name, q->command, length);
    if (event->type != PARLOR_EVENT_REPLY || q->answer->line || q->timed_out ||
        !(is_wanted || str_equal(event->name, "error")))
        return;
    q->answer->line = json_loadb(event->line, event->length, 0, NULL);
    buffer_add(&q->answer->text, event->text);
    q->host->quit(q->host);
}

static void on_deadline(uv_timer_t *timer) {
    question *q = timer->data;
    q->timed_out = true;
    q->host->quit(q->host);
}

static int start_asking(const parlor_host *host, void **instance, parlor_error *error) {
    question *q = *instance;
    q->host = host;
    q->handles.loop = host->loop;
    handles_timer(&q->handles, &q->deadline, q);
    uv_timer_start(&q->deadline, on_deadline, ASKING_SECONDS * UINT64_C(1000), 0);
    q->client = host->connect(host, PARLOR_CLIENT_PLAYS | PARLOR_CLIENT_PATIENT, on_event, q);
    return host->submit(q->client, q->command, strlen(q->command));
}

static void on_closed(void *instance) {
    const question *q = instance;
    q->host->stopped(q->host);
}

static void stop_asking(void *instance) {
    question *q = instance;
    q->host->disconnect(q->client);
    handles_close(&q->handles, on_closed, q);
}

static const parlor_service asking = {.start = start_asking, .stop = stop_asking};
static const parlor_plugin asker = {.kind = PARLOR_SERVICE, .name = "asker", .service = &asking};

int far_host_ask(cli *c, const char *address, const char *command, far_answer *answer,
                 parlor_error *error) {
    const parlor_plugin *source = NULL;
    core *k;
    int status = find_source(c, address, &source, error);
    if (status < 0 || (status = startup_open(c, &(startup){0}, 0, &k, error)) < 0)
        return status;
    k->main = table_open(k, &mirrored_kind, PARLOR_LOCAL_TABLE);
    playback_open(k->main, 1);
    char *argument = str_format("%s\nask", address);
    status = source_start(source, k->main, argument, -1, error);
    free(argument);
    question q = {.command = command, .answer = answer};
    if (status == 0) {
        service *s = service_enlist(k, &asker);
        s->instance = &q;
        status = service_start(s, error);
    }
    status = startup_run(k, status, error);
    if (status || answer->line)
        return status;
    if (q.timed_out)
        return FAIL(error, "%s has not answered within %d seconds", address, ASKING_SECONDS);
    return FAIL(error, "the link to %s ended before it had answered", address);
}
