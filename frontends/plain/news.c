#include "news.h"

#include "kit/base/text.h"
#include "kit/present/listing.h"
#include "kit/present/own_side.h"

#include <inttypes.h>

enum { QUIET_MS = 3000 };

void news_free(news *n) {
    json_decref(n->you);
    json_decref(n->tables);
}

static void follow(news *n, const char *race) {
    if (str_equal(n->race, race))
        return;
    json_decref(n->you);
    *n = (news){.tables = n->tables};
    PRINT(n->race, "%s", race);
}

void news_follow_race(news *n, json_t *race) {
    follow(n, json_text_at(race, "race"));
    if (json_object_get(race, "you")) {
        json_decref(n->you);
        n->you = json_incref(json_object_get(race, "you"));
    }
}

static const json_t *own_racer(const news *n, const json_t *racers) {
    for (size_t i = 0; i < json_array_size(racers); i++) {
        const json_t *racer = json_array_get(racers, i);
        if (str_equal(n->race, "chase") ? !json_flag_at(racer, "recorded")
                                        : json_equal(json_object_get(racer, "racer"), n->you))
            return racer;
    }
    return NULL;
}

void news_add_standings(news *n, const json_t *standings, uint64_t now, buffer *out) {
    follow(n, json_text_at(standings, "race"));
    const json_t *racers = json_object_get(standings, "racers");
    const json_t *first = json_array_get(racers, 0), *own = own_racer(n, racers);
    int64_t place = json_number_at(own, "place");
    char leader[PARLOR_NAME];
    PRINT(leader, "%s", json_text_at(first, "name"));
    bool shared = json_number_at(json_array_get(racers, 1), "place") == 1;
    if (!first || shared || (n->told_at && now - n->told_at < QUIET_MS) ||
        (str_equal(leader, n->leader) && place == n->place))
        return;
    if (first == own) {
        buffer_add(out, json_flag_at(own, "bot") ? "Your bot leads" : "You lead");
    } else {
        text_add_safely(out, leader, false);
        buffer_add(out, json_object_get(first, "recorded") ? "'s recording leads" : " leads");
    }
    buffer_print(out, " with %" PRId64 ".", json_number_at(first, "score"));
    if (own && first != own) {
        buffer_add(out, json_flag_at(own, "bot") ? " Your bot is " : " You are ");
        place_add(out, place);
        buffer_print(out, " of %zu.", json_array_size(racers));
    }
    buffer_add(out, "\n");
    PRINT(n->leader, "%s", leader);
    n->place = place;
    n->told_at = now;
}

static bool lists_table(const json_t *tables, const char *code) {
    for (size_t i = 0; i < json_array_size(tables); i++)
        if (str_equal(json_text_at(json_array_get(tables, i), "table"), code))
            return true;
    return false;
}

void news_add_tables(news *n, json_t *reply, buffer *out) {
    json_t *tables = json_object_get(reply, "tables");
    for (size_t i = 0; out && i < json_array_size(tables); i++) {
        json_t *entry = json_array_get(tables, i);
        if (lists_table(n->tables, json_text_at(entry, "table")))
            continue;
        buffer_add(out, "New table: ");
        listing_add_table(out, entry);
        buffer_add(out, ".\n");
    }
    json_decref(n->tables);
    n->tables = json_incref(tables);
}
