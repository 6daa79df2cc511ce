#include "races/entering.h"

#include "errands.h"
#include "races/lines.h"
#include "races/listing.h"
#include "races/running.h"
#include "races/settings.h"
#include "races/telling.h"
#include "store/games/races.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RACES = 256, MOST_FOR_AN_ADDRESS = 8 };

void race_leave(member *m) {
    race *r = m->race;
    racer *own = r ? race_racer(r, m->racer) : NULL;
    race_unfollow(m);
    if (own && r->state < RACE_RUNNING)
        race_remove(r, own);
    if (r)
        races_stir(m->club);
}

void race_drop_out(member *m) {
    race *r = m->race;
    if (m->racer && r->state == RACE_OPEN && m->racer == r->racers[0].number && !r->absent_opener)
        r->absent_opener = race_identity_of(m);
    race_leave(m);
}

static racer *add_racer(race *r, const member *m) {
    racer *who = race_add(r);
    char *identity = race_identity_of(m);
    bool is_back = r->absent_opener && str_equal(r->absent_opener, identity);
    free(identity);
    if (!is_back)
        return who;
    free(r->absent_opener);
    r->absent_opener = NULL;
    return race_put_first(r, who);
}

void race_note_sign_in(member *m) {
    race *r = m->race;
    for (size_t i = 0; m->racer && m->device && r->state < RACE_RUNNING && i < r->count; i++)
        if (r->racers[i].member != m && str_equal(r->racers[i].account, member_account(m))) {
            int earlier = r->racers[i].number;
            race_leave(m);
            race_follow(m, r, earlier);
            return;
        }
}

static void follow(member *m, parlor_request *request, race *r, int number) {
    if (m->race != r || m->racer != number) {
        race_leave(m);
        race_follow(m, r, number);
    }
    race_tell_one(m);
    race_publish(r);
    races_stir(m->club);
    answer_nothing(m->club, request);
}

/* An account has one place, from whichever device. */
static racer *own_place(const member *m, const race *r) {
    if (m->race == r && m->racer)
        return race_racer(r, m->racer);
    for (size_t i = 0; m->device && i < r->count; i++)
        if (str_equal(r->racers[i].account, member_account(m)))
            return &r->racers[i];
    return NULL;
}

static void enter(member *m, parlor_request *request, race *r) {
    club *c = m->club;
    const racer *own = own_place(m, r);
    if (own) {
        const parlor_table *t = own->table;
        follow(m, request, r, own->number);
        if (t && c->hosting->seated(t, 0) != m->client)
            c->hosting->reseat(m->client, t);
    } else if (r->state == RACE_OVER) {
        follow(m, request, r, 0);
    } else if (r->state != RACE_OPEN) {
        answer_error(c, request, "not-allowed", "race %s has begun; `watch %s` follows it", r->code,
                     r->code);
    } else if (r->count == MOST_RACERS) {
        answer_error(c, request, "table-full",
                     "a race has at most %d racers; `watch %s` follows it", MOST_RACERS, r->code);
    } else if (member_require_free(m, request)) {
        race_leave(m);
        follow(m, request, r, add_racer(r, m)->number);
    }
}

/* Returns NULL if it has refused. */
static race *open_race(member *m, parlor_request *request, const race_settings *s) {
    club *c = m->club;
    const char *address = member_address(m);
    size_t all = 0, own = 0;
    race *r;
    if (!member_require_free(m, request))
        return NULL;
    if (m->race && m->race->state == RACE_OPEN && m->racer && m->race->count == 1 &&
        TAILQ_EMPTY(&m->race->audience[WATCHERS]))
        race_free(m->race); /* they have only changed their mind */
    TAILQ_FOREACH (r, &c->races, in_club) {
        all += r->state != RACE_OVER;
        own += r->state != RACE_OVER && *address && str_equal(r->address, address);
    }
    if (all >= MOST_RACES)
        answer_error(c, request, "limit", "the host is full: it keeps %d races", MOST_RACES);
    else if (own >= MOST_FOR_AN_ADDRESS)
        answer_error(c, request, "limit", "one address can have %d races open",
                     MOST_FOR_AN_ADDRESS);
    else
        r = race_new(c, str_copy(s->game), &s->wish, s->goal, s->milliseconds);
    if (r) {
        r->address = str_copy(address);
        r->is_placed = c->peers != NULL;
    }
    return r;
}

void command_race(member *m, parlor_request *request, char *rest) {
    race_settings s;
    parlor_error error;
    race *r = NULL;
    if (race_settings_read(m->club, rest, &s, &error) < 0)
        answer_error(m->club, request, "bad-option", "%s", error.message);
    else
        r = open_race(m, request, &s);
    if (r)
        enter(m, request, r);
}

void command_rematch(member *m, parlor_request *request, char *rest) {
    race *last = m->race;
    if (!last || last->state != RACE_OVER) {
        answer_error(m->club, request, "not-allowed",
                     "rematch follows a race that is over; at a table, `new` asks for one");
        return;
    }
    race *r = race_find(m->club, last->next);
    if (!r || r->state == RACE_OVER) {
        race_settings s = {
            .wish = last->wish, .goal = last->goal, .milliseconds = last->milliseconds};
        PRINT(s.game, "%s", last->game);
        if (!(r = open_race(m, request, &s)))
            return;
        PRINT(last->next, "%s", r->code);
        last->roster.changes++;
    }
    enter(m, request, r);
}

void command_go(member *m, parlor_request *request, char *rest) {
    club *c = m->club;
    race *r = m->race;
    if (!r) {
        answer_error(c, request, "not-allowed",
                     "go begins a race that you have opened; try: race 2048");
    } else if (r->state != RACE_OPEN) {
        answer_error(c, request, "not-allowed", "race %s has already begun", r->code);
    } else if (!r->count || r->racers[0].number != m->racer) {
        answer_error(c, request, "not-allowed", "only whoever has opened the race says go");
    } else if (r->count < 2) {
        answer_error(c, request, "not-allowed",
                     "a race needs a second racer, who enters with `join %s`; `chase ID` races a "
                     "recorded game",
                     r->code);
    } else {
        race_set_state(r, RACE_COUNTDOWN);
        race_tell_racers(r);
        races_stir(c);
        answer_nothing(c, request);
    }
}

/* It comes back into memory, so that those who look at it can have a rematch. Returns NULL if the
 * asker has gone or is refused. */
static race *revive(errand *e, const member *m) {
    const json_t *found = e->task.found;
    race *r = m && found ? race_find(e->club, e->task.operand) : NULL;
    if (r || !m || !found)
        return r;
    if (!(r = race_from_json(e->club, json_object_get(found, "race")))) {
        task_refuse(&e->task, "unavailable", "the game of that race is no longer installed");
        return NULL;
    }
    race_take_result(r, json_object_get(found, "standings"));
    race_take_voids(r, json_object_get(found, "voids"));
    races_stir(e->club);
    return r;
}

static void tell_result(errand *e, member *m) {
    race *r = revive(e, m);
    if (r)
        tell(e->club, m->client, race_standings(r, true));
}

static void tell_old_race(errand *e, member *m) {
    race *r = revive(e, m);
    if (!r)
        return;
    const racer *own = own_place(m, r);
    follow(m, e->request, r, own ? own->number : 0);
    e->request = NULL;
}

/* Returns true if it has taken the request. The host that has the race cannot see that a guest is
 * in a game here. */
static bool look_elsewhere(const member *m, parlor_request *request, const char *code,
                           bool enters) {
    parlor_peers *peers = m->club->peers;
    return peers && *code &&
           ((enters && !member_require_free(m, request)) || peers->look(request, code));
}

bool race_take_visit(member *m, parlor_request *request, const char *code, bool enters) {
    if (strlen(code) != RACE_LETTERS)
        return false;
    race *r = race_find(m->club, code);
    if (!r && look_elsewhere(m, request, code, enters))
        return true;
    if (!r)
        errand_send(m->club, &chore_find_race, m, request, code, NULL, tell_old_race);
    else if (enters)
        enter(m, request, r);
    else
        follow(m, request, r, m->race == r ? m->racer : 0);
    return true;
}

void race_answer_standings(member *m, parlor_request *request, char *rest) {
    race *r = *rest ? race_find(m->club, rest) : m->race;
    if (!r) {
        if (!look_elsewhere(m, request, rest, false))
            errand_send(m->club, &chore_find_race, m, request, rest, NULL, tell_result);
        return;
    }
    race_take_names(r);
    tell(m->club, m->client, race_standings(r, true));
    answer_nothing(m->club, request);
}

void race_brief(member *m, const parlor_table *t) {
    race *r;
    const racer *own = m->club->host->seat(m->client) >= 0 ? races_racer_at(m->club, t, &r) : NULL;
    if (!own || own->member == m)
        return;
    race_leave(m);
    race_follow(m, r, own->number);
    race_tell_one(m);
}
