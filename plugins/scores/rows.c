#include "rows.h"

#include "fields.h"
#include "kit/io/logs.h"

enum { TICKS = 1000 }; /* of `played` in a millisecond, within which games follow each other */

#define AS_PARAMETER(column, member, kind) ", ?"
#define AS_UPDATE(column, member, kind) ", " #column " = excluded." #column

#define PUT_GAME                                                                                   \
    "INSERT INTO games (" RECORD_COLUMNS ", played) VALUES (?, ?" RECORD_FIELDS(                   \
        AS_PARAMETER) ", ?) ON CONFLICT (id) DO UPDATE SET log = excluded.log,"                    \
                      " played = max(played, excluded.played)" RECORD_FIELDS(AS_UPDATE)

/* A game's own log is right, unless it has lost an end that the ledger has. A copy counts if it
 * goes further, or if it is all that is left. */
static const char PUT_FOUND[] =
    PUT_GAME " WHERE CASE WHEN excluded.log IS log THEN excluded.seq >= seq OR result = ''"
             " WHEN excluded.seq = seq THEN log IS NULL"
             "  OR (log LIKE '%" UNSCORED_LOG_ENDING "' OR NOT firsthand) AND excluded.firsthand"
             " ELSE excluded.seq > seq OR (log IS NULL AND result = '') END";

/* Which side someone took is no reason for a separate tally. */
static const char COUNT[] =
    "INSERT INTO tally VALUES (?1, json_remove(?2, '$.side'), ?3, ?4, ?5, ?6)"
    " ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws,"
    " losses = losses + excluded.losses";

/* By the name in the game's row, which an older copy of its log may lack. */
static const char RAISE_BEST[] =
    "INSERT INTO best SELECT game, options, player_0, ?2, 0 FROM games WHERE id = ?1"
    " ON CONFLICT DO UPDATE SET score = excluded.score WHERE excluded.score > score";

/* Reads every game, but only when the one that has changed hands was its name's best. */
static const char LOWER_BEST[] =
    "UPDATE best SET score = max(inherited, (SELECT coalesce(max(best), 0) FROM games"
    "  WHERE game = ?1 AND options = ?2 AND player_0 = ?3))"
    " WHERE game = ?1 AND options = ?2 AND name = ?3 AND score <= ?4";

void rows_inherit_best(connection *c, const char *game, const char *options, const char *name,
                       int64_t score) {
    if (score > 0)
        sql_run(c,
                "INSERT INTO best VALUES (?1, ?2, ?3, ?4, ?4) ON CONFLICT DO UPDATE"
                " SET score = max(score, ?4), inherited = max(inherited, ?4)",
                "ttti", game, options, name, score);
}

static bool counts(connection *c, const parlor_record *r) {
    return !(r->log && str_ends_with(r->log, UNSCORED_LOG_ENDING)) &&
           !(r->predates_ids && sql_number(c, "SELECT count(*) FROM inheritance"));
}

static void count(connection *c, const parlor_record *r) {
    if (r->best > 0)
        sql_run(c, RAISE_BEST, "ti", r->id, r->best);
    if ((!r->outcomes[0] && !r->outcomes[1]) ||
        !sql_run(c, "UPDATE games SET counted = 1 WHERE id = ? AND NOT counted RETURNING 1", "t",
                 r->id))
        return;
    for (int seat = 0; seat < r->seats; seat++) {
        parlor_outcome outcome = r->outcomes[seat];
        if (outcome)
            sql_run(c, COUNT, "tttiii", r->game, r->options, r->players[seat],
                    (int64_t)(outcome == PARLOR_COUNTS_AS_WIN),
                    (int64_t)(outcome == PARLOR_COUNTS_AS_DRAW),
                    (int64_t)(outcome == PARLOR_COUNTS_AS_LOSS));
    }
}

/* A player's first name takes the game's score with it. */
static void put(connection *c, const char *sql, const parlor_record *r, int64_t played) {
    parlor_record row = *r;
    bool counted = counts(c, r);
    row.best = counted ? r->best : 0;
    char earlier_name[PARLOR_NAME] = "";
    sqlite3_stmt *renamed =
        sql_run(c, "SELECT player_0, best FROM games WHERE id = ? AND player_0 != ? AND best > 0",
                "tt", r->id, r->players[0]);
    int64_t earlier_best = renamed ? sqlite3_column_int64(renamed, 1) : 0;
    if (renamed)
        PRINT(earlier_name, "%s", sql_text(renamed, 0));
    sqlite3_stmt *statement = sql_prepare(c, sql);
    if (statement)
        sqlite3_bind_int64(statement, fields_bind(statement, &row), played);
    sql_next(c, statement);
    if (counted)
        count(c, r);
    if (!earlier_best)
        return;
    sql_run(c, LOWER_BEST, "ttti", r->game, r->options, earlier_name, earlier_best);
    sql_run(c, "DELETE FROM best WHERE game = ? AND options = ? AND name = ? AND score = 0", "ttt",
            r->game, r->options, earlier_name);
}

/* The game that was played last comes first, even if the clock has been set back since. */
void rows_put_live(connection *c, const parlor_record *r) {
    int64_t latest =
        r->hosted ? 0 : sql_number(c, "SELECT max(played) FROM games WHERE NOT hosted");
    put(c, PUT_GAME, r, MAX(r->updated * TICKS, latest + 1));
    if (r->log)
        rows_note_log(c, r->log, r->log_size, r->at_table || (r->continuable && !r->shares_log));
}

/* A date in the future says nothing about when it was played. Within a millisecond, a game that
 * ended comes before the one that then began. */
void rows_put_found(connection *c, const parlor_record *r) {
    parlor_record found = *r;
    sqlite3_stmt *known = sql_run(c, "SELECT asleep, log FROM games WHERE id = ?", "t", r->id);
    found.asleep = known && sqlite3_column_int(known, 0) && r->continuable;
    if (known && r->log && *sql_text(known, 1) && !str_equal(sql_text(known, 1), r->log))
        sql_run(c, "INSERT OR IGNORE INTO copies VALUES (?1, ?2), (?1, ?3)", "ttt", r->id, r->log,
                sql_text(known, 1));
    int64_t played = (r->updated + 1) * TICKS - (*r->result ? 2 : 1);
    put(c, PUT_FOUND, &found, r->updated <= unix_milliseconds() ? played : 0);
}

void rows_note_log(connection *c, const char *name, int64_t size, bool open) {
    sql_run(c, "INSERT OR REPLACE INTO logs VALUES (?, ?, ?)", "tii", name, size, (int64_t)open);
}

void rows_forget_log(connection *c, const char *name) {
    sql_run(c, "DELETE FROM logs WHERE name = ?", "t", name);
    sql_run(c,
            "UPDATE games SET log = (SELECT name FROM copies JOIN logs ON name = copies.log"
            " WHERE copies.id = games.id) WHERE log = ?",
            "t", name);
}
