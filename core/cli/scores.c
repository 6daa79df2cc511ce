/* parlor scores [GAME]. The scores plugin answers, so that the program needs no SQLite. */
#include "cli/startup.h"
#include "host/client.h"
#include "host/service.h"
#include "kit/base/text.h"

#include <string.h>

typedef struct query {
    core *core;
    parlor_client *client;
    bool as_json;
    buffer output;
} query;

static void on_event(void *user, const parlor_event *event) {
    query *q = user;
    if (event->type != PARLOR_EVENT_REPLY)
        return;
    json_t *answer = json_loadb(event->line, event->length, 0, NULL);
    if (str_equal(event->name, "error"))
        core_fail(q->core, event->text);
    else if (q->as_json)
        json_add_line(&q->output, json_incref(json_object_get(answer, "scores")), 0);
    else
        buffer_print(&q->output, "%s\n", event->text);
    json_decref(answer);
    client_disconnect(q->client);
    core_quit(q->core);
}

static int run(cli *c, parlor_error *error) {
    char game[64];
    char command[96];
    PRINT(game, "%s", c->operand_count ? c->operands[0] : "");
    text_lower(game);
    if (c->operand_count && !catalog_find(&c->plugins, game, PARLOR_GAME, error))
        return PARLOR_EINVAL;
    const parlor_plugin *plugin = catalog_find(&c->plugins, "scores", PARLOR_SERVICE, error);
    if (!plugin)
        return PARLOR_EFAIL;
    query q = {.core = core_open(&c->plugins, &c->settings), .as_json = cli_switch(c, "json")};
    int status = service_start(q.core, plugin, error);
    if (status == 0) {
        q.client = client_connect(q.core, PARLOR_CLIENT_PLAYS, on_event, &q);
        PRINT(command, "scores %s", game);
        client_submit(q.client, command, strlen(command));
    }
    status = startup_run(q.core, status, error);
    return cli_print(&q.output, error) < 0 ? PARLOR_EFAIL : status;
}

const subcommand scores_subcommand = {
    .name = "scores",
    .operands = "[GAME]",
    .most = 1,
    .summary = "Show best scores and tallies.",
    .flags = "json",
    .examples = "  parlor scores\n"
                "  parlor scores --json\n",
    .run = run,
};
