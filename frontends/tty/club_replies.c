#include "club_replies.h"

#include "abilities.h"

#include "kit/present/terms.h"

enum { MOST_ENDED = 20 };

static const char *const events[SAID_NOTHING] = {
    [SAID_ACCOUNT] = "account", [SAID_GAMES] = "games",     [SAID_TABLES] = "tables",
    [SAID_RACES] = "races",     [SAID_RACE] = "race",       [SAID_STANDINGS] = "standings",
    [SAID_DAILY] = "standings", [SAID_LEADERS] = "leaders", [SAID_PLAYER] = "player",
    [SAID_DEVICES] = "devices", [SAID_LINK] = "link",       [SAID_RECOVERY] = "recovery",
    [SAID_OFFER] = "offer",     [SAID_RATINGS] = "ratings",
};

static club_topic topic_of(const json_t *line) {
    club_topic topic = 0;
    while (topic < SAID_NOTHING && !str_equal(events[topic], json_text_at(line, "event")))
        topic++;
    bool daily = topic == SAID_STANDINGS && str_equal(json_text_at(line, "race"), "daily");
    return daily ? SAID_DAILY : topic;
}

void club_replies_forget(club_replies *r, club_topic topic) {
    json_decref(r->said[topic]);
    r->said[topic] = NULL;
    if (topic == SAID_RACE) {
        json_decref(r->you);
        r->you = NULL;
    } else if (topic == SAID_ACCOUNT) {
        json_decref(r->ended);
        r->ended = NULL;
    }
}

/* Only an answer says who the user is, and that holds for as long as the race is the same. */
static void follow_race(club_replies *r, json_t *race) {
    const char *code = json_text_at(race, "race");
    if (!str_equal(code, json_text_at(r->said[SAID_STANDINGS], "race")))
        club_replies_forget(r, SAID_STANDINGS);
    json_t *you = json_object_get(race, "you");
    if (you || !str_equal(code, json_text_at(r->said[SAID_RACE], "race"))) {
        club_replies_forget(r, SAID_RACE);
        r->you = json_is_integer(you) ? json_incref(you) : NULL;
    }
}

json_t *club_ended_in(json_t *line) {
    const char *name = json_text_at(line, "event");
    json_t *games = json_array(), *game = json_object_get(line, "game");
    if (str_equal(name, "account"))
        json_array_extend(games, json_object_get(line, "ended"));
    else if (str_equal(name, "ended") && json_is_object(game))
        json_array_append(games, game);
    return games;
}

static void keep_ended(club_replies *r, json_t *line) {
    json_t *games = club_ended_in(line);
    json_array_extend(games, r->ended);
    while (json_array_size(games) > MOST_ENDED)
        json_array_remove(games, json_array_size(games) - 1);
    json_decref(r->ended);
    r->ended = games;
}

club_topic club_replies_take(club_replies *r, json_t *line, const parlor_table *table,
                             uint64_t now) {
    club_topic topic = topic_of(line);
    if (topic == SAID_ACCOUNT && !str_equal(club_account(r), json_text_at(line, "name")))
        club_replies_forget(r, SAID_ACCOUNT);
    keep_ended(r, line);
    if (topic == SAID_NOTHING)
        return topic;
    if (topic == SAID_RACE)
        follow_race(r, line);
    if (topic == SAID_ACCOUNT)
        json_object_del(line, "key");
    if (topic == SAID_STANDINGS)
        PRINT(r->chasing, "%s", table && club_is_chase(line) ? table->id : "");
    json_decref(r->said[topic]);
    r->said[topic] = json_incref(line);
    r->heard[topic] = now;
    return topic;
}

void club_replies_free(club_replies *r) {
    for (club_topic topic = 0; topic < SAID_NOTHING; topic++)
        club_replies_forget(r, topic);
}

const char *club_account(const club_replies *r) {
    return json_text_at(r->said[SAID_ACCOUNT], "name");
}

const json_t *club_kept_names(const club_replies *r) {
    return json_object_get(r->said[SAID_ACCOUNT], "kept_names");
}

const json_t *club_own_game_in(const club_replies *r, const char *race) {
    const json_t *games = json_object_get(r->said[SAID_ACCOUNT], "games");
    for (size_t i = 0; *race && i < json_array_size(games); i++)
        if (str_equal(json_text_at(json_object_get(json_array_get(games, i), "terms"), "race"),
                      race))
            return json_array_get(games, i);
    return NULL;
}

const char *club_game_title(const club_replies *r, const char *game) {
    const json_t *games = json_object_get(r->said[SAID_GAMES], "games");
    for (size_t i = 0; i < json_array_size(games); i++)
        if (str_equal(json_text_at(json_array_get(games, i), "game"), game))
            return json_text_at(json_array_get(games, i), "title");
    return game;
}

double club_rating_in(const json_t *object, const char *key) {
    return CLAMP(json_real_at(object, key), -9999, 9999);
}

bool club_is_chase(const json_t *standings) {
    return str_equal(json_text_at(standings, "race"), "chase");
}

const json_t *club_standings_at(const club_replies *r, const parlor_table *table) {
    const json_t *standings = r->said[SAID_STANDINGS];
    if (!standings || !table || !table->game)
        return NULL;
    if (club_is_chase(standings))
        return str_equal(r->chasing, table->id) ? standings : NULL;
    return !table_is_recorded(table) && *table->terms->race &&
                   str_equal(table->terms->race, json_text_at(standings, "race"))
               ? standings
               : NULL;
}

const json_t *club_ratings_at(const club_replies *r, const parlor_table *table) {
    const json_t *ratings = r->said[SAID_RATINGS];
    return table && *table->id && str_equal(json_text_at(ratings, "id"), table->id) ? ratings
                                                                                    : NULL;
}

bool club_is_own_racer(const club_replies *r, const json_t *racer) {
    if (*r->chasing && club_is_chase(r->said[SAID_STANDINGS]))
        return !json_flag_at(racer, "recorded");
    return json_equal(r->you, json_object_get(racer, "racer"));
}

void club_add_entry_name(buffer *out, const json_t *entry, bool own) {
    name_add_marked(out, json_text_at(entry, "name"), own ? MARK_NONE : mark_of_entry(entry));
    if (own)
        buffer_add(out, json_flag_at(entry, "bot") ? " (your bot)" : " (you)");
}

/* After a rematch, the list may still have the table's last game. */
static bool is_at(const json_t *game, const parlor_table *table) {
    return table && table->game &&
           (str_equal(json_text_at(game, "id"), table->id) ||
            str_equal(json_text_at(game, "table"), table->name));
}

size_t club_turns_elsewhere(const club_replies *r, const parlor_table *table) {
    const json_t *games = json_object_get(r->said[SAID_ACCOUNT], "games");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(games); i++) {
        const json_t *game = json_array_get(games, i);
        count += json_flag_at(game, "your_turn") &&
                 json_number_at(json_object_get(game, "terms"), "days") && !is_at(game, table);
    }
    return count;
}
