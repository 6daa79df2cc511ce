#include "store/games/leaders.h"

#include "kit/base/days.h"
#include "kit/base/text.h"
#include "kit/present/terms.h"
#include "store/exclusions.h"
#include "store/games/ratings.h"

#include <inttypes.h>

/* A few people may have played most of the best games, so more are looked at than are listed. */
enum { MOST_LISTED = 50, MOST_LOOKED_AT = 20000 };

/* Equal values share a place. Releases `entry`, and returns whether there is room for more. */
static bool add_leader(json_t *leaders, json_t *entry, const char *by) {
    size_t count = json_array_size(leaders);
    const json_t *above = json_array_get(leaders, count - 1);
    bool ties = json_equal(json_object_get(above, by), json_object_get(entry, by));
    json_put(entry, "place",
             json_integer(ties ? json_number_at(above, "place") : (json_int_t)count + 1));
    json_array_append_new(leaders, entry);
    return count + 1 < MOST_LISTED;
}

static bool add_score(void *leaders, const parlor_score *score) {
    return add_leader(leaders,
                      json_pack("{so sb sI ss*}", "name", json_safe_string(score->name), "guest",
                                !*score->account, "score", (json_int_t)score->best, "id",
                                *score->id ? score->id : NULL),
                      "score");
}

/* The index has no ids, so only those of the games that are listed are looked up. That search goes
 * down from the score: given `best = ?4`, SQLite would walk up from `best > 0` instead. */
typedef struct period_queries {
    const char *best, *id;
} period_queries;

#define IN(period) " FROM plays WHERE " period " = ?1 AND game = ?2 AND options = ?3 AND best > 0"
#define QUERIES_OF(period)                                                                         \
    {                                                                                              \
        "SELECT name, account, best" IN(period) " ORDER BY best DESC LIMIT ?4",                    \
            "SELECT id" IN(period) " AND best <= ?4 AND account = ?5 AND name = ?6"                \
                                   " ORDER BY best DESC LIMIT 1"                                   \
    }

static const period_queries of_day = QUERIES_OF("day"), of_week = QUERIES_OF("week");

static void read_period(store *s, const json_t *given, const period_queries *sql, int64_t first_day,
                        json_t *leaders) {
    const char *game = json_text_at(given, "game"), *options = json_text_at(given, "options");
    json_t *seen = json_object();
    bool has_room = true;
    for (sql_row *row =
             sql_run(&s->db, sql->best, "itti", first_day, game, options, (int64_t)MOST_LOOKED_AT);
         row && has_room; row = sql_next(&s->db, row)) {
        parlor_score score = {
            .name = sql_text(row, 0), .account = sql_text(row, 1), .best = sql_integer(row, 2)};
        const char *holder = *score.account ? score.account : score.name;
        if (json_object_get(seen, holder))
            continue;
        json_put(seen, holder, json_null());
        if (exclusions_have(s, score.account))
            continue;
        const sql_row *played = sql_run(&s->db, sql->id, "ittitt", first_day, game, options,
                                        score.best, score.account, score.name);
        score.id = played ? sql_text(played, 0) : "";
        has_room = add_score(leaders, &score);
    }
    json_decref(seen);
}

/* Stored deviations only grow with rest, so the query leaves out none that is settled. */
static void read_ratings(store *s, const task *t, int64_t since, json_t *leaders) {
    static const char settled[] =
        "SELECT account, (SELECT name FROM accounts WHERE id = account) FROM ratings"
        " WHERE game = ?1 AND rated_at >= ?2 AND deviation <= ?3"
        " AND " NOT_EXCLUDED("account") " ORDER BY rating DESC LIMIT 1000";
    const char *game = json_text_at(t->given, "game");
    bool has_room = true;
    for (sql_row *row = sql_run(&s->db, settled, "tii", game, since, (int64_t)GLICKO_SETTLED);
         row && has_room; row = sql_next(&s->db, row)) {
        rating r = ratings_get(s, sql_text(row, 0), game, t->date);
        if (r.glicko.deviation > GLICKO_SETTLED)
            continue;
        json_t *entry = rating_as_json(r);
        json_put(entry, "name", json_safe_string(sql_text(row, 1)));
        has_room = add_leader(leaders, entry, "rating");
    }
}

static void add_text(buffer *text, const json_t *leaders, bool for_two) {
    for (size_t i = 0; i < json_array_size(leaders); i++) {
        const json_t *entry = json_array_get(leaders, i);
        buffer name = {0};
        name_add_marked(&name, json_text_at(entry, "name"), mark_of_entry(entry));
        buffer_print(text, "\n%3" PRId64 ". ", json_number_at(entry, "place"));
        text_add_padded(text, buffer_text(&name), 24);
        buffer_free(&name);
        buffer_add(text, " ");
        if (for_two) {
            rating_add_text(text, entry);
            buffer_print(text, "  %" PRId64 " game%s", json_number_at(entry, "games"),
                         json_number_at(entry, "games") == 1 ? "" : "s");
        } else {
            buffer_print(text, "%7" PRId64 "  %s", json_number_at(entry, "score"),
                         json_text_at(entry, "id"));
        }
    }
    if (!json_array_size(leaders))
        buffer_add(text,
                   for_two
                       ? "\nNobody has a settled rating yet; that takes about a dozen rated games."
                       : "\nNo scores yet.");
}

static void list_leaders(store *s, task *t) {
    const char *game = json_text_at(t->given, "game"), *options = json_text_at(t->given, "options");
    const char *period = json_text_at(t->given, "period");
    bool for_two = json_flag_at(t->given, "for_two");
    bool is_day = str_equal(period, "today"), is_all = str_equal(period, "all");
    int first_day = is_day ? day_of(t->date) : day_monday(day_of(t->date));
    json_t *leaders = json_array();
    parlor_error unused;
    if (for_two) {
        read_ratings(s, t, is_all ? 0 : day_begins(first_day), leaders);
    } else if (!is_all) {
        read_period(s, t->given, is_day ? &of_day : &of_week, first_day, leaders);
    } else if (s->ledger->scores(s->ledger, &(parlor_search){.game = game, .options = options},
                                 add_score, leaders, &unused) < 0) {
        json_decref(leaders);
        task_refuse(t, "unavailable", "the host cannot read its records now");
        return;
    }
    json_t *shown = for_two ? json_object() : json_loads(options, 0, NULL);
    buffer text = {0};
    buffer_print(&text, "The best at %s, %s%s", game,
                 is_day   ? "today"
                 : is_all ? "all time"
                          : "this week",
                 json_object_size(shown) ? ", " : "");
    json_describe_options(&text, shown);
    add_text(&text, leaders, for_two);
    task_answer(t,
                json_pack("{ss ss so ss so}", "event", "leaders", "game", game, "options", shown,
                          "period", period, "leaders", leaders),
                &text);
}

const chore chore_leaders = {list_leaders, CHORE_NEEDS_GAMES};
