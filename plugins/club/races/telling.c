#include "races/telling.h"

#include "races/lines.h"

enum { BULLETIN_MS = 250, BYTES_A_SEND = 1000 }; /* which is what the call itself is worth */

static bool is_stale(const bulletin *b) {
    return b->version != b->changes;
}

static bool is_due(const race *r, const bulletin *b) {
    return is_stale(b) &&
           (!b->version || r->state == RACE_OVER || club_now(r->club) - b->made_at >= BULLETIN_MS);
}

static void rewrite(const race *r, bulletin *b, json_t *line) {
    letter_write(&b->letter, line);
    b->version = b->changes;
    b->made_at = club_now(r->club);
}

static int64_t send_if_new(const member *m, const bulletin *b, uint64_t *told, bool fleeting) {
    if (*told >= b->version)
        return 0;
    *told = b->version;
    parlor_event event = letter_event(&b->letter, fleeting);
    m->club->hosting->tell(m->client, &event);
    return (int64_t)event.length + BYTES_A_SEND;
}

static int64_t bring_up_to_date(race *r, member *m) {
    int64_t bytes = send_if_new(m, &r->roster, &m->told_roster, r->state == RACE_OPEN);
    return bytes + send_if_new(m, &r->standings, &m->told_standings, r->state != RACE_OVER);
}

static bool is_behind(const race *r, const member *m) {
    return m && (m->told_roster < r->roster.version || m->told_standings < r->standings.version);
}

bool race_tell_some(race *r, budget *b) {
    race_take_names(r);
    if (is_due(r, &r->roster))
        rewrite(r, &r->roster, race_line(r));
    if (is_due(r, &r->standings))
        rewrite(r, &r->standings, race_standings(r, false));
    bool has_more = is_stale(&r->roster) || is_stale(&r->standings);
    for (size_t i = 0; i < COUNT_OF(r->audience); i++) {
        struct member_list *list = &r->audience[i];
        for (member *m; is_behind(r, m = TAILQ_FIRST(list)) && b->bytes[i] > 0;) {
            TAILQ_REMOVE(list, m, in_audience);
            TAILQ_INSERT_TAIL(list, m, in_audience);
            b->bytes[i] -= bring_up_to_date(r, m);
        }
        has_more |= is_behind(r, TAILQ_FIRST(list));
    }
    return has_more;
}

void race_tell_racers(race *r) {
    race_take_names(r);
    rewrite(r, &r->roster, race_line(r));
    member *m;
    TAILQ_FOREACH (m, &r->audience[RACERS], in_audience)
        bring_up_to_date(r, m);
}

/* A change that it is told of now is not news to it when the others hear. */
void race_tell_one(member *m) {
    race *r = m->race;
    race_take_names(r);
    if (is_due(r, &r->standings))
        rewrite(r, &r->standings, race_standings(r, false));
    race_follow(m, r, m->racer);
    json_t *line = race_line(r);
    if (m->racer)
        json_put(line, "you", json_integer(m->racer));
    tell(m->club, m->client, line);
    m->told_standings = 0;
    send_if_new(m, &r->standings, &m->told_standings, false);
}
