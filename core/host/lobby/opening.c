#include "host/lobby/opening.h"

#include "host/kinds/hosted.h"
#include "host/loop/notices.h"
#include "match/chance.h"

#include <inttypes.h>
#include <string.h>

enum { CODE_SIZE = 8 };

/* No vowels, so that a code spells nothing, and nothing that looks like a digit. */
static void draw_code(const core *c, char code[CODE_SIZE]) {
    static const char letters[] = "BCDFGHJKMNPQRTVWXZ";
    size_t length = c->table_count < 10000 ? 4 : CODE_SIZE - 1;
    do {
        uint64_t bits = chance_fresh_seed();
        memset(code, 0, CODE_SIZE);
        for (size_t i = 0; i < length; i++, bits /= sizeof letters - 1)
            code[i] = letters[bits % (sizeof letters - 1)];
    } while (table_find(c, code));
}

static const char *address_of(const parlor_client *client) {
    return client->peer ? client->peer : "";
}

/* The quota of an address outlasts its connections, so reconnecting wins nothing. */
static int check_room(const parlor_client *client, const table *closing, parlor_error *error) {
    const core *c = client->core;
    const char *peer = address_of(client);
    uint64_t all = 0, own = 0, from_address = 0;
    const table *t;
    for (size_t slot = 0; (t = table_next(c, &slot));) {
        if (t == closing)
            continue;
        all++;
        own += t->hosting && t->hosting->opener == client->number;
        from_address += *peer && t->hosting && str_equal(t->hosting->address, peer);
    }
    if (all >= c->limits.tables)
        set_error(error, "the host is full: it keeps %" PRIu64 " tables", c->limits.tables);
    else if (own >= c->limits.tables_per_connection)
        set_error(error, "one connection can have %" PRIu64 " tables open; `leave` one first",
                  c->limits.tables_per_connection);
    else if (*peer && from_address >= c->limits.tables_per_address)
        set_error(error, "one address can have %" PRIu64 " tables open; `leave` one first",
                  c->limits.tables_per_address);
    else
        return 0;
    return PARLOR_EFULL;
}

static void charge_to(table *t, const parlor_client *opener) {
    t->hosting->opener = opener->number;
    PRINT(t->hosting->address, "%s", address_of(opener));
}

static bool is_done_at_table(const parlor_client *client) {
    return client->seat >= 0 && client->table->shown.game && !table_in_progress(client->table) &&
           !client->table->is_storing;
}

/* If that closes the table, its watchers are told where the player has gone. */
static void move_on(parlor_client *guest, const char *code) {
    table *t = guest->table;
    size_t slot = t->shown.slot;
    t->hosting->successor = code;
    t->kind->give_up_seat(guest);
    if (guest->core->tables[slot])
        t->hosting->successor = NULL;
}

int opening_for(parlor_client *const *guests, size_t count, const plan *p, parlor_error *error) {
    parlor_client *opener = guests[0];
    core *c = opener->core;
    if (count > 1 && (count > 2 || guests[1] == opener || !setup_has_two_people(&p->setup)))
        return INVALID(error, "that game has no seats for %zu different people", count);
    bool one_closes = is_done_at_table(opener) && !setup_has_two_people(seats_setup(opener->table));
    if (check_room(opener, one_closes ? opener->table : NULL, error) < 0)
        return PARLOR_EFULL;
    char code[CODE_SIZE];
    draw_code(c, code);
    for (size_t i = 0; i < count; i++)
        if (is_done_at_table(guests[i]))
            move_on(guests[i], code);
    table *t = hosted_open(c, code, &p->setup);
    charge_to(t, opener);
    plan *first = t->hosting->waiting = mem_alloc(1, sizeof *p);
    *first = *p;
    first->practice |= p->setup.seed_known;
    first->is_one_off = true;
    notice_report(c, "table %s opened: %s for %s", code, p->setup.game->name, client_name(opener));
    seats_take(opener, t, setup_own_seat(&p->setup));
    if (count > 1)
        opening_join(guests[1], t);
    else if (seats_with(t, PARLOR_VACANT) < 0)
        seats_begin_game(t);
    else
        seats_announce(t);
    return 0;
}

void opening_join(parlor_client *client, table *t) {
    notice_report(t->core, "table %s: %s joined", t->name, client_name(client));
    seats_take(client, t, seats_with(t, PARLOR_VACANT));
    t->match.progress = (progress){.ending = t->match.progress.ending}; /* a new scoreboard */
    seats_begin_game(t);
}

table *opening_restore(core *c, saved_game *g, const parlor_client *opener, parlor_error *error) {
    if (opener && check_room(opener, NULL, error) < 0)
        return NULL;
    char code[PARLOR_NAME];
    PRINT(code, "%s", g->follower.table);
    if (table_find(c, code))
        draw_code(c, code);
    table *t = hosted_open(c, code, &g->follower.match.setup);
    if (opener)
        charge_to(t, opener);
    saved_put(g, t);
    const setup *s = &t->match.setup;
    for (int seat; (seat = seats_with(t, PARLOR_VACANT)) >= 0;) {
        PRINT(t->shown.seats[seat].name, "%s", s->players[seat]);
        PRINT(t->hosting->chairs[seat].hash, "%s", s->token_hashes[seat]);
        seats_hold(t, seat);
    }
    notice_report(c, "table %s restored: %s", code, s->game->name);
    return t;
}
