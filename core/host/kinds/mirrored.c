#include "host/kinds/mirrored.h"

#include "host/clients/reply.h"
#include "host/clients/request.h"
#include "host/loop/services.h"
#include "host/tables/attendance.h"
#include "host/tables/playback.h"
#include "host/tables/publish.h"
#include "kit/base/text.h"
#include "kit/present/listing.h"
#include "kit/teaching/hint_text.h"

#include <inttypes.h>

enum { LONGEST_HOLD_SECONDS = 100000000 };

static const char *name_at(const json_t *object, const char *key) {
    parlor_error unused;
    const char *name = json_text_at(object, key);
    return name_check(name, &unused) == 0 ? name : "";
}

static void clear(table *t) {
    t->race_is_over = t->mirror.shows_past = false;
    playback_clear(t);
}

static void enter(table *t, const json_t *line) {
    const char *name = name_at(line, "table");
    if (!str_equal(name, t->name))
        clear(t);
    PRINT(t->name, "%s", name);
}

/* A host tells of a first name in `seats` alone, and the log that is kept here should have it. */
static void take_first_names(table *t) {
    match *m = &t->playback->follower.match;
    if (!m->setup.game || !m->setup.joined || (match_game(m)->seats > 1 && !table_in_progress(t)) ||
        t->playback->next < t->tape.length)
        return;
    for (int seat = 0; seat < match_game(m)->seats; seat++) {
        const char *name = t->shown.seats[seat].name;
        if (!*name || str_equal(m->setup.players[seat], name))
            continue;
        match_rename(m, seat, name);
        match_rename(&t->match, seat, name);
        tape_rename(&t->tape, &m->setup);
        table_publish_state(t, TO_LOGS | TO_JOURNAL);
    }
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
        table_hold_seat(t, i, 1000 * CLAMP(seconds, 0, LONGEST_HOLD_SECONDS));
        seat->wants_rematch = json_flag_at(entry, "rematch");
        t->shown.guests[i] = json_flag_at(entry, "guest");
        t->shown.bots[i] = json_flag_at(entry, "bot");
    }
    if (!t->shown.game)
        terms_from_json(json_object_get(line, "terms"), &t->match.setup.terms);
    take_first_names(t);
    buffer text = {0};
    listing_add_seats(&text, &t->shown);
    table_publish_news(t, json_incref(line), buffer_text(&text));
    buffer_free(&text);
}

static void hear_reply(table *t, json_t *line) {
    const char *name = json_text_at(line, "event");
    if (str_equal(name, "seat")) {
        enter(t, line);
        t->mirror.is_seated = true;
        t->mirror.sleeps = false;
        t->mirror.seat = json_number_at(line, "seat") != 0;
        playback_pause(t, false);
    } else if (json_is_string(json_object_get(line, "left"))) {
        t->mirror.sleeps = t->mirror.is_seated && json_flag_at(line, "asleep");
        t->mirror.is_seated = false;
        clear(t);
    } else if (str_equal(name, "ok") && json_object_get(line, "replay")) {
        clear(t);
        t->mirror.shows_past = t->core->lingers;
    } else if (str_equal(name, "standings") &&
               str_equal(json_text_at(line, "race"), t->match.setup.terms.race)) {
        t->race_is_over = json_flag_at(line, "final");
    } else if (str_equal(name, "paused")) {
        table_stop_clocks(t);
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
        if (client_plays(client) && !client->holding)
            client_reply(client, json_incref(line), buffer_text(&text));
    buffer_free(&text);
}

static void hear(table *t, json_t *line) {
    if (str_equal(json_text_at(line, "event"), "seats"))
        hear_seats(t, line);
    else if (!choice_has("ping|pong|bye", json_text_at(line, "event")))
        hear_reply(t, line);
    table_changed(t);
}

int mirrored_feed(table *t, const char *line, size_t length, parlor_error *error) {
    json_t *event;
    int status = decode_line(line, length, &event, error);
    if (status < 0)
        return status;
    if (t->mirror.shows_past && t->tape.length &&
        str_equal(json_text_at(event, "event"), "state") &&
        !str_equal(json_text_at(event, "table"), t->name))
        clear(t);
    t->playback->timeline.live = !t->mirror.shows_past;
    status = follow_event(&t->playback->follower, event, error);
    /* A host's `state` repeats the position, but its clocks have run on. */
    if (status == FOLLOWED_REPEAT && t->playback->next >= t->tape.length)
        table_read_clocks(t, event, t->playback->timeline.live);
    setup *followed_game = &t->playback->follower.match.setup;
    followed_game->joined = t->mirror.is_seated;
    followed_game->joined_seat = t->mirror.seat;
    if (status == FOLLOWED_OTHER)
        hear(t, event);
    else if (status >= 0)
        playback_take(t, (followed)status);
    /* After a `seat`, its position is still to come. */
    t->mirror.has_heard |= !str_equal(json_text_at(event, "event"), "seat");
    json_decref(event);
    clients_wake(&t->waiting);
    return MIN(status, 0);
}

static uint32_t rights(const parlor_client *client) {
    const table *t = client->table;
    if (!client_plays(client))
        return 0;
    if (client->core->visitor && !client->is_bot) /* the user looks on, and may start a race */
        return rights_when_ended(t);
    bool has_all =
        t->mirror.shows_past && t->shown.game && t->playback->follower.match.progress.ending;
    return PARLOR_MAY_CHOOSE | PARLOR_MAY_SIT | rights_when_ended(t) |
           (has_all ? PARLOR_MAY_REVIEW : 0) |
           (t->mirror.is_seated ? rights_when_seated(&t->match.setup)
                                : PARLOR_MAY_SEEK | PARLOR_MAY_TAKE_OVER);
}

static int seat_of(const parlor_client *client) {
    return client->table->mirror.is_seated ? client->table->mirror.seat : -1;
}

static bool is_busy(const parlor_client *client) {
    return !client->table->mirror.has_heard;
}

static void relay(parlor_client *client, const char *command) {
    service *source = client->table->playback->source;
    bool patient = client->flags & PARLOR_CLIENT_PATIENT;
    source->plugin->service->relay(
        source->instance, patient ? request_open_for(client, source->plugin) : NULL, command);
}

/* Against someone else, a move must not count in a position that its maker has yet to see. Nor must
 * one that a bot sends again after a lost link. */
static void move(parlor_client *client, parlor_move chosen) {
    const table *t = client->table;
    char name[PARLOR_WORD];
    char command[PARLOR_WORD + 32];
    match_game(&t->match)->name_move(&t->match.state, chosen, name);
    PRINT(command, "%s seq=%" PRIu64, name, t->shown.seq);
    relay(client, match_game(&t->match)->seats > 1 || client->is_bot ? command : name);
}

const table_kind mirrored_kind = {.rights = rights,
                                  .seat = seat_of,
                                  .is_busy = is_busy,
                                  .move = move,
                                  .relay = relay,
                                  .holds_changed = playback_schedule,
                                  .halt = playback_halt,
                                  .close = playback_close};
