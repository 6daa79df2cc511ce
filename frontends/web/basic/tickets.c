#include "basic/tickets.h"

#include "kit/base/json.h"
#include "kit/base/text.h"

#include <string.h>

void tickets_open(tickets *t, const connection *c) {
    *t = (tickets){.would_wait = *c->ticket && !*c->earlier_ticket};
    PRINT(t->latest, "%s", c->ticket);
    PRINT(t->earlier, "%s", c->earlier_ticket);
}

static void take_seat(tickets *t, const json_t *line) {
    const char *token = json_text_at(line, "token");
    if (str_equal(token, t->earlier))
        t->earlier[0] = '\0';
    if (t->would_wait && *t->latest && !str_equal(token, t->latest)) {
        PRINT(t->earlier, "%s", t->latest);
        t->earlier_is_unknown = t->latest_is_unknown;
    }
    t->latest_is_unknown = false;
    PRINT(t->latest, "%s", token);
    PRINT(t->table, "%s", json_text_at(line, "table"));
    t->would_wait = false;
}

void tickets_hear(tickets *t, const parlor_event *event, int seat, const char *command) {
    const parlor_table *at = event->table;
    if (parlor_event_has_position(event) && seat >= 0)
        t->would_wait = at->game->game->seats == 1 && at->ply > 0 && at->standing.turn >= 0;
    if (!choice_has("seat|closed|ok|error", event->name))
        return;
    json_t *line = json_loadb(event->line, event->length, 0, NULL);
    bool left = *t->table && str_equal(json_text_at(line, "left"), t->table);
    bool refused = str_equal(json_text_at(line, "code"), "bad-token");
    bool is_earlier = *t->earlier && strstr(command, t->earlier);
    if (str_equal(event->name, "seat"))
        take_seat(t, line);
    else if (refused && !json_object_get(line, "ended"))
        *(is_earlier ? &t->earlier_is_unknown : &t->latest_is_unknown) = true;
    else if (refused && is_earlier)
        t->earlier[0] = '\0';
    else if (refused || (left && !json_flag_at(line, "asleep")))
        t->latest[0] = '\0';
    json_decref(line);
}
