/* How the seats of a table are told to those who are at it. */
#include "host/seats.h"
#include "kit/present/listing.h"

json_t *seats_describe(const table *t, buffer *text) {
    const parlor_plugin *game = seats_setup(t)->game;
    json_t *seats = json_array();
    for (int seat = 0; seat < game->game->seats; seat++)
        json_array_append_new(seats, listing_seat(&t->shown, seat));
    listing_add_seats(text, &t->shown);
    return json_pack("{ss ss ss so}", "event", "seats", "table", t->name, "game", game->name,
                     "seats", seats);
}

void seats_brief(parlor_client *client) {
    if (!client->table || !client->table->hosting)
        return;
    buffer text = {0};
    json_t *line = seats_describe(client->table, &text);
    if (text.length)
        client_reply(client, line, buffer_text(&text));
    else
        json_decref(line);
    buffer_free(&text);
}
