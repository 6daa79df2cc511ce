#include "host/seats.h"

#include "kit/base/text.h"
#include "match/chance.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { COUNTDOWN_MS = 10000 };

const setup *seats_setup(const table *t) {
    return t->hosting && t->hosting->waiting ? &t->hosting->waiting->setup : &t->match.setup;
}

static bool hosted_at(const core *c, size_t slot) {
    return c->tables[slot] && c->tables[slot]->hosting;
}

static int seat_count(const table *t) {
    return seats_setup(t)->game->game->seats;
}

static int seat_with(const table *t, parlor_presence presence) {
    for (int seat = 0; seat < seat_count(t); seat++)
        if (t->shown.seats[seat].presence == presence)
            return seat;
    return -1;
}

int seats_vacancy(const table *t) {
    return t->hosting ? seat_with(t, PARLOR_VACANT) : -1;
}

static bool in_progress(const table *t) {
    return t->shown.game && !t->match.progress.ending;
}

static void announce(table *t) {
    buffer text = {0};
    json_t *line = seats_describe(t, &text);
    table_publish_news(t, line, text.length ? buffer_text(&text) : "Everyone is here.");
    buffer_free(&text);
    table_changed(t);
}

static json_t *closed_line(const table *t, const char *text) {
    return json_pack("{ss ss ss}", "event", "closed", "left", t->name, "message", text);
}

static void close_table(table *t, const char *why) {
    char text[PARLOR_NAME + 64];
    PRINT(text, "Table %s has closed: %s.", t->name, why);
    if (in_progress(t))
        play_end(t, ABANDONED, PARLOR_NOBODY);
    core_report(t->core, "table %s closed: %s", t->name, why);
    table_publish_news(t, closed_line(t, text), text);
    table_close(t);
}

/* There is a winner only if someone is there to win. */
static void concede(table *t, int seat, ending how) {
    bool opposed =
        seat_count(t) > 1 && (how == RESIGNED || t->shown.seats[1 - seat].presence != PARLOR_AWAY);
    if (in_progress(t))
        play_end(t, opposed ? how : ABANDONED, opposed ? 1 - seat : PARLOR_NOBODY);
}

/* Returns false if the table has closed. */
static bool vacate(table *t, int seat, ending how) {
    concede(t, seat, how);
    t->hosting->chairs[seat] = (chair){0};
    t->shown.seats[seat] =
        (parlor_seat){.presence = PARLOR_VACANT, .wins = t->shown.seats[seat].wins};
    if (seat_with(t, PARLOR_PRESENT) < 0 && seat_with(t, PARLOR_AWAY) < 0) {
        close_table(t, "its players have left");
        return false;
    }
    announce(t);
    return true;
}

static void on_clock(uv_timer_t *timer);

static uint64_t idle_deadline(const table *t) {
    return MAX(t->hosting->active_at, t->moved_at) + t->core->limits.idle_seconds * 1000;
}

static void wind_clock(table *t) {
    uint64_t now = uv_now(&t->core->loop);
    uint64_t due = idle_deadline(t);
    for (int seat = 0; seat < seat_count(t); seat++)
        if (t->shown.seats[seat].presence == PARLOR_AWAY)
            due = MIN(MIN(due, now + COUNTDOWN_MS), t->hosting->chairs[seat].expires);
    if (t->core->phase <= RUNNING)
        uv_timer_start(&t->hosting->clock, on_clock, due - MIN(due, now), 0);
}

static void on_clock(uv_timer_t *timer) {
    table *t = timer->data;
    uint64_t now = uv_now(timer->loop);
    for (int seat = 0; seat < seat_count(t); seat++)
        if (t->shown.seats[seat].presence == PARLOR_AWAY &&
            now >= t->hosting->chairs[seat].expires) {
            core_report(t->core, "table %s: %s did not come back", t->name,
                        t->shown.seats[seat].name);
            if (!vacate(t, seat, FORFEITED))
                return;
        }
    if (seat_with(t, PARLOR_AWAY) >= 0) {
        announce(t);
        t->hosting->active_at = now;
    } else if (now >= idle_deadline(t)) {
        close_table(t, "it was idle");
        return;
    }
    wind_clock(t);
}

static void set_away(table *t, int seat) {
    uint64_t hold = t->core->limits.hold_seconds * 1000;
    t->hosting->chairs[seat].client = NULL;
    t->hosting->chairs[seat].expires = uv_now(&t->core->loop) + hold;
    t->shown.seats[seat].presence = PARLOR_AWAY;
    t->shown.seats[seat].held_until = unix_milliseconds() + (int64_t)hold;
    wind_clock(t);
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

static void sit(parlor_client *client, table *t, int seat) {
    if (client->table != t)
        client_move(client, t);
    t->hosting->chairs[seat].client = client;
    t->hosting->active_at = uv_now(&t->core->loop);
    t->shown.seats[seat].presence = PARLOR_PRESENT;
    tell_seat(t, seat);
    wind_clock(t);
}

static void sit_anew(parlor_client *client, table *t, int seat) {
    chair *ch = &t->hosting->chairs[seat];
    token_draw(ch->token);
    token_hash(ch->token, ch->hash);
    PRINT(t->shown.seats[seat].name, "%s", client_name(client));
    sit(client, t, seat);
}

static void begin(table *t, plan *p) {
    for (int seat = 0; seat < seat_count(t); seat++) {
        const chair *ch = &t->hosting->chairs[seat];
        parlor_seat *shown = &t->shown.seats[seat];
        if (ch->client)
            PRINT(shown->name, "%s", client_name(ch->client));
        shown->wants_rematch = false;
        PRINT(p->setup.players[seat], "%s", shown->name);
        PRINT(p->setup.token_hashes[seat], "%s", ch->hash);
    }
    play_begin(t, p);
    free(t->hosting->waiting);
    t->hosting->waiting = NULL;
    if (seat_with(t, PARLOR_AWAY) >= 0)
        announce(t);
}

static void begin_next(table *t) {
    const setup *last = &t->match.setup;
    plan next;
    parlor_error error;
    if (t->hosting->waiting)
        begin(t, t->hosting->waiting);
    else if (plan_game(t->core, &next, last->game, setup_option, last, &error) == 0)
        begin(t, &next);
    else
        table_publish_news(t, json_error_reply("unavailable", error.message), error.message);
}

static table *open_hosted(core *c, const char *name, const setup *s) {
    table *t = table_open(c, name);
    t->shown.hosted = true;
    t->hosting = mem_alloc(1, sizeof *t->hosting);
    t->hosting->active_at = uv_now(&c->loop);
    handles_timer(&t->handles, &t->hosting->clock, t);
    for (int seat = 0; seat < s->game->game->seats; seat++) {
        bool automatic = setup_computer(s, seat) != NULL;
        t->shown.seats[seat].presence = automatic ? PARLOR_COMPUTER : PARLOR_VACANT;
        PRINT(t->shown.seats[seat].name, "%s", automatic ? s->players[seat] : "");
    }
    return t;
}

/* No vowels, so that a code spells nothing, and nothing that looks like a digit. */
static void draw_code(const core *c, char code[8]) {
    static const char letters[] = "BCDFGHJKMNPQRTVWXZ";
    size_t length = c->table_count < 10000 ? 4 : 7;
    do {
        uint64_t bits = chance_fresh_seed();
        memset(code, 0, 8);
        for (size_t i = 0; i < length; i++, bits /= sizeof letters - 1)
            code[i] = letters[bits % (sizeof letters - 1)];
    } while (table_find(c, code));
}

static int check_room(const parlor_client *client, bool one_closes, parlor_error *error) {
    const core *c = client->core;
    uint64_t own = 0;
    for (size_t slot = 0; slot < c->table_capacity; slot++)
        own += hosted_at(c, slot) && c->tables[slot]->hosting->opener == client->id;
    if (c->table_count >= c->limits.tables + one_closes)
        set_error(error, "the host is full: it keeps %" PRIu64 " tables", c->limits.tables);
    else if (own >= c->limits.tables_per_connection + one_closes)
        set_error(error, "one connection can have %" PRIu64 " tables open; `leave` one first",
                  c->limits.tables_per_connection);
    else
        return 0;
    return PARLOR_EFULL;
}

int seats_open(parlor_client *client, const plan *p, parlor_error *error) {
    const table *old = client->table;
    bool done_there = client->seat >= 0 && old->shown.game && !in_progress(old);
    if (check_room(client, done_there && !setup_has_two_people(seats_setup(old)), error) < 0)
        return PARLOR_EFULL;
    if (done_there)
        seats_give_up(client);
    char code[8];
    draw_code(client->core, code);
    table *t = open_hosted(client->core, code, &p->setup);
    t->hosting->opener = client->id;
    t->hosting->waiting = mem_alloc(1, sizeof *p);
    *t->hosting->waiting = *p;
    t->hosting->waiting->practice |= p->setup.seed_known;
    core_report(t->core, "table %s opened: %s for %s", code, p->setup.game->name,
                client_name(client));
    sit_anew(client, t, setup_own_seat(&p->setup));
    if (seats_vacancy(t) < 0)
        begin_next(t);
    else
        announce(t);
    return 0;
}

table *seats_restore(core *c, const char *name, const setup *s) {
    table *t = open_hosted(c, name, s);
    t->match.setup = *s;
    for (int seat; (seat = seats_vacancy(t)) >= 0;) {
        PRINT(t->shown.seats[seat].name, "%s", t->match.setup.players[seat]);
        PRINT(t->hosting->chairs[seat].hash, "%s", t->match.setup.token_hashes[seat]);
        set_away(t, seat);
    }
    core_report(c, "table %s restored: %s", name, t->match.setup.game->name);
    return t;
}

void seats_join(parlor_client *client, table *t) {
    core_report(t->core, "table %s: %s joined", t->name, client_name(client));
    sit_anew(client, t, seats_vacancy(t));
    t->match.progress = (progress){.ending = t->match.progress.ending}; /* a new scoreboard */
    begin_next(t);
}

static void displace(parlor_client *ghost) {
    static const char text[] = "Your seat has been taken back from another connection.";
    client_set_seat(ghost, -1);
    client_reply(ghost, closed_line(ghost->table, text), text);
    client_move(ghost, NULL);
}

static void take_back(parlor_client *client, table *t, int seat, const char *token) {
    chair *ch = &t->hosting->chairs[seat];
    if (ch->client && ch->client != client)
        displace(ch->client);
    if (client->table == t && client->seat == 1 - seat)
        client_move(client, NULL);
    core_report(t->core, "table %s: %s is back", t->name, t->shown.seats[seat].name);
    PRINT(ch->token, "%s", token);
    client_rename(client, t->shown.seats[seat].name);
    sit(client, t, seat);
    if (t->shown.game)
        table_send_state(t, client);
    announce(t);
}

bool seats_rejoin(parlor_client *client, const char *token) {
    char hash[TOKEN_HASH];
    token_hash(token, hash);
    const core *c = client->core;
    for (size_t slot = 0; slot < c->table_capacity; slot++)
        for (int seat = 0; hosted_at(c, slot) && seat < PARLOR_MAX_SEATS; seat++)
            if (str_equal(c->tables[slot]->hosting->chairs[seat].hash, hash)) {
                take_back(client, c->tables[slot], seat, token);
                return true;
            }
    return false;
}

#define SWAP(type, pair)                                                                           \
    do {                                                                                           \
        type first = (pair)[0];                                                                    \
        (pair)[0] = (pair)[1];                                                                     \
        (pair)[1] = first;                                                                         \
    } while (0)

void seats_rematch(parlor_client *client) {
    table *t = client->table;
    if (setup_has_two_people(seats_setup(t))) {
        t->shown.seats[client->seat].wants_rematch = true;
        if (!t->shown.seats[1 - client->seat].wants_rematch) {
            announce(t);
            return;
        }
        if (in_progress(t))
            play_end(t, ABANDONED, PARLOR_NOBODY);
        SWAP(chair, t->hosting->chairs);
        SWAP(parlor_seat, t->shown.seats);
        SWAP(int64_t, t->match.progress.wins);
        tell_seat(t, 0);
        tell_seat(t, 1);
    }
    begin_next(t);
}

bool seats_resign(parlor_client *client) {
    bool possible = in_progress(client->table);
    concede(client->table, client->seat, RESIGNED);
    return possible;
}

void seats_give_up(parlor_client *client) {
    table *t = client->table;
    int seat = client->seat;
    core_report(t->core, "table %s: %s left", t->name, t->shown.seats[seat].name);
    concede(t, seat, RESIGNED);
    client_set_seat(client, -1);
    client_move(client, NULL);
    vacate(t, seat, RESIGNED);
}

void seats_hold(table *t, int seat) {
    set_away(t, seat);
    if (t->core->phase > RUNNING)
        return;
    core_report(t->core, "table %s: %s dropped out", t->name, t->shown.seats[seat].name);
    announce(t);
}

void seats_halt(table *t) {
    uv_timer_stop(&t->hosting->clock);
}
