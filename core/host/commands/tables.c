/* Commands that find a table and take or give up a seat. */
#include "host/commands/commands.h"
#include "host/kinds/hosted.h"
#include "host/lobby/directory.h"
#include "host/lobby/opening.h"
#include "host/lobby/restoring.h"
#include "host/lobby/waking.h"
#include "host/site/finding.h"
#include "host/site/listing.h"
#include "kit/base/text.h"
#include "match/id.h"

#include <inttypes.h>
#include <string.h>

static table *require_table(parlor_client *client, const char *name) {
    table *t = table_find(client->core, name);
    if (directory_has(t))
        return t;
    if (!restoring_awaited_by(client) && !finding_code(client, name))
        reply_error(client, "no-such-table", "there is no table '%.40s'; `list` shows them", name);
    return NULL;
}

/* Cuts `key` and what follows off the end of `text`, and returns what follows; or NULL. */
static char *take_option(char *text, const char *key) {
    char *found = strcasestr(text, key);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(key);
}

void command_list(parlor_client *client, char *rest) {
    const char *name = take_option(rest, "table="), *sized = take_option(rest, "size=");
    const char *paged = text_trim(rest);
    uint64_t page = 1, size = DIRECTORY_PAGE;
    if (*paged && (!parse_number(paged, &page) || !page)) {
        reply_error(client, "bad-option", "list takes a page number from 1 up");
    } else if (sized && (!parse_number(sized, &size) || !size || size > DIRECTORY_PAGE)) {
        reply_error(client, "bad-option", "a page has from 1 to %d tables", DIRECTORY_PAGE);
    } else if (name) {
        table *t = require_table(client, name);
        if (t)
            directory_reply_one(client, t);
    } else {
        listing_reply(client, page, size);
    }
}

void command_watch(parlor_client *client, char *rest) {
    if (client->core->serving && strlen(rest) == ID_LETTERS) {
        past_show(client, rest, true);
        return;
    }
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

static void take_free_seat(parlor_client *client, const char *code) {
    table *t = require_table(client, code);
    if (t && t == client->table && client->seat >= 0)
        reply_error(client, "not-allowed", "you already have a seat at table %s", t->name);
    else if (t && !seats_are_offered(t))
        reply_error(client, "table-full", "table %s has no free seat; you can watch it", t->name);
    else if (t && hosted_admits(client, &seats_setup(t)->terms))
        opening_join(client, t);
}

void command_join(parlor_client *client, char *rest) {
    if (table_find(client->core, rest) || !finding_code(client, rest))
        waking_reclaim(client, rest, take_free_seat);
}

void command_rejoin(parlor_client *client, char *rest) {
    if (!finding_token(client, rest))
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

void command_away(parlor_client *client, char *rest) {
    if (!client->core->serving) {
        command_leave(client, rest);
        return;
    }
    char name[PARLOR_NAME];
    PRINT(name, "%s", client->table->name);
    bool keeps_seat = client->seat >= 0;
    client_move(client, NULL);
    reply_away(client, name, keeps_seat);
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
