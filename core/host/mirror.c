#include "host/mirror.h"

#include "host/playback.h"
#include "host/service.h"
#include "kit/base/text.h"
#include "kit/present/hint_text.h"
#include "kit/present/listing.h"
#include "protocol/decode.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_HOLD_SECONDS = 100000000 };

bool table_is_mirror(const table *t) {
    return t && t->source && t->source->plugin->service->relay;
}

void mirror_relay(parlor_client *client, const char *pattern, ...) {
    char command[PARLOR_MAX_COMMAND + 64];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(command, sizeof command, pattern, arguments);
    va_end(arguments);
    service *source = client->table->source;
    bool patient = client->flags & PARLOR_CLIENT_PATIENT;
    source->plugin->service->relay(source->instance, patient ? request_open(client) : NULL,
                                   command);
}

static const char *name_at(const json_t *object, const char *key) {
    parlor_error unused;
    const char *name = json_text_at(object, key);
    return name_check(name, &unused) == 0 ? name : "";
}

static void enter(table *t, const json_t *line) {
    const char *name = name_at(line, "table");
    if (!str_equal(name, t->name))
        playback_clear(t);
    PRINT(t->name, "%s", name);
}

static void hear_seats(table *t, json_t *line) {
    enter(t, line);
    const json_t *seats = json_object_get(line, "seats");
    int count = (int)MIN(json_array_size(seats), PARLOR_MAX_SEATS);
    for (int i = 0; i < count; i++) {
        const json_t *entry = json_array_get(seats, (size_t)i);
        int presence =
            decode_name(json_text_at(entry, "presence"), presence_names, COUNT_OF(presence_names));
        int64_t seconds = json_number_at(entry, "seconds");
        parlor_seat *seat = &t->shown.seats[i];
        PRINT(seat->name, "%s", name_at(entry, "name"));
        seat->presence = presence < 0 ? PARLOR_PRESENT : (parlor_presence)presence;
        seat->held_until = unix_milliseconds() + 1000 * CLAMP(seconds, 0, LONGEST_HOLD_SECONDS);
        seat->wants_rematch = json_is_true(json_object_get(entry, "rematch"));
    }
    buffer text = {0};
    listing_add_seats(&text, &t->shown);
    table_publish_news(t, json_incref(line), buffer_text(&text));
    buffer_free(&text);
}

static void hear_reply(table *t, json_t *line) {
    const char *name = json_text_at(line, "event");
    if (str_equal(name, "seat")) {
        enter(t, line);
        t->remote_seat = json_number_at(line, "seat") != 0;
        playback_pause(t, false);
    } else if (json_object_get(line, "left")) {
        t->remote_seat = -1;
        playback_clear(t);
    }
    buffer text = {0};
    if (str_equal(name, "scores"))
        listing_add_scores(&text, json_object_get(line, "scores"));
    else if (str_equal(name, "hint"))
        hint_add_text(&text, line);
    else if (str_equal(name, "tables"))
        listing_add_tables(&text, json_object_get(line, "tables"));
    else
        buffer_add(&text, json_text_at(line, "message"));
    parlor_client *client;
    TAILQ_FOREACH (client, &t->clients, at_table)
        if ((client->flags & PARLOR_CLIENT_PLAYS) && !client->holding)
            client_reply(client, json_incref(line), buffer_text(&text));
    buffer_free(&text);
}

void mirror_hear(table *t, json_t *line) {
    if (str_equal(json_text_at(line, "event"), "seats"))
        hear_seats(t, line);
    else if (!choice_has("ping|pong|bye", json_text_at(line, "event")))
        hear_reply(t, line);
    table_changed(t);
}
