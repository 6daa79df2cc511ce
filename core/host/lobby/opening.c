#include "host/lobby/opening.h"

#include "host/clients/reply.h"
#include "host/kinds/hosted.h"
#include "host/loop/notices.h"
#include "kit/base/secrets.h"

#include <inttypes.h>

/* A sleeping game keeps its code, so there are more of those. A private one cannot be guessed. A
 * host of a site does not know the others' codes, and relies on there being very many. */
enum { USUAL_LETTERS = 4, SLEEPER_LETTERS = 6, CROWDED_LETTERS = 7, SECRET_LETTERS = 10 };

static void draw_code(const core *c, const setup *s, bool for_account, char code[PARLOR_WORD]) {
    bool may_sleep = for_account && (s->terms.days || s->game->game->seats == 1);
    size_t length = s->terms.unlisted || s->terms.daily  ? SECRET_LETTERS
                    : c->table_count >= 10000 || c->site ? CROWDED_LETTERS
                    : may_sleep                          ? SLEEPER_LETTERS
                                                         : USUAL_LETTERS;
    do
        secret_draw_code(code, length);
    while (table_find(c, code));
}

static const char *address_of(const parlor_client *client) {
    return client->peer ? client->peer : "";
}

/* The quota of an address outlasts its connections, so reconnecting wins nothing. Without a
 * client, only the host's own cap counts. */
static int check_room(const core *c, const parlor_client *client, const table *closing,
                      parlor_error *error) {
    const char *peer = client ? address_of(client) : "";
    uint64_t all = 0, own = 0, from_address = 0;
    const table *t;
    for (size_t slot = 0; (t = table_next(c, &slot));) {
        if (t == closing || t->kind->is_relayed)
            continue;
        all++;
        own += client && t->hosting && t->hosting->opener == client->number;
        from_address += *peer && t->hosting && str_equal(t->hosting->address, peer);
    }
    if (c->is_cut_off)
        set_error(error, CUT_OFF);
    else if (all >= c->limits.tables)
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

table *opening_waiting(core *c, const char *code, const plan *p) {
    table *t = hosted_open(c, code, &p->setup);
    plan *first = t->hosting->waiting = mem_alloc(1, sizeof *p);
    *first = *p;
    first->is_one_off = true;
    return t;
}

/* Nobody is sent the seat's token; its account gets another on coming back. */
void opening_invite(core *c, const char *code, const plan *p, const char *account,
                    const char *name) {
    table *t = opening_waiting(c, code, p);
    int seat = setup_own_seat(&p->setup);
    chair *ch = &t->hosting->chairs[seat];
    chair_draw_token(t, seat, ch->token);
    PRINT(ch->account, "%s", account);
    PRINT(t->shown.seats[seat].name, "%s", name);
    seats_hold(t, seat);
}

int opening_for(parlor_client *const *guests, size_t count, const plan *p, bool is_dealt,
                parlor_error *error) {
    parlor_client *opener = guests[0];
    core *c = opener->core;
    const parlor_terms *terms = &p->setup.terms;
    if (count > 1 && (count > 2 || guests[1] == opener || !setup_has_two_people(&p->setup)))
        return INVALID(error, "that game has no seats for %zu different people", count);
    if (terms_need_accounts(terms) && (!*opener->account || !*guests[count - 1]->account))
        return INVALID(error, "those terms are for accounts");
    if (terms->daily && !is_dealt)
        return INVALID(error, "only the club deals the daily game");
    bool one_closes = is_done_at_table(opener) && !setup_has_two_people(seats_setup(opener->table));
    if (check_room(c, *terms->race ? NULL : opener, one_closes ? opener->table : NULL, error) < 0)
        return PARLOR_EFULL;
    char code[PARLOR_WORD];
    draw_code(c, &p->setup, *opener->account, code);
    for (size_t i = 0; i < count; i++)
        if (is_done_at_table(guests[i]))
            move_on(guests[i], terms->unlisted || terms->daily ? NULL : code);
    table *t = opening_waiting(c, code, p);
    if (!*terms->race)
        charge_to(t, opener);
    t->hosting->waiting->practice |= p->setup.seed_known && !is_dealt;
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

/* The time for which no host was running is not charged. Without a club to say how long that was,
 * none of the time since the last step is. */
static void charge_clock(table *t) {
    core *c = t->core;
    int ticking = match_ticking(&t->match);
    if (ticking < 0 || !c->club)
        return;
    int64_t spent =
        clock_date(&c->clock) - t->latest.time - c->club->downtime(c->club, t->latest.time);
    int64_t *left = &t->match.progress.clocks[ticking];
    *left -= CLAMP(spent, 0, *left);
}

table *opening_restore(core *c, saved_game *g, const parlor_client *opener, parlor_error *error) {
    if (opener && check_room(c, opener, NULL, error) < 0)
        return NULL;
    char code[PARLOR_NAME];
    PRINT(code, "%s", g->follower.table);
    if (table_find(c, code))
        draw_code(c, &g->follower.match.setup, true, code);
    table *t = hosted_open(c, code, &g->follower.match.setup);
    if (opener)
        charge_to(t, opener);
    saved_put(g, t);
    charge_clock(t);
    const setup *s = &t->match.setup;
    for (int seat; (seat = seats_with(t, PARLOR_VACANT)) >= 0;) {
        PRINT(t->shown.seats[seat].name, "%s", s->players[seat]);
        chair_set_hash(t, seat, s->token_hashes[seat]);
        PRINT(t->hosting->chairs[seat].account, "%s", s->accounts[seat]);
        seats_hold(t, seat);
    }
    notice_report(c, "table %s restored: %s", code, s->game->name);
    return t;
}
