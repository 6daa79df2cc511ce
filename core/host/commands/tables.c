/* Commands that find a table and take or give up a seat. */
#include "host/commands/commands.h"
#include "host/kinds/hosted.h"
#include "host/lobby/directory.h"
#include "host/lobby/opening.h"
#include "host/lobby/restoring.h"
#include "host/lobby/waking.h"

#include <inttypes.h>

void command_list(parlor_client *client, char *rest) {
    uint64_t page = 1;
    if (*rest && (!parse_number(rest, &page) || !page))
        reply_error(client, "bad-option", "list takes a page number from 1 up");
    else
        directory_reply(client, page);
}

static table *require_table(parlor_client *client, const char *name) {
    table *t = table_find(client->core, name);
    if (directory_has(t))
        return t;
    if (!restoring_awaited_by(client))
        reply_error(client, "no-such-table", "there is no table '%.40s'; `list` shows them", name);
    return NULL;
}

static void reply_left(parlor_client *client, const char *name) {
    client_reply(client, json_pack("{ss ss}", "event", "ok", "left", name),
                 "You have left the table.");
}

void command_watch(parlor_client *client, char *rest) {
    table *t = require_table(client, rest);
    if (!t)
        return;
    if (t != client->table) {
        if (client->seat >= 0)
            reply_left(client, client->table->name);
        client_move(client, t);
    }
    client_refresh(client);
}

void command_join(parlor_client *client, char *rest) {
    table *t = require_table(client, rest);
    if (t && t == client->table && client->seat >= 0)
        reply_error(client, "not-allowed", "you already have a seat at table %s", t->name);
    else if (t && seats_with(t, PARLOR_VACANT) < 0)
        reply_error(client, "table-full", "table %s has no free seat; you can watch it", t->name);
    else if (t)
        opening_join(client, t);
}

void command_rejoin(parlor_client *client, char *rest) {
    waking_rejoin(client, rest);
}

void command_resign(parlor_client *client, char *rest) {
    if (!require_game(client))
        return;
    if (table_in_progress(client->table))
        hosted_concede(client->table, client->seat, RESIGNED);
    else
        reply_error(client, "game-over", "the game is already over");
}

void command_leave(parlor_client *client, char *rest) {
    char name[PARLOR_NAME];
    PRINT(name, "%s", client->table->name);
    if (client->seat >= 0 && !client->table->kind->give_up_seat(client)) {
        client_repeat(client);
        return;
    }
    client_move(client, client->core->main);
    if (client->table && client->table->shown.game)
        client_refresh(client);
    else
        reply_left(client, name);
}

void command_stats(parlor_client *client, char *rest) {
    const core *c = client->core;
    char text[128];
    PRINT(text, "%zu tables, %" PRIu64 " connections, %" PRIu64 " events skipped", c->table_count,
          c->limits.connection_count, c->skipped);
    client_reply(client,
                 json_pack("{ss sI sI sI}", "event", "stats", "tables", (json_int_t)c->table_count,
                           "connections", (json_int_t)c->limits.connection_count, "skipped",
                           (json_int_t)c->skipped),
                 text);
}
