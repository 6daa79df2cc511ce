#include "store/games/ratings.h"

#include "kit/base/days.h"

#include <math.h>

rating ratings_get(store *s, const char *account, const char *game, int64_t date) {
    sql_row *row = sql_run(&s->db,
                           "SELECT rating, deviation, volatility, games, rated_at FROM ratings"
                           " WHERE account = ? AND game = ?",
                           "tt", account, game);
    if (!row)
        return (rating){.glicko = GLICKO_NEWCOMER};
    rating r = {{sql_real(row, 0), sql_real(row, 1), sql_real(row, 2)},
                sql_integer(row, 3),
                sql_integer(row, 4)};
    int64_t weeks = MAX(date - r.rated_at, 0) / (7 * (int64_t)DAY_MS);
    r.glicko = glicko_rest(r.glicko, (double)weeks);
    return r;
}

static double to_hundredths(double value) {
    return round(value * 100) / 100;
}

json_t *rating_as_json(rating r) {
    return json_pack("{sf sf sI sb}", "rating", to_hundredths(r.glicko.rating), "deviation",
                     to_hundredths(r.glicko.deviation), "games", (json_int_t)r.games, "provisional",
                     r.glicko.deviation > GLICKO_SETTLED);
}

void rating_add_text(buffer *out, const json_t *entry) {
    buffer_print(out, "%ld%s", lround(json_real_at(entry, "rating")),
                 json_flag_at(entry, "provisional") ? "?" : "");
}

static void put(store *s, const char *account, const char *game, rating r) {
    sql_run(&s->db,
            "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
            " ON CONFLICT (account, game) DO UPDATE"
            " SET rating = ?3, deviation = ?4, volatility = ?5, games = ?6, rated_at = ?7",
            "ttrrrii", account, game, r.glicko.rating, r.glicko.deviation, r.glicko.volatility,
            r.games, r.rated_at);
}

void ratings_count(store *s, const parlor_record *r) {
    if (sql_run(&s->db, "SELECT 1 FROM rating_steps WHERE id = ?", "t", r->id))
        return;
    rating before[] = {ratings_get(s, r->accounts[0], r->game, r->updated),
                       ratings_get(s, r->accounts[1], r->game, r->updated)};
    for (int seat = 0; seat < 2; seat++) {
        glicko old = before[seat].glicko;
        glicko_game game = {before[1 - seat].glicko, r->winner < 0 ? 0.5 : r->winner == seat};
        rating after = {glicko_update(old, &game, 1), before[seat].games + 1,
                        MAX(r->updated, before[seat].rated_at)};
        put(s, r->accounts[seat], r->game, after);
        sql_run(&s->db,
                "INSERT INTO rating_steps"
                " SELECT ?1, ?2, coalesce(max(number), 0) + 1, ?3, ?4, ?5, ?6, ?7, ?8"
                " FROM rating_steps WHERE account = ?1 AND game = ?2",
                "tttirrrr", r->accounts[seat], r->game, r->id, after.rated_at,
                after.glicko.rating - old.rating, old.rating, old.deviation, old.volatility);
    }
}

/* After a player's latest game, all is as it was before. After an earlier one, only the points go
 * back, since the later games' opponents are not to be touched. */
static void take_step_back(store *s, sql_row *step) {
    char account[PARLOR_ID], game[sizeof((parlor_record *)0)->game];
    PRINT(account, "%s", sql_text(step, 0));
    PRINT(game, "%s", sql_text(step, 1));
    int64_t number = sql_integer(step, 2);
    double change = sql_real(step, 3);
    glicko before = {sql_real(step, 4), sql_real(step, 5), sql_real(step, 6)};
    rating r = ratings_get(s, account, game, 0);
    sql_run(&s->db, "DELETE FROM rating_steps WHERE account = ? AND game = ? AND number = ?", "tti",
            account, game, number);
    if (sql_run(&s->db,
                "UPDATE rating_steps SET rating = rating - ? WHERE account = ? AND game = ?"
                " AND number > ? RETURNING 1",
                "rtti", change, account, game, number))
        r.glicko.rating -= change;
    else
        r.glicko = before;
    r.games--;
    put(s, account, game, r);
    sql_run(&s->db, "DELETE FROM ratings WHERE account = ? AND game = ? AND games <= 0", "tt",
            account, game);
}

void ratings_take_back(store *s, const char *id) {
    static const char steps[] =
        "SELECT account, game, number, change, rating, deviation, volatility"
        " FROM rating_steps WHERE id = ? LIMIT 1";
    for (sql_row *step; (step = sql_run(&s->db, steps, "t", id));)
        take_step_back(s, step);
}

bool ratings_change(store *s, const char *id, const char *account, double *change) {
    sql_row *step =
        sql_run(&s->db, "SELECT change FROM rating_steps WHERE id = ? AND account || '' = ?", "tt",
                id, account);
    *change = step ? to_hundredths(sql_real(step, 0)) : 0;
    return step != NULL;
}

static void describe_table(store *s, task *t) {
    const char *id = json_text_at(t->given, "id"), *game = json_text_at(t->given, "game");
    json_t *players = json_array();
    buffer text = {0};
    for (size_t seat = 0; seat < PARLOR_MAX_SEATS; seat++) {
        const char *account =
            json_string_value(json_array_get(json_object_get(t->given, "accounts"), seat));
        const char *name =
            json_string_value(json_array_get(json_object_get(t->given, "names"), seat));
        json_t *entry = rating_as_json(ratings_get(s, account, game, t->date));
        json_put(entry, "name", json_string(name));
        buffer_print(&text, "%s%s ", seat ? ", " : "Ratings: ", name);
        rating_add_text(&text, entry);
        double change;
        if (ratings_change(s, id, account, &change)) {
            json_put(entry, "change", json_real(change));
            buffer_print(&text, " (%+ld)", lround(change));
        }
        json_array_append_new(players, entry);
    }
    task_answer(
        t,
        json_pack("{ss ss ss so}", "event", "ratings", "id", id, "game", game, "players", players),
        &text);
}

const chore chore_ratings_at_table = {describe_table, CHORE_NEEDS_GAMES};

static void find_own(store *s, task *t) {
    t->found = rating_as_json(ratings_get(s, t->account, t->operand, t->date));
}

const chore chore_own_rating = {find_own, CHORE_NEEDS_GAMES};
