#include "store/games/own_games.h"

#include "kit/present/record_json.h"
#include "kit/present/terms.h"
#include "store/games/plays.h"

#include <inttypes.h>

enum { MOST_LISTED = 100, MOST_LOOKED_AT = 1000 };

#define HEADING "\nYour games, which `join CODE` goes on with:"

/* In the order in which they are listed. */
typedef enum urgency { TO_MOVE, WAITING, ALONE, URGENCIES } urgency;

typedef struct listing {
    store *store;
    const char *account;
    json_t *games[URGENCIES];
} listing;

static json_t *describe(const parlor_record *r, int seat) {
    json_t *entry = record_as_json(r);
    json_put(entry, "table", json_safe_string(r->table));
    json_put(entry, "seat", json_integer(seat));
    json_put(entry, "your_turn", json_boolean(r->turn == seat));
    if (!*r->id) {
        json_put(entry, "waiting", json_true());
        json_array_set_new(json_object_get(entry, "players"), !seat, json_null());
    }
    return entry;
}

static bool add_game(void *user, const parlor_record *r) {
    listing *l = user;
    int seat = str_equal(r->accounts[1], l->account);
    json_t *list = l->games[r->seats == 1 ? ALONE : r->turn == seat ? TO_MOVE : WAITING];
    if (json_array_size(list) == MOST_LISTED)
        return true;
    json_t *entry = describe(r, seat);
    int64_t deadline = plays_deadline(l->store, r);
    if (deadline)
        json_put(entry, "due", json_integer(deadline));
    json_array_append_new(list, entry);
    return true;
}

static void add_text(buffer *text, const json_t *game, int64_t date) {
    const json_t *players = json_object_get(game, "players");
    const char *other = json_string_value(json_array_get(players, !json_number_at(game, "seat")));
    buffer_print(text, "\n%-10s  %s", json_text_at(game, "table"), json_text_at(game, "game"));
    if (json_object_get(game, "waiting"))
        buffer_add(text, ", waits for a second player");
    else if (other)
        buffer_print(text, " against %s, %s turn", other,
                     json_flag_at(game, "your_turn") ? "your" : "their");
    else
        buffer_print(text, ", %" PRId64 " points", json_number_at(game, "score"));
    parlor_terms terms;
    terms_from_json(json_object_get(game, "terms"), &terms);
    buffer_add(text, json_object_get(game, "terms") ? ", " : "");
    terms_describe(text, &terms);
    buffer_add(text, json_flag_at(game, "practice") ? ", practice" : "");
    char left[CLOCK_TEXT];
    clock_write(json_number_at(game, "due") - date, left);
    if (json_object_get(game, "due"))
        buffer_print(text, ", %s left", left);
}

void own_games_add(store *s, const char *account, int64_t date, json_t *line, buffer *text) {
    listing l = {s, account, {json_array(), json_array(), json_array()}};
    parlor_error unused;
    s->ledger->games(
        s->ledger,
        &(parlor_search){.account = account, .flags = PARLOR_FIND_UNBEGUN, .most = MOST_LOOKED_AT},
        add_game, &l, &unused);
    json_t *tables = json_array(), *games = json_array();
    for (urgency u = 0; u < URGENCIES; u++) {
        for (size_t i = 0; i < json_array_size(l.games[u]) && json_array_size(games) < MOST_LISTED;
             i++) {
            json_t *game = json_array_get(l.games[u], i);
            buffer_add(text, json_array_size(games) ? "" : HEADING);
            add_text(text, game, date);
            json_array_append(tables, json_object_get(game, "table"));
            json_array_append(games, game);
        }
        json_decref(l.games[u]);
    }
    json_put(line, "tables", tables);
    json_put(line, "games", games);
}

void own_games_add_open(void *line, const parlor_record *r, int seat) {
    json_t *games = json_object_get(line, "games");
    for (size_t i = 0; i < json_array_size(games); i++)
        if (str_equal(json_text_at(json_array_get(games, i), *r->id ? "id" : "table"),
                      *r->id ? r->id : r->table))
            return;
    json_t *game = describe(r, seat);
    buffer text = {0};
    buffer_print(&text, "%s%s", json_text_at(line, "message"),
                 json_array_size(games) ? "" : HEADING);
    add_text(&text, game, 0);
    json_put(line, "message", json_string(buffer_text(&text)));
    buffer_free(&text);
    json_array_append(json_object_get(line, "tables"), json_object_get(game, "table"));
    json_array_append_new(games, game);
}
