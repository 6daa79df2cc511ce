#include "host/kinds/seats.h"

#include "host/clients/reply.h"
#include "host/loop/notices.h"
#include "host/tables/attendance.h"
#include "host/tables/publish.h"
#include "kit/present/listing.h"

#include <stdlib.h>

int seats_with_token(const table *t, const char *hash) {
    for (int seat = 0; t->hosting && seat < PARLOR_MAX_SEATS; seat++)
        if (str_equal(t->hosting->chairs[seat].hash, hash))
            return seat;
    return -1;
}

int seats_of_account(const table *t, const char *account) {
    for (int seat = 0; t->hosting && *account && seat < PARLOR_MAX_SEATS; seat++)
        if (str_equal(t->hosting->chairs[seat].account, account))
            return seat;
    return -1;
}

static json_t *describe(table *t, buffer *text) {
    json_t *seats = json_array();
    for (int seat = 0; seat < seats_count(t); seat++) {
        if (t->shown.seats[seat].presence == PARLOR_AWAY)
            t->shown.seats[seat].held_until =
                clock_date(&t->core->clock) + t->shown.hold_left(&t->shown, seat);
        json_array_append_new(seats, listing_seat(&t->shown, seat));
    }
    listing_add_seats(text, &t->shown);
    return json_pack("{ss ss ss so so*}", "event", "seats", "table", t->name, "game",
                     seats_setup(t)->game->name, "seats", seats, "terms",
                     terms_as_json(&seats_setup(t)->terms));
}

void seats_announce(table *t) {
    buffer text = {0};
    json_t *line = describe(t, &text);
    table_publish_news(t, line, text.length ? buffer_text(&text) : "Everyone is here.");
    buffer_free(&text);
    table_changed(t);
}

static void brief_club(parlor_client *client) {
    parlor_club *club = client->core->club;
    if (club)
        club->brief(club, client);
}

void seats_brief(parlor_client *client) {
    buffer text = {0};
    json_t *line = describe(client->table, &text);
    if (text.length)
        client_reply(client, line, buffer_text(&text));
    else
        json_decref(line);
    buffer_free(&text);
    brief_club(client);
}

json_t *seats_closed_line(const table *t, const char *text) {
    return json_pack("{ss ss ss ss*}", "event", "closed", "left", t->name, "message", text, "next",
                     t->hosting->successor);
}

static void tell_seat(const table *t, int seat) {
    const chair *ch = &t->hosting->chairs[seat];
    if (!ch->client)
        return;
    const parlor_game *game = seats_setup(t)->game->game;
    char *text = str_format("You are %s%sat table %s. If you drop out, come back with: rejoin %s",
                            game->seats > 1 ? game->seat_names[seat] : "",
                            game->seats > 1 ? " " : "", t->name, ch->token);
    client_set_seat(ch->client, seat);
    client_reply(ch->client,
                 json_pack("{ss ss si ss}", "event", "seat", "table", t->name, "seat", seat,
                           "token", ch->token),
                 text);
    free(text);
}

static bool keeps_opponent_waiting(const table *t, int seat) {
    return table_in_progress(t) && seats_count(t) > 1 && t->shown.standing.turn == seat;
}

/* Coming back gives someone who is to move their time anew, but only once for each move. */
static void start_time_anew(table *t, int seat) {
    hosting *h = t->hosting;
    if (keeps_opponent_waiting(t, 1 - seat) || (keeps_opponent_waiting(t, seat) && h->excused))
        return;
    h->active_at = clock_now(&t->core->clock);
    h->excused = keeps_opponent_waiting(t, seat);
}

static void note_sitting(parlor_client *client) {
    parlor_club *club = client->core->club;
    if (club)
        club->sat(club, client);
}

static void sit(parlor_client *client, table *t, int seat) {
    if (client->table != t)
        client_move(client, t);
    t->hosting->chairs[seat].client = client;
    start_time_anew(t, seat);
    if (seat == t->shown.ticking) /* a clock that waited for them runs again */
        t->clock_since = MIN(t->clock_since, (int64_t)clock_now(&t->core->clock));
    t->shown.seats[seat].presence = PARLOR_PRESENT;
    tell_seat(t, seat);
    note_sitting(client);
    deadlines_wind(t);
}

static void name_seat(table *t, int seat, const parlor_client *client) {
    PRINT(t->shown.seats[seat].name, "%s", client_name(client));
    PRINT(t->hosting->chairs[seat].account, "%s", client->account);
    t->shown.guests[seat] = t->core->club && !*client->account;
    t->shown.bots[seat] = client->is_bot;
}

void seats_take(parlor_client *client, table *t, int seat) {
    chair_draw_token(t, seat, t->hosting->chairs[seat].token);
    name_seat(t, seat, client);
    sit(client, t, seat);
}

static void displace(parlor_client *ghost) {
    static const char text[] = "Your seat has been taken back from another connection.";
    client_set_seat(ghost, -1);
    client_reply(ghost, seats_closed_line(ghost->table, text), text);
    client_move(ghost, NULL);
}

/* Taking the opponent's name would make the game count for nobody. */
bool seats_rename(table *t, int seat, const char *name) {
    if (*t->hosting->chairs[seat].account)
        return false;
    if (!t->shown.game)
        PRINT(t->shown.seats[seat].name, "%s", name);
    return !t->shown.game ||
           (!str_equal(t->shown.seats[1 - seat].name, name) && play_rename(t, seat, name));
}

bool seats_is_first_name(const table *t, int seat, const char *name) {
    return str_equal(t->shown.seats[seat].name, NAMELESS_GUEST) && !str_equal(name, NAMELESS_GUEST);
}

void seats_sign_in(table *t, int seat) {
    const parlor_client *client = t->hosting->chairs[seat].client;
    if (!t->shown.game)
        name_seat(t, seat, client);
    else if (!seats_is_first_name(t, seat, client->name) || !seats_rename(t, seat, client->name))
        return;
    seats_announce(t);
}

void seats_take_back(parlor_client *client, table *t, int seat, const char *token) {
    chair *ch = &t->hosting->chairs[seat];
    if (ch->client && ch->client != client)
        displace(ch->client);
    if (client->table == t && client->seat == 1 - seat)
        client_move(client, NULL);
    notice_report(t->core, "table %s: %s is back", t->name, t->shown.seats[seat].name);
    PRINT(ch->token, "%s", token);
    if (!client->name && !*ch->account)
        client_rename(client, t->shown.seats[seat].name);
    if (!t->is_storing && seats_is_first_name(t, seat, client_name(client)))
        seats_rename(t, seat, client->name);
    sit(client, t, seat);
    if (t->shown.game)
        table_send_state(t, client);
    seats_announce(t);
    brief_club(client);
}

/* A device that has since been revoked may know the old token. */
void seats_reclaim(parlor_client *client, table *t, int seat) {
    chair *ch = &t->hosting->chairs[seat];
    char token[SECRET_TEXT];
    chair_draw_token(t, seat, token);
    if (table_in_progress(t) && !play_is_ending(t)) {
        PRINT(t->match.setup.token_hashes[seat], "%s", ch->hash);
        t->match.setup.renamed = true;
        play_restate(t);
    }
    seats_take_back(client, t, seat, token);
}

/* An opener's long hold runs on if the friend sits down meanwhile. The friend may leave at no cost,
 * since a game counts only once both have moved. */
static uint64_t hold_seconds(const table *t) {
    const limits *l = &t->core->limits;
    return t->hosting->waiting ? l->opener_hold_seconds : l->hold_seconds;
}

void seats_hold(table *t, int seat) {
    bool out_of_time = keeps_opponent_waiting(t, seat) && t->hosting->excused &&
                       clock_now(&t->core->clock) >= deadline_of_idling(t);
    uint64_t hold = out_of_time ? 0 : hold_seconds(t) * 1000;
    t->hosting->chairs[seat].client = NULL;
    t->shown.seats[seat].presence = PARLOR_AWAY;
    table_hold_seat(t, seat, (int64_t)hold);
    t->shown.seats[seat].wants_rematch = false;
    deadlines_wind(t);
}

void seats_vacate(table *t, int seat) {
    chair_set_hash(t, seat, "");
    t->hosting->chairs[seat] = (chair){0};
    t->hold_ends[seat] = 0;
    t->shown.guests[seat] = t->shown.bots[seat] = false;
    t->shown.seats[seat] =
        (parlor_seat){.presence = PARLOR_VACANT, .wins = t->shown.seats[seat].wins};
}

#define SWAP(type, pair)                                                                           \
    do {                                                                                           \
        type first = (pair)[0];                                                                    \
        (pair)[0] = (pair)[1];                                                                     \
        (pair)[1] = first;                                                                         \
    } while (0)

void seats_swap(table *t) {
    SWAP(chair, t->hosting->chairs);
    SWAP(uint64_t, t->hold_ends);
    SWAP(parlor_seat, t->shown.seats);
    SWAP(bool, t->shown.guests);
    SWAP(bool, t->shown.bots);
    SWAP(int64_t, t->match.progress.wins);
    tell_seat(t, 0);
    tell_seat(t, 1);
}

void seats_begin_game(table *t) {
    hosting *h = t->hosting;
    plan next;
    parlor_error error;
    if (h->waiting) {
        next = *h->waiting;
    } else if (plan_again(t->core, &next, &t->match.setup, &error) < 0) {
        table_publish_news(t, json_error_reply("unavailable", error.message), error.message);
        return;
    }
    for (int seat = 0; seat < seats_count(t); seat++) {
        parlor_seat *shown = &t->shown.seats[seat];
        if (h->chairs[seat].client)
            name_seat(t, seat, h->chairs[seat].client);
        shown->wants_rematch = false;
        PRINT(next.setup.players[seat], "%s", shown->name);
        PRINT(next.setup.token_hashes[seat], "%s", h->chairs[seat].hash);
        PRINT(next.setup.accounts[seat], "%s", h->chairs[seat].account);
        next.setup.bots[seat] = t->shown.bots[seat];
        next.setup.guests[seat] =
            t->core->club && *h->chairs[seat].hash && !*h->chairs[seat].account;
    }
    next.setup.marks_guests = t->core->club != NULL;
    play_begin(t, &next);
    free(h->waiting);
    h->waiting = NULL;
    for (int seat = 0; seat < seats_count(t); seat++)
        if (h->chairs[seat].client)
            note_sitting(h->chairs[seat].client);
    if (seats_with(t, PARLOR_AWAY) >= 0)
        seats_announce(t);
}
