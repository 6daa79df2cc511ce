#include "host/site/shared/seating.h"

#include "kit/present/listing.h"
#include "kit/present/terms.h"
#include "protocol/decode.h"

#include <string.h>

void seating_note(seating *s, const table *t) {
    const parlor_table *shown = &t->shown;
    memset(s, 0, sizeof *s);
    memcpy(s->seats, shown->seats, sizeof s->seats);
    memcpy(s->guests, shown->guests, sizeof s->guests);
    memcpy(s->bots, shown->bots, sizeof s->bots);
    memcpy(s->counters, shown->counters, shown->counter_count * sizeof *s->counters);
    s->practice = shown->practice;
    s->race_is_over = t->race_is_over;
    s->watchers = shown->watchers;
}

json_t *seating_to_json(const table *t) {
    const parlor_table *shown = &t->shown;
    json_t *seats = json_array(), *counters = json_object();
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++) {
        json_t *entry = listing_seat(shown, seat);
        json_put(entry, "held", json_integer(shown->hold_left(shown, seat)));
        json_put(entry, "wins", json_integer(shown->seats[seat].wins));
        json_array_append_new(seats, entry);
    }
    for (size_t i = 0; i < shown->counter_count; i++)
        json_object_set_new(counters, shown->counters[i].name,
                            json_integer(shown->counters[i].value));
    return json_pack("{so so so* sI sb sb}", "seats", seats, "counters", counters, "terms",
                     terms_as_json(shown->terms), "watchers", (json_int_t)shown->watchers,
                     "practice", shown->practice, "race_is_over", t->race_is_over);
}

void seating_from_json(table *t, const json_t *object) {
    parlor_table *shown = &t->shown;
    for (size_t i = 0; i < PARLOR_MAX_SEATS; i++) {
        const json_t *entry = json_array_get(json_object_get(object, "seats"), i);
        int presence =
            decode_name(json_text_at(entry, "presence"), presence_names, COUNT_OF(presence_names));
        shown->seats[i] = (parlor_seat){.presence = (parlor_presence)MAX(presence, 0),
                                        .wins = json_number_at(entry, "wins"),
                                        .wants_rematch = json_flag_at(entry, "rematch")};
        PRINT(shown->seats[i].name, "%s", json_text_at(entry, "name"));
        shown->guests[i] = json_flag_at(entry, "guest");
        shown->bots[i] = json_flag_at(entry, "bot");
        table_hold_seat(t, (int)i, json_number_at(entry, "held"));
    }
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(object, "counters"), name, value)
        table_set_counter(t, name, json_integer_value(value));
    if (!shown->game)
        terms_from_json(json_object_get(object, "terms"), &t->match.setup.terms);
    shown->watchers = (size_t)json_number_at(object, "watchers");
    shown->practice = json_flag_at(object, "practice");
    t->race_is_over = json_flag_at(object, "race_is_over");
    table_changed(t);
}
