/* Commands that find a table and take or give up a seat. */
#include "host/commands.h"
#include "host/seats.h"
#include "kit/present/listing.h"
#include "protocol/encode.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 100 }; /* which keeps the reply within a line's limit */

static json_t *describe(const table *t) {
    const parlor_table *shown = &t->shown;
    const setup *s = seats_setup(t);
    json_t *players = json_array();
    for (int seat = 0; seat < s->game->game->seats; seat++) {
        bool vacant = shown->seats[seat].presence == PARLOR_VACANT;
        json_array_append_new(players, vacant ? json_null() : json_string(shown->seats[seat].name));
    }
    json_t *entry =
        json_pack("{ss ss so so ss sI}", "table", t->name, "game", s->game->name, "options",
                  json_from_options(s->options, s->option_count), "players", players, "status",
                  seats_vacancy(t) >= 0 ? "waiting" : status_names[shown->standing.status],
                  "watchers", (json_int_t)shown->watchers);
    if (s->game->game->flags & PARLOR_GAME_SCORED)
        json_put(entry, "score", json_integer(shown->standing.score));
    return entry;
}

/* Free seats first, then what most people are watching. */
static int by_interest(const void *a, const void *b) {
    const table *first = *(table *const *)a;
    const table *second = *(table *const *)b;
    int waiting = (seats_vacancy(second) >= 0) - (seats_vacancy(first) >= 0);
    if (waiting)
        return waiting;
    if (first->shown.watchers != second->shown.watchers)
        return first->shown.watchers < second->shown.watchers ? 1 : -1;
    return strcmp(first->name, second->name);
}

static bool is_public(const table *t) {
    return t && (t->hosting || (t == t->core->main && t->shown.game));
}

void reply_tables(parlor_client *client, uint64_t page) {
    const core *c = client->core;
    table **sorted = mem_alloc(c->table_count, sizeof(table *));
    size_t count = 0;
    for (size_t slot = 0; slot < c->table_capacity; slot++)
        if (is_public(c->tables[slot]))
            sorted[count++] = c->tables[slot];
    qsort(sorted, count, sizeof(table *), by_interest);
    json_t *tables = json_array();
    buffer text = {0};
    for (size_t i = MIN(page - 1, count) * PAGE; i < count && json_array_size(tables) < PAGE; i++)
        json_array_append_new(tables, describe(sorted[i]));
    listing_add_tables(&text, tables);
    client_reply(
        client,
        json_pack("{ss so sI}", "event", "tables", "tables", tables, "total", (json_int_t)count),
        buffer_text(&text));
    buffer_free(&text);
    free(sorted);
}

void command_list(parlor_client *client, char *rest) {
    uint64_t page = 1;
    if (*rest && (!parse_number(rest, &page) || !page))
        reply_error(client, "bad-option", "list takes a page number from 1 up");
    else
        reply_tables(client, page);
}

static table *require_table(parlor_client *client, const char *name) {
    table *t = table_find(client->core, name);
    if (is_public(t))
        return t;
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
    else if (t && seats_vacancy(t) < 0)
        reply_error(client, "table-full", "table %s has no free seat; you can watch it", t->name);
    else if (t)
        seats_join(client, t);
}

void command_rejoin(parlor_client *client, char *rest) {
    if (!seats_rejoin(client, rest))
        reply_error(client, "bad-token", "no seat is held for that token");
}

void command_resign(parlor_client *client, char *rest) {
    if (require_game(client) && !seats_resign(client))
        reply_error(client, "game-over", "the game is already over");
}

void command_leave(parlor_client *client, char *rest) {
    char name[PARLOR_NAME];
    PRINT(name, "%s", client->table->name);
    if (client->seat >= 0)
        seats_give_up(client);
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
