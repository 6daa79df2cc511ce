#include "support/season.h"

#include "kit/base/days.h"
#include "support/ledger.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DAYS = 365, ONE_TODAY_IN = 50 };

typedef struct author {
    season season;
    connection file;
    uint64_t draws;
} author;

typedef struct entry {
    char id[PARLOR_ID];
    int64_t time;
    int seats, winner, day;
    size_t people[2];
    int64_t score;
    bool rated, unfinished;
} entry;

/* From 0 up to 1. */
static double draw(author *a) {
    return (double)(scattered(a->draws++) >> 11) / 0x1p53;
}

static size_t draw_account(author *a, double devotee_share) {
    if (draw(a) < DEVOTEES * devotee_share)
        return (size_t)(draw(a) * DEVOTEES);
    double place = draw(a);
    return DEVOTEES + (size_t)(place * place * (double)(a->season.accounts - DEVOTEES));
}

static size_t draw_guest(author *a) {
    return a->season.accounts + (size_t)(draw(a) * (double)(a->season.people - a->season.accounts));
}

static void draw_game_for_two(author *a, entry *e) {
    e->seats = 2;
    e->rated = draw(a) < 0.8;
    e->people[0] = draw_account(a, 0.005);
    do
        e->people[1] = !e->rated && draw(a) < 0.5 ? draw_guest(a) : draw_account(a, 0.0055);
    while (e->people[1] == e->people[0]);
    e->winner = (int)(draw(a) * 3) - 1;
}

static void draw_game_for_one(author *a, entry *e) {
    bool is_today = e->time >= a->season.begins[TODAY];
    size_t who = draw(a) < 0.25 ? draw_guest(a) : draw_account(a, 0.0135);
    career *c = &a->season.careers[who];
    double luck = draw(a);
    e->seats = 1;
    e->winner = -1;
    e->people[0] = who;
    e->score = 4 * (int64_t)((who < DEVOTEES ? 20000 : 100) + 20000 * luck * luck * luck);
    if (who < a->season.accounts && c->last_try != day_of(e->time) &&
        draw(a) < (is_today || who < DEVOTEES ? 1 : 0.4))
        e->day = c->last_try = day_of(e->time);
    e->unfinished = !e->day && draw(a) < 0.02;
    if (e->day && is_today)
        c->daily_score = e->score;
}

static void note(season *s, const entry *e) {
    for (int seat = 0; seat < e->seats; seat++) {
        career *c = &s->careers[e->people[seat]];
        for (period p = 0; p < PERIODS; p++)
            if (e->time >= s->begins[p])
                c->best[p] = MAX(c->best[p], e->score);
        c->finished += !e->unfinished;
        c->unfinished += e->unfinished;
        c->rated += e->rated;
        c->rated_at = e->rated ? e->time : c->rated_at;
        c->met_first += e->seats == 2 && e->people[1 - seat] == 0;
        if (!e->unfinished)
            PRINT(c->last_game, "%s", e->id);
    }
}

static enrolled describe_seat(const season *s, const entry *e, int seat) {
    enrolled who = {0};
    if (seat < e->seats && e->people[seat] < s->accounts)
        return roll_account(e->people[seat]);
    if (seat < e->seats)
        PRINT(who.name, "g%07zu", e->people[seat]);
    return who;
}

static int64_t outcome_at(const entry *e, int seat) {
    return e->seats == 1       ? 0
           : e->winner < 0     ? PARLOR_COUNTS_AS_DRAW
           : e->winner == seat ? PARLOR_COUNTS_AS_WIN
                               : PARLOR_COUNTS_AS_LOSS;
}

static const char PUT_GAME[] =
    "INSERT INTO games (id, seats, started, updated, moved_at, played, mark, game, options,"
    " player_0, player_1, account_0, account_1, result, winner, outcome_0, outcome_1, score, best,"
    " day, daily, rated, continuable, asleep, turn, scored, counted, table_name, token_0, token_1,"
    " clock, increment, moves, seq, milestone, begun, hosted, firsthand, own_seat, practice,"
    " predates_ids, shares_log, days, unlisted, voided, joined, race, reason)"
    " VALUES (?1, ?2, ?3, ?3, ?3, ?4, ?4, iif(?2 = 1, '2048', 'tictactoe'),"
    " iif(?2 = 1, '{\"rules\":\"classic\",\"size\":4}', '{\"side\":\"x\",\"vs\":\"human\"}'),"
    " ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?13, ?14, ?14 > 0, ?15, ?16, ?16, ?16 - 1, ?2 = 1,"
    " ?2 = 2, upper(substr(?1, 1, 6)), lower(hex(randomblob(32))),"
    " iif(?2 = 1, '', lower(hex(randomblob(32)))), ?15 * 180000, ?15 * 2000, 7 + ?13 / 16,"
    " 9 + ?13 / 16, iif(?2 = 1, 1024, 0), 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, '', '')";

static void write_game(author *a, const entry *e, size_t number) {
    enrolled x = describe_seat(&a->season, e, 0), o = describe_seat(&a->season, e, 1);
    const char *result = e->unfinished   ? ""
                         : e->seats == 1 ? "lost"
                         : e->winner < 0 ? "draw"
                                         : "won";
    sql_run(&a->file, PUT_GAME, "tiiitttttiiiiiii", e->id, (int64_t)e->seats, e->time,
            e->time * MARKS_A_MILLISECOND + (int64_t)number, x.name, o.name, x.id, o.id, result,
            (int64_t)e->winner, outcome_at(e, 0), outcome_at(e, 1), e->score, (int64_t)e->day,
            (int64_t)e->rated, (int64_t)e->unfinished);
}

static const char ADD_UP[] =
    "INSERT INTO best SELECT game, options, player_0, account_0, max(best), 0, id FROM games"
    " WHERE best > 0 GROUP BY player_0;"
    "INSERT INTO tally SELECT 'tictactoe', '{\"vs\":\"human\"}', name, account, sum(outcome = 1),"
    " sum(outcome = 2), sum(outcome = 3) FROM (SELECT player_0 AS name, account_0 AS account,"
    " outcome_0 AS outcome FROM games WHERE counted"
    " UNION ALL SELECT player_1, account_1, outcome_1 FROM games WHERE counted) GROUP BY name";

static int64_t time_of(const season *s, size_t number, size_t games, int64_t now) {
    int64_t today = (int64_t)games / ONE_TODAY_IN, earlier = (int64_t)games - today;
    int64_t past = (int64_t)number - earlier;
    return s->begins[TODAY] +
           (past < 0 ? past * DAYS * DAY_MS / earlier : past * (now - s->begins[TODAY]) / today);
}

season season_play(size_t accounts, size_t games) {
    roll_fill(accounts);
    int64_t now = unix_milliseconds();
    author a = {
        .season = {.accounts = accounts,
                   .people = accounts + accounts / 2,
                   .begins = {day_begins(day_of(now)), day_begins(day_monday(day_of(now)))}},
        .file = bulk_open(SCORE_FILE)};
    a.season.careers = own(mem_alloc(a.season.people, sizeof(career)), free);
    const char *indexes = bulk_drop_indexes(&a.file, "");
    for (size_t i = 0; i < games; i++) {
        entry e = {.time = time_of(&a.season, i, games, now)};
        PRINT(e.id, "%014" PRIx64, scattered(a.draws++) >> 8);
        if (draw(&a) < 0.5)
            draw_game_for_two(&a, &e);
        else
            draw_game_for_one(&a, &e);
        note(&a.season, &e);
        write_game(&a, &e, i);
    }
    sql_script(&a.file, ADD_UP);
    sql_script(&a.file, indexes);
    bulk_close(&a.file);
    return a.season;
}
