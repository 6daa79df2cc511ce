/* Commands that find a table. */
#include "host/commands.h"
#include "host/table.h"
#include "rules/encode.h"

static json_t *describe(const table *t, buffer *text) {
    const parlor_table *shown = &t->shown;
    json_t *players = json_array();
    buffer_join(text, "\n", t->name);
    buffer_print(text, "  %s ", shown->game->name);
    for (int seat = 0; seat < shown->game->game->seats; seat++) {
        json_array_append_new(players, json_string(shown->seats[seat].name));
        buffer_print(text, "%s %s", seat ? " against" : "", shown->seats[seat].name);
    }
    return json_pack("{ss ss so so ss sI}", "table", t->name, "game", shown->game->name, "options",
                     json_from_options(shown->options, shown->option_count), "players", players,
                     "status", status_names[shown->standing.status], "watchers",
                     (json_int_t)shown->watchers);
}

void command_list(parlor_client *client, char *rest) {
    const table *t = client->core->main;
    json_t *tables = json_array();
    buffer text = {0};
    if (t->shown.game)
        json_array_append_new(tables, describe(t, &text));
    reply(client, json_pack("{ss so}", "event", "tables", "tables", tables),
          text.length ? buffer_text(&text) : "No tables.");
    buffer_free(&text);
}

void command_watch(parlor_client *client, char *rest) {
    if (table_find(client->core, rest) != client->core->main)
        reply_error(client, "no-such-table", "there is no table '%.40s'; `list` shows them", rest);
    else
        command_state(client, rest);
}
