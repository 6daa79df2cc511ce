#include "races/race.h"

#include "kit/base/secrets.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

race *race_new(club *c, char *game, const parlor_wish *wish, int64_t goal, int64_t milliseconds) {
    race *r = mem_alloc(1, sizeof *r);
    *r = (race){.club = c,
                .game = game,
                .wish = *wish,
                .goal = goal,
                .milliseconds = milliseconds,
                .seed = secret_number(),
                .racers = mem_alloc(MOST_RACERS, sizeof(racer)),
                .shades = json_object()};
    secret_draw_code(r->code, RACE_LETTERS);
    TAILQ_INIT(&r->audience[WATCHERS]);
    TAILQ_INIT(&r->audience[RACERS]);
    TAILQ_INSERT_TAIL(&c->races, r, in_club);
    race_set_state(r, RACE_OPEN);
    return r;
}

void race_free(race *r) {
    if (r->is_placed)
        r->club->peers->withdraw(r->club->peers, r->code);
    for (size_t i = 0; i < COUNT_OF(r->audience); i++)
        while (!TAILQ_EMPTY(&r->audience[i]))
            race_unfollow(TAILQ_FIRST(&r->audience[i]));
    for (size_t i = 0; i < r->count; i++)
        json_decref(r->racers[i].board);
    TAILQ_REMOVE(&r->club->races, r, in_club);
    letter_free(&r->roster.letter);
    letter_free(&r->standings.letter);
    json_decref(r->shades);
    free(r->racers);
    free(r->absent_opener);
    free(r->address);
    free(r->game);
    free(r);
}

void races_let_go(club *c) {
    for (race *r = TAILQ_FIRST(&c->races), *next; r; r = next) {
        next = TAILQ_NEXT(r, in_club);
        r->is_placed = false;
        race_free(r);
    }
}

race *race_find(const club *c, const char *code) {
    race *r;
    TAILQ_FOREACH (r, &c->races, in_club)
        if (strcasecmp(r->code, code) == 0)
            break;
    return r;
}

racer *race_add(race *r) {
    r->roster.changes++;
    r->racers[r->count] = (racer){.number = ++r->numbers_given};
    return &r->racers[r->count++];
}

racer *race_put_first(race *r, racer *who) {
    racer first = *who;
    memmove(r->racers + 1, r->racers, (size_t)(who - r->racers) * sizeof *who);
    r->racers[0] = first;
    r->roster.changes++;
    return r->racers;
}

void race_remove(race *r, racer *leaving) {
    memmove(leaving, leaving + 1, (size_t)(r->racers + --r->count - leaving) * sizeof *leaving);
    r->roster.changes++;
}

racer *race_racer(const race *r, int number) {
    for (size_t i = 0; i < r->count; i++)
        if (r->racers[i].number == number)
            return &r->racers[i];
    return NULL;
}

void race_follow(member *m, race *r, int number) {
    racer *own = race_racer(r, number);
    race_unfollow(m);
    if (own && own->member)
        race_unfollow(own->member);
    if (own)
        own->member = m;
    m->race = r;
    m->racer = number;
    m->told_roster = r->roster.changes;
    m->told_standings = r->standings.version;
    TAILQ_INSERT_TAIL(&r->audience[number ? RACERS : WATCHERS], m, in_audience);
}

void race_unfollow(member *m) {
    race *r = m->race;
    if (!r)
        return;
    racer *own = race_racer(r, m->racer);
    if (own)
        own->member = NULL;
    if (r->state == RACE_OPEN)
        r->since = club_now(r->club);
    TAILQ_REMOVE(&r->audience[m->racer ? RACERS : WATCHERS], m, in_audience);
    m->race = NULL;
    m->racer = 0;
}

char *race_identity_of(const member *m) {
    return m->device ? str_copy(member_account(m))
                     : str_format("%s %s", member_address(m), m->club->host->name(m->client));
}

static bool is_named_as(const racer *who, const member *m) {
    return str_equal(who->name, m->club->host->name(m->client)) &&
           str_equal(who->account, member_account(m)) &&
           who->is_bot == m->club->hosting->is_bot(m->client);
}

void race_take_names(race *r) {
    for (racer *who = r->racers; r->state < RACE_RUNNING && who < r->racers + r->count; who++)
        if (who->member && !is_named_as(who, who->member)) {
            PRINT(who->name, "%s", r->club->host->name(who->member->client));
            PRINT(who->account, "%s", member_account(who->member));
            who->is_bot = r->club->hosting->is_bot(who->member->client);
            r->roster.changes++;
        }
}

void race_set_state(race *r, race_state state) {
    r->state = state;
    r->since = club_now(r->club);
    r->roster.changes++;
    r->standings.changes += state >= RACE_RUNNING;
}
