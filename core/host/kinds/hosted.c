#include "host/kinds/hosted.h"

#include "host/clients/reply.h"
#include "host/kinds/turns.h"
#include "host/loop/notices.h"
#include "host/tables/attendance.h"
#include "host/tables/closing.h"
#include "host/tables/keeping.h"
#include "host/tables/opponent.h"
#include "host/tables/publish.h"

#include <stdlib.h>

/* A game for two counts once both sides have moved. Until then nobody has lost anything. */
void hosted_concede(table *t, int seat, ending how) {
    if (!table_in_progress(t) || t->closure)
        return;
    if (seats_count(t) > 1 && match_all_have_moved(&t->match))
        play_end(t, how, 1 - seat);
    else
        play_end(t, ABANDONED, PARLOR_NOBODY);
}

void hosted_close(table *t, const char *why) {
    char text[PARLOR_NAME + 64];
    PRINT(text, "Table %s has closed: %s.", t->name, why);
    notice_report(t->core, "table %s closed: %s", t->name, why);
    table_publish_news(t, seats_closed_line(t, text), text);
    table_close(t);
}

/* Nobody waits for a slow game or a game for one, so it can lie on the disk. */
static bool fall_asleep(table *t) {
    const parlor_terms *terms = &t->match.setup.terms;
    if ((seats_count(t) > 1 && !terms->days) || *terms->race || !keeping_can_sleep(t))
        return false;
    for (const chair *ch = t->hosting->chairs; ch < t->hosting->chairs + PARLOR_MAX_SEATS; ch++)
        if (ch->client) {
            free(ch->client->sleeping_token);
            ch->client->sleeping_token = str_copy(ch->token);
        }
    char text[PARLOR_NAME + 96];
    PRINT(text, "The game at table %s is saved and sleeps until its player says continue.",
          t->name);
    json_t *line = seats_closed_line(t, text);
    json_put(line, "asleep", json_true());
    notice_report(t->core, "table %s closed: its game sleeps", t->name);
    keeping_end(t, true);
    table_publish_news(t, line, text);
    table_close(t);
    return true;
}

/* Returns false if the table has closed. */
static bool vacate(table *t, int seat) {
    seats_vacate(t, seat);
    if (seats_with(t, PARLOR_PRESENT) < 0 && seats_with(t, PARLOR_AWAY) < 0) {
        hosted_close(t, "its players have left");
        return false;
    }
    seats_announce(t);
    return true;
}

/* If both holds have run out together, it is the one to move who has let the game down. */
static int expired_seat(const table *t) {
    for (int i = 0; i < seats_count(t); i++) {
        int seat = (MAX(t->shown.standing.turn, 0) + i) % seats_count(t);
        if (t->shown.seats[seat].presence == PARLOR_AWAY &&
            clock_now(&t->core->clock) >= t->hold_ends[seat])
            return seat;
    }
    return -1;
}

/* Returns false if the table has closed, or has first to store the end of its game. */
static bool run_out(table *t, int seat, ending how) {
    if (fall_asleep(t))
        return false;
    hosted_concede(t, seat, how);
    return !t->is_storing;
}

static bool is_past(const table *t, uint64_t deadline) {
    return clock_now(&t->core->clock) >= deadline;
}

static void drop_flag(table *t) {
    if (seats_count(t) > 1)
        hosted_concede(t, t->shown.ticking, OUT_OF_TIME);
    else
        play_end(t, t->hosting->is_called_off ? RACE_DECIDED : TIME_IS_UP, PARLOR_NOBODY);
}

/* The timer may be late, but a move must not be. */
static void move(parlor_client *client, parlor_move chosen) {
    if (!is_past(client->table, deadline_of_game(client->table))) {
        turn_take(client, chosen);
        return;
    }
    drop_flag(client->table);
    client_repeat(client);
}

static void look_at_visit(table *t) {
    if (!is_past(t, deadline_of_visit(t)))
        deadlines_wind(t);
    else if (!fall_asleep(t))
        hosted_close(t, "nobody came");
}

/* Once a game that this has ended is over, the timer rings again for what is left to do. */
static void on_timer(void *user) {
    table *t = user;
    if (t->is_storing)
        return;
    if (is_past(t, deadline_of_game(t))) {
        drop_flag(t);
        return;
    }
    if (deadlines_are_days(t)) {
        look_at_visit(t);
        return;
    }
    for (int seat; (seat = expired_seat(t)) >= 0;) {
        if (!run_out(t, seat, STAYED_AWAY))
            return;
        notice_report(t->core, "table %s: %s did not come back", t->name,
                      t->shown.seats[seat].name);
        if (!vacate(t, seat))
            return;
    }
    if (seats_with(t, PARLOR_AWAY) >= 0) {
        seats_announce(t);
    } else if (is_past(t, deadline_of_idling(t))) {
        t->hosting->has_idled = true;
        if (run_out(t, t->shown.standing.turn, OUT_OF_TIME))
            hosted_close(t, "it was idle");
        return;
    }
    deadlines_wind(t);
}

static bool is_in_race(const table *t, const char *race) {
    return t->hosting && str_equal(t->match.setup.terms.race, race);
}

static void unseal_if_last(const table *ended) {
    const char *race = ended->match.setup.terms.race;
    table *t;
    for (size_t slot = 0; (t = table_next(ended->core, &slot));)
        if (is_in_race(t, race) && table_in_progress(t))
            return;
    for (size_t slot = 0; (t = table_next(ended->core, &slot));)
        if (is_in_race(t, race)) {
            t->race_is_over = true;
            table_changed(t);
        }
}

/* A rematch that was asked for in mid-game lapses, or it could later be used to escape a loss. */
static void stepped(table *t, const step *s) {
    t->hosting->has_idled &= s->type != PARLOR_EVENT_START;
    if (s->type != PARLOR_EVENT_STATE && !t->hosting->has_idled) {
        t->hosting->active_at = clock_now(&t->core->clock);
        t->hosting->excused = false;
    }
    if (s->type == PARLOR_EVENT_OVER && *t->match.setup.terms.race)
        unseal_if_last(t);
    t->hosting->is_called_off &= s->type != PARLOR_EVENT_OVER;
    if (terms_have_clocks(t->shown.terms) || t->shown.terms->daily)
        deadlines_wind(t);
    parlor_seat *seats = t->shown.seats;
    if (s->type == PARLOR_EVENT_MOVE && (seats[0].wants_rematch || seats[1].wants_rematch)) {
        seats[0].wants_rematch = seats[1].wants_rematch = false;
        seats_announce(t);
    }
}

bool hosted_admits(parlor_client *client, const parlor_terms *terms) {
    if (*client->account || !terms_need_accounts(terms))
        return true;
    reply_error(client, "not-allowed", "%s is for accounts; %s",
                terms->daily   ? "the daily game"
                : terms->rated ? "a rated game"
                               : "a game of days",
                client->core->club ? "`register NAME` makes one" : "this host has none");
    return false;
}

static void next_game(parlor_client *client) {
    table *t = client->table;
    bool two_people = setup_has_two_people(seats_setup(t));
    if (two_people && !hosted_admits(client, &seats_setup(t)->terms))
        return;
    if (table_in_progress(t) && terms_share_seed(&t->match.setup.terms)) {
        reply_error(client, "not-allowed", "this game cannot be begun again; `resign` ends it");
        return;
    }
    t->shown.seats[client->seat].wants_rematch = two_people;
    if (two_people && !t->shown.seats[1 - client->seat].wants_rematch) {
        seats_announce(t);
        return;
    }
    if (two_people && table_in_progress(t))
        play_end(t, ABANDONED, PARLOR_NOBODY);
    else
        hosted_concede(t, client->seat, RESIGNED);
    if (t->is_storing) {
        client_repeat(client);
        return;
    }
    if (two_people)
        seats_swap(t);
    seats_begin_game(t);
}

bool hosted_unseat(table *t, int seat) {
    parlor_client *client = t->hosting->chairs[seat].client;
    hosted_concede(t, seat, RESIGNED);
    if (t->is_storing)
        return false;
    notice_report(t->core, "table %s: %s left", t->name, t->shown.seats[seat].name);
    if (client) {
        client_set_seat(client, -1);
        client_move(client, NULL);
    }
    vacate(t, seat);
    return true;
}

static bool give_up_seat(parlor_client *client) {
    return hosted_unseat(client->table, client->seat);
}

static void dropped(table *t, int seat) {
    seats_hold(t, seat);
    if (t->core->phase > RUNNING)
        return;
    notice_report(t->core, "table %s: %s dropped out", t->name, t->shown.seats[seat].name);
    seats_announce(t);
}

uint32_t hosted_rights(const parlor_client *client) {
    const table *t = client->table;
    return (client_plays(client) ? rights_when_ended(t) : 0) |
           (client->seat >= 0 ? rights_when_seated(seats_setup(t)) : 0);
}

int hosted_seat(const parlor_client *client) {
    return client->seat;
}

static void halt(table *t) {
    host_timer_stop(&t->hosting->timer);
}

static void close_hosting(table *t) {
    halt(t);
    for (int seat = 0; seat < PARLOR_MAX_SEATS; seat++)
        chair_set_hash(t, seat, "");
    free(t->hosting->waiting);
    t->hosting->waiting = NULL;
}

static const table_kind hosted_kind = {.rights = hosted_rights,
                                       .seat = hosted_seat,
                                       .is_busy = opponent_keeps_waiting,
                                       .move = move,
                                       .next_game = next_game,
                                       .give_up_seat = give_up_seat,
                                       .brief = seats_brief,
                                       .dropped = dropped,
                                       .stepped = stepped,
                                       .stored = deadlines_wind,
                                       .halt = halt,
                                       .close = close_hosting,
                                       .is_hosted = true};

table *hosted_open(core *c, const char *name, const setup *s) {
    table *t = table_open(c, &hosted_kind, name);
    t->hosting = mem_alloc(1, sizeof *t->hosting);
    t->hosting->active_at = clock_now(&c->clock);
    t->match.setup.terms = s->terms;
    host_timer_open(&t->hosting->timer, &c->clock, &t->handles, on_timer, t);
    for (int seat = 0; seat < s->game->game->seats; seat++) {
        bool automatic = setup_computer(s, seat) != NULL;
        t->shown.seats[seat].presence = automatic ? PARLOR_COMPUTER : PARLOR_VACANT;
        PRINT(t->shown.seats[seat].name, "%s", automatic ? s->players[seat] : "");
    }
    table_changed(t);
    return t;
}
