#include "host/lobby/daily.h"

#include "host/lobby/resuming.h"
#include "host/tables/play.h"
#include "kit/base/days.h"
#include "kit/present/standings.h"
#include "protocol/record.h"

enum { MOST_TRIES = 20, MOST_LOOKED_AT = 5000 };

/* The ledger gives the newest first, so the last try that is seen of a day is its first. */
typedef struct diary {
    const char *name;
    int day;
    parlor_record like; /* whose game and options count; taken from the newest try if it has none */
    parlor_record first;
    json_t *later;
    int64_t streak;
    int earliest; /* day of the streak */
} diary;

static json_t *describe_try(const parlor_record *r, bool is_first) {
    return json_pack("{ss ss sI sI sb sn so*}", "name", r->players[0], "id", r->id, "score",
                     (json_int_t)(is_first ? r->best : r->score), "milestone",
                     (json_int_t)(is_first && r->practice ? 0 : r->milestone), "done",
                     *r->result || (is_first && r->practice), "table", "practice",
                     is_first ? NULL : json_true());
}

static bool note_try(void *user, const parlor_record *r) {
    diary *d = user;
    int day = day_of(r->started);
    if (!r->firsthand || r->seats > 1 || day > d->day || !str_equal(r->players[0], d->name))
        return true;
    if (day != d->earliest && day != day_before(d->earliest))
        return false;
    d->streak += !d->streak || day != d->earliest;
    d->earliest = day;
    if (day == d->day && !*d->like.options)
        d->like = *r;
    if (day != d->day || !str_equal(r->game, d->like.game) ||
        !str_equal(r->options, d->like.options))
        return true;
    if (*d->first.id && json_array_size(d->later) < MOST_TRIES)
        json_array_insert_new(d->later, 0, describe_try(&d->first, false));
    d->first = *r;
    return true;
}

static void read_diary(const core *c, diary *d, const char *game) {
    parlor_search search = {.game = game,
                            .flags = PARLOR_FIND_LOCAL | PARLOR_FIND_DAILY | PARLOR_FIND_BEGUN,
                            .most = MOST_LOOKED_AT};
    parlor_error unused;
    d->name = c->name;
    d->earliest = d->day;
    d->later = json_array();
    if (c->ledger)
        c->ledger->games(c->ledger, &search, note_try, d, &unused);
}

bool daily_prepare(core *c, plan *p, bool may_continue) {
    diary d = {.day = day_of(clock_date(&c->clock))};
    PRINT(d.like.game, "%s", p->setup.game->name);
    record_write_options(&p->setup, d.like.options);
    read_diary(c, &d, d.like.game);
    json_decref(d.later);
    parlor_error unused;
    if (may_continue && d.first.continuable) {
        if (str_equal(c->main->shown.id, d.first.id) && !c->main->shown.timeline) {
            play_resume(c->main);
            return true;
        }
        if (resuming_by_id(c, d.first.id, &unused) == 0)
            return true;
    }
    p->setup.terms.daily = d.day;
    p->setup.seed = (uint64_t)d.day;
    p->setup.seed_known = true;
    p->practice |= *d.first.id != 0;
    return false;
}

json_t *daily_standings(core *c, int day, const char *game) {
    diary d = {.day = day};
    read_diary(c, &d, game);
    int64_t remaining = MAX(day_ends(day) - clock_date(&c->clock), 0);
    char date[DAY_TEXT];
    day_write(day, date);
    json_t *line = json_pack("{ss ss ss ss* sb sI si sI so}", "event", "standings", "race", "daily",
                             "day", date, "game", *d.first.id ? d.first.game : game, "final",
                             !remaining, "remaining", (json_int_t)remaining, "total",
                             *d.first.id != 0, "streak", (json_int_t)d.streak, "racers", d.later);
    if (*d.first.id) {
        json_array_insert_new(d.later, 0, describe_try(&d.first, true));
        json_put(line, "you", json_incref(json_array_get(d.later, 0)));
    }
    for (size_t i = 0; i < json_array_size(d.later); i++)
        json_put(json_array_get(d.later, i), "place", json_integer((json_int_t)i + 1));
    standings_add_share(line);
    buffer text = {0};
    standings_add_text(&text, line);
    json_put(line, "message", json_string(buffer_text(&text)));
    buffer_free(&text);
    return line;
}
