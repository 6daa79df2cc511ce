#include "store/people/profiles.h"

#include "kit/base/days.h"
#include "kit/present/listing.h"
#include "kit/present/record_json.h"
#include "store/exclusions.h"
#include "store/games/days.h"
#include "store/games/ratings.h"
#include "store/people/names.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_RECENT = 20, MOST_RIVALS = 10, MOST_POINTS = 100, MOST_SCORES = 100 };

/* Of a long history, evenly spaced points that end with the latest. */
static json_t *read_history(store *s, const char *account, const char *game) {
    sql_row *last =
        sql_run(&s->db, "SELECT max(number) FROM rating_steps WHERE account = ? AND game = ?", "tt",
                account, game);
    int64_t count = last ? sql_integer(last, 0) : 0, points = MIN(count, MOST_POINTS);
    json_t *history = json_array();
    for (int64_t i = 1; i <= points; i++) {
        sql_row *row = sql_run(&s->db,
                               "SELECT rated_at, rating + change FROM rating_steps"
                               " WHERE account = ? AND game = ? AND number = ?",
                               "tti", account, game, count * i / points);
        if (row)
            json_array_append_new(history, json_pack("[II]", (json_int_t)sql_integer(row, 0),
                                                     (json_int_t)llround(sql_real(row, 1))));
    }
    return history;
}

static json_t *read_ratings(store *s, const holder *h, int64_t date, buffer *text) {
    json_t *ratings = json_object();
    for (sql_row *row = sql_run(&s->db, "SELECT game FROM ratings WHERE account = ?", "t", h->id);
         row; row = sql_next(&s->db, row)) {
        const char *game = sql_text(row, 0);
        json_t *entry = rating_as_json(ratings_get(s, h->id, game, date));
        json_put(entry, "history", read_history(s, h->id, game));
        buffer_print(text, "\nRating in %s: ", game);
        rating_add_text(text, entry);
        buffer_print(text, " after %" PRId64 " game%s", json_number_at(entry, "games"),
                     json_number_at(entry, "games") == 1 ? "" : "s");
        json_object_set_new(ratings, game, entry);
    }
    return ratings;
}

static bool add_score(void *user, const parlor_score *score) {
    json_t *list = json_object_get(user, score->is_tally ? "tallies" : "best");
    json_array_append_new(list, score_as_json(score, true));
    return json_array_size(list) < MOST_SCORES;
}

static void add_scores(store *s, const holder *h, json_t *line, buffer *text) {
    parlor_error unused;
    json_t *rows = json_array();
    json_put(line, "best", json_array());
    json_put(line, "tallies", json_array());
    s->ledger->scores(s->ledger, &(parlor_search){.name = h->name, .account = h->id}, add_score,
                      line, &unused);
    json_array_extend(rows, json_object_get(line, "best"));
    json_array_extend(rows, json_object_get(line, "tallies"));
    buffer_add(text, "\n\n");
    listing_add_scores(text, rows);
    json_decref(rows);
}

typedef struct recent {
    json_t *games;
    int seat;
    buffer *text;
} recent;

static bool add_recent(void *user, const parlor_record *r) {
    recent *list = user;
    json_t *entry = record_as_json(r);
    json_put(entry, "seat", json_integer(list->seat));
    if (!r->log)
        json_put(entry, "log_deleted", json_true());
    char day[DAY_TEXT];
    day_write(day_of(r->started), day);
    buffer_print(list->text, "%s\n%s  %s  %s, ",
                 json_array_size(list->games) ? "" : "\n\nRecent games, which `watch ID` shows:",
                 r->id, day, r->game);
    if (r->seats == 1)
        buffer_print(list->text, "%" PRId64 " points", r->score);
    else
        buffer_print(list->text, "%s against %s",
                     r->winner < 0             ? r->result
                     : r->winner == list->seat ? "won"
                                               : "lost",
                     r->players[!list->seat]);
    buffer_print(list->text, "%s%s%s", r->practice ? ", practice" : "", r->voided ? ", void" : "",
                 r->log ? "" : ", moves no longer kept");
    json_array_append_new(list->games, entry);
    return false;
}

/* Games at private tables are listed only for those who played them. */
static json_t *read_recent(store *s, const holder *h, const char *asker, buffer *text) {
    recent list = {json_array(), 0, text};
    parlor_error unused;
    for (sql_row *row =
             sql_run(&s->db,
                     "SELECT id, seat FROM plays WHERE account = ?1 AND account != '' AND ended > 0"
                     " AND (unlisted = 0 OR (?2 != '' AND ?2 IN (account, opponent)))"
                     " ORDER BY ended DESC LIMIT ?3",
                     "tti", h->id, asker, (int64_t)MOST_RECENT);
         row; row = sql_next(&s->db, row)) {
        list.seat = (int)sql_integer(row, 1) != 0;
        s->ledger->games(s->ledger, &(parlor_search){.id = sql_text(row, 0)}, add_recent, &list,
                         &unused);
    }
    return list.games;
}

/* Of thousands of opponents, only a hundred are looked up. That leaves room for deleted ones. */
#define RIVALS(which)                                                                              \
    "SELECT name, wins, draws, losses FROM (SELECT opponent, count(*) AS games,"                   \
    " count(*) FILTER (WHERE outcome = 1) AS wins, count(*) FILTER (WHERE outcome = 2) AS draws,"  \
    " count(*) FILTER (WHERE outcome = 3) AS losses FROM plays"                                    \
    " WHERE account = ?1 AND outcome > 0" which                                                    \
    " GROUP BY opponent ORDER BY games DESC LIMIT 100)"                                            \
    " AS met JOIN accounts ON id = opponent ORDER BY games DESC, name"

static json_t *describe_rival(sql_row *row) {
    return json_pack("{so sI sI sI}", "name", json_safe_string(sql_text(row, 0)), "wins",
                     (json_int_t)sql_integer(row, 1), "draws", (json_int_t)sql_integer(row, 2),
                     "losses", (json_int_t)sql_integer(row, 3));
}

static void add_rivals(store *s, const holder *h, const char *asker, json_t *line, buffer *text) {
    json_t *rivals = json_array();
    for (sql_row *row = sql_run(&s->db, RIVALS("") " LIMIT ?2", "ti", h->id, (int64_t)MOST_RIVALS);
         row; row = sql_next(&s->db, row)) {
        buffer_print(text, "%s\nAgainst %s: %d won, %d drawn, %d lost",
                     json_array_size(rivals) ? "" : "\n", sql_text(row, 0),
                     (int)sql_integer(row, 1), (int)sql_integer(row, 2), (int)sql_integer(row, 3));
        json_array_append_new(rivals, describe_rival(row));
    }
    json_put(line, "rivals", rivals);
    sql_row *versus = sql_run(&s->db, RIVALS(" AND opponent = ?2"), "tt", h->id, asker);
    if (versus)
        json_put(line, "versus", describe_rival(versus));
}

static void describe(store *s, task *t) {
    holder h;
    if (!(*t->operand ? names_require(s, t, t->operand, &h)
                      : names_of_account(s, t->account, &h))) {
        if (!t->reply)
            task_refuse(t, "bad-option", "player takes the name of an account");
        return;
    }
    int64_t streak = days_streak(s, h.id, day_of(t->date));
    bool banned = exclusions_have(s, h.id);
    char day[DAY_TEXT];
    day_write(day_of(h.since), day);
    buffer text = {0};
    buffer_print(&text, "%s, here since %s%s", h.name, day, banned ? ", banned" : "");
    if (streak)
        buffer_print(&text, "\nDaily games in a row: %" PRId64, streak);
    json_t *line = json_pack("{ss ss sI sI so*}", "event", "player", "name", h.name, "since",
                             (json_int_t)h.since, "streak", (json_int_t)streak, "banned",
                             banned ? json_true() : NULL);
    json_put(line, "ratings", read_ratings(s, &h, t->date, &text));
    add_scores(s, &h, line, &text);
    add_rivals(s, &h, t->account, line, &text);
    json_put(line, "recent", read_recent(s, &h, t->account, &text));
    task_answer(t, line, &text);
}

const chore chore_player = {describe, CHORE_NEEDS_GAMES};
