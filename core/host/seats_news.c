/* How the seats of a table are told to those who are at it. */
#include "host/seats.h"

#include <inttypes.h>

const char *const presence_names[] = {"present", "shared", "computer", "vacant", "away"};

static int64_t seconds_left(const parlor_seat *seat) {
    int64_t left = seat->held_until - unix_milliseconds();
    return (MAX(left, 0) + 500) / 1000;
}

void seats_summarize(const parlor_table *t, int count, buffer *text) {
    for (const parlor_seat *seat = t->seats; seat < t->seats + count; seat++) {
        const char *gap = text->length ? " " : "";
        if (seat->presence == PARLOR_VACANT)
            buffer_print(text, "%sTable %s waits for a second player.", gap, t->name);
        else if (seat->presence == PARLOR_AWAY)
            buffer_print(text, "%s%s has dropped out; the seat is held for %" PRId64 " s.", gap,
                         seat->name, seconds_left(seat));
        else if (seat->wants_rematch)
            buffer_print(text, "%s%s asks for a rematch.", gap, seat->name);
    }
}

json_t *seats_describe(const table *t, buffer *text) {
    const parlor_plugin *game = seats_setup(t)->game;
    json_t *seats = json_array();
    for (const parlor_seat *seat = t->shown.seats; seat < t->shown.seats + game->game->seats;
         seat++) {
        json_t *entry =
            json_pack("{ss ss}", "name", seat->name, "presence", presence_names[seat->presence]);
        if (seat->presence == PARLOR_AWAY)
            json_put(entry, "seconds", json_integer(seconds_left(seat)));
        if (seat->wants_rematch)
            json_put(entry, "rematch", json_true());
        json_array_append_new(seats, entry);
    }
    seats_summarize(&t->shown, game->game->seats, text);
    return json_pack("{ss ss ss so}", "event", "seats", "table", t->name, "game", game->name,
                     "seats", seats);
}

void seats_brief(parlor_client *client) {
    if (!client->table || !client->table->hosting)
        return;
    buffer text = {0};
    json_t *line = seats_describe(client->table, &text);
    if (text.length)
        reply(client, line, buffer_text(&text));
    else
        json_decref(line);
    buffer_free(&text);
}
