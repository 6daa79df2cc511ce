#include "store/games/days.h"

#include "kit/base/days.h"
#include "kit/base/secrets.h"
#include "kit/present/standings.h"
#include "store/exclusions.h"

enum { MOST_LISTED = 50, DEALING_MS = 5000 };

#define TRIES "SELECT name, id, best, milestone, ended, code, account FROM plays"
#define OF_THE_DAY " WHERE daily > 0 AND daily = ?1 AND game = ?2"
#define RANKED OF_THE_DAY " AND best >= 0 AND " NOT_EXCLUDED("account")

static sql_row *find_try(store *s, const task *t) {
    return sql_run(&s->db, TRIES " INDEXED BY tries_of_account" OF_THE_DAY " AND account = ?3",
                   "itt", json_number_at(t->given, "day"), json_text_at(t->given, "game"),
                   t->account);
}

int64_t days_streak(store *s, const char *account, int today) {
    int64_t streak = 0;
    int expected = today;
    for (sql_row *row = sql_run(&s->db,
                                "SELECT DISTINCT daily FROM plays WHERE account = ?"
                                " AND daily > 0 AND daily <= ? ORDER BY daily DESC",
                                "ti", account, (int64_t)today);
         row; row = sql_next(&s->db, row), streak++) {
        int day = (int)sql_integer(row, 0);
        if (day != expected && (streak || day != day_before(today)))
            break;
        expected = day_before(day);
    }
    return streak;
}

static bool claim_try(store *s, const task *t) {
    return sql_run(&s->db,
                   "INSERT INTO dealings VALUES (?1, ?2)"
                   " ON CONFLICT (account) DO UPDATE SET dealt_at = ?2"
                   " WHERE abs(?2 - dealings.dealt_at) > ?3 RETURNING 1",
                   "tii", t->account, t->date, (int64_t)DEALING_MS) != NULL;
}

static void give_try(store *s, task *t) {
    sql_row *earlier = find_try(s, t);
    if (earlier && !sql_integer(earlier, 4)) {
        task_refuse(t, "not-allowed", "your try of today is still going on; `join %s` continues it",
                    sql_text(earlier, 5));
        json_put(t->reply, "table", json_safe_string(sql_text(earlier, 5)));
    } else if (!earlier && (s->is_behind || s->is_unsure)) {
        task_refuse(
            t, "unavailable",
            "the host cannot tell yet whether you have played today; try again in a moment");
    } else if (!earlier && !claim_try(s, t)) {
        task_refuse(t, "not-allowed", "your try of today is just being dealt");
    } else {
        sql_row *row = sql_run(&s->db,
                               "INSERT INTO days VALUES (?, ?, ?) ON CONFLICT (day, game)"
                               " DO UPDATE SET seed = days.seed RETURNING seed",
                               "iti", json_number_at(t->given, "day"),
                               json_text_at(t->given, "game"), (int64_t)secret_number());
        t->found = json_pack("{sI sb}", "seed", (json_int_t)(row ? sql_integer(row, 0) : 0),
                             "practice", earlier != NULL);
    }
}

const chore chore_daily_try = {give_try, CHORE_NEEDS_GAMES | CHORE_MUST_LAST};

static json_t *describe_try(sql_row *row, const task *t, int64_t place, bool final) {
    int64_t score = sql_integer(row, 2);
    bool is_own = str_equal(sql_text(row, 6), t->account);
    return json_pack("{so so sI sI sI sb so so*}", "name", json_safe_string(sql_text(row, 0)), "id",
                     json_safe_string(sql_text(row, 1)), "score", (json_int_t)MAX(score, 0),
                     "place", (json_int_t)place, "milestone", (json_int_t)sql_integer(row, 3),
                     "done", final || sql_integer(row, 4), "table",
                     is_own ? json_safe_string(sql_text(row, 5)) : json_null(), "void",
                     score < 0 ? json_true() : NULL);
}

static int64_t count_above(store *s, const task *t, int64_t score) {
    sql_row *row = sql_run(&s->db, "SELECT count(*) FROM plays" RANKED " AND best > ?3", "iti",
                           json_number_at(t->given, "day"), json_text_at(t->given, "game"), score);
    return row ? sql_integer(row, 0) : 0;
}

static void describe_day(store *s, task *t) {
    int day = (int)json_number_at(t->given, "day");
    const char *game = json_text_at(t->given, "game");
    int64_t remaining = MAX(day_ends(day) - t->date, 0), place = 0, above = -1;
    json_t *racers = json_array();
    for (sql_row *row = sql_run(&s->db, TRIES RANKED " ORDER BY best DESC LIMIT ?3", "iti",
                                (int64_t)day, game, (int64_t)MOST_LISTED);
         row; above = sql_integer(row, 2), row = sql_next(&s->db, row)) {
        if (sql_integer(row, 2) != above)
            place = (int64_t)json_array_size(racers) + 1;
        json_array_append_new(racers, describe_try(row, t, place, !remaining));
    }
    char date[DAY_TEXT];
    day_write(day, date);
    json_t *line =
        json_pack("{ss ss ss ss sb sI sI so}", "event", "standings", "race", "daily", "day", date,
                  "game", game, "final", !remaining, "remaining", (json_int_t)remaining, "total",
                  (json_int_t)count_above(s, t, -1), "racers", racers);
    sql_row *own = *t->account ? find_try(s, t) : NULL;
    if (own)
        json_put(line, "you",
                 describe_try(own, t, count_above(s, t, sql_integer(own, 2)) + 1, !remaining));
    if (*t->account)
        json_put(line, "streak", json_integer(days_streak(s, t->account, day)));
    standings_add_share(line);
    buffer text = {0};
    standings_add_text(&text, line);
    task_answer(t, line, &text);
}

const chore chore_daily_standings = {describe_day, CHORE_NEEDS_GAMES};
