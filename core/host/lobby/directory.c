/* Guests may ask hundreds of times a second, so the order is kept until a table changes, and each
 * table's entry until that table does. */
#include "host/lobby/directory.h"

#include "host/clients/reply.h"
#include "host/kinds/chairs.h"
#include "kit/present/listing.h"
#include "protocol/encode.h"

#include <stdlib.h>
#include <string.h>

bool directory_has(const table *t) {
    return t && (t->hosting || (t == t->core->main && t->shown.game));
}

bool directory_lists(const table *t) {
    const parlor_terms *terms = t->shown.terms;
    bool is_deserted = t->hosting && seats_with(t, PARLOR_VACANT) >= 0 && !seats_are_offered(t);
    return directory_has(t) && !is_deserted &&
           !(t->kind->is_hosted && (terms->unlisted || terms_share_seed(terms)));
}

static void describe(table *t) {
    const parlor_table *shown = &t->shown;
    const setup *s = seats_setup(t);
    json_t *players = json_array(), *automatic = json_array();
    for (int seat = 0; seat < s->game->game->seats; seat++) {
        bool vacant = shown->seats[seat].presence == PARLOR_VACANT;
        json_array_append_new(players, vacant ? json_null() : json_string(shown->seats[seat].name));
        if (shown->seats[seat].presence == PARLOR_COMPUTER)
            json_array_append_new(automatic, json_integer(seat));
    }
    json_t *entry =
        json_pack("{ss ss so so ss sI}", "table", t->name, "game", s->game->name, "options",
                  json_from_options(s->options, s->option_count), "players", players, "status",
                  seats_are_offered(t) ? "waiting" : status_names[shown->standing.status],
                  "watchers", (json_int_t)shown->watchers);
    if (s->game->game->flags & PARLOR_GAME_SCORED)
        json_put(entry, "score", json_integer(shown->standing.score));
    if (json_array_size(automatic))
        json_put(entry, "computers", json_incref(automatic));
    json_decref(automatic);
    if (t->core->club)
        json_put(entry, "guests", seats_as_json(shown->guests, s->game->game->seats));
    bots_put(entry, shown->bots, s->game->game->seats);
    json_t *terms = terms_as_json(&s->terms);
    if (terms)
        json_put(entry, "terms", terms);
    if (shown->game && shown->standing.turn == PARLOR_NOBODY)
        json_put(entry, "over", json_true());
    buffer_clear(&t->listed_text);
    listing_add_table(&t->listed_text, entry);
    json_add_line(&t->listed_line, entry, 0);
}

const char *directory_entry(table *t) {
    if (!t->listed_line.length)
        describe(t);
    return buffer_text(&t->listed_line);
}

/* Free seats first, then what most people are watching. */
int64_t directory_interest(const table *t) {
    return (int64_t)seats_are_offered(t) << 62 | (int64_t)t->shown.watchers;
}

/* Sorting the tables themselves would spend most of its time fetching them from memory. */
typedef struct place {
    int64_t interest;
    char name[8];
    table *table;
} place;

static int by_interest(const void *a, const void *b) {
    const place *first = a, *second = b;
    if (first->interest != second->interest)
        return first->interest < second->interest ? 1 : -1;
    return memcmp(first->name, second->name, sizeof first->name);
}

static void sort_tables(core *c) {
    place *places = mem_alloc(c->table_count, sizeof *places);
    size_t count = 0;
    table *t;
    for (size_t slot = 0; (t = table_next(c, &slot));)
        if (directory_lists(t)) {
            places[count] = (place){directory_interest(t), "", t};
            memcpy(places[count++].name, t->name, sizeof places->name);
        }
    qsort(places, count, sizeof *places, by_interest);
    c->listed = mem_alloc(count, sizeof(table *));
    c->listed_count = count;
    for (size_t i = 0; i < count; i++)
        c->listed[i] = places[i].table;
    free(places);
}

static void reply_with(parlor_client *client, table *const *tables, size_t count, size_t total) {
    buffer line = {0};
    buffer text = {0};
    buffer_add(&line, "{\"event\":\"tables\",\"tables\":[");
    for (size_t i = 0; i < count; i++) {
        table *t = tables[i];
        const char *entry = directory_entry(t);
        buffer_add(&line, i ? "," : "");
        buffer_append(&line, entry, t->listed_line.length - 1);
        buffer_join(&text, "\n", buffer_text(&t->listed_text));
    }
    buffer_print(&line, "],\"total\":%zu}\n", total);
    if (!text.length)
        listing_add_tables(&text, NULL);
    reply_ready_made(client, "tables", &line, &text);
    buffer_free(&line);
    buffer_free(&text);
}

void directory_reply(parlor_client *client, uint64_t page, size_t size) {
    core *c = client->core;
    if (!c->listed)
        sort_tables(c);
    size_t first = MIN(MIN(page - 1, c->listed_count) * size, c->listed_count);
    reply_with(client, c->listed + first, MIN(size, c->listed_count - first), c->listed_count);
}

void directory_reply_one(parlor_client *client, table *t) {
    reply_with(client, &t, 1, 1);
}
