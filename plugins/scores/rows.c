#include "rows.h"

#include "fields.h"
#include "kit/disk/logs.h"

#include <string.h>

enum { TICKS = 1000 }; /* of `played` in a millisecond, within which games follow each other */

#define AS_PARAMETER(column, member, kind) ", ?"
#define AS_UPDATE(column, member, kind) ", " #column " = excluded." #column

/* Of two assignments the later holds. A reading of part of a log must not lower `best`. */
/* clang-format off */
#define PUT_GAME                                                                                   \
    "INSERT INTO games (" RECORD_COLUMNS ", played)"                                               \
    " VALUES (?, ?" RECORD_FIELDS(AS_PARAMETER) ", ?)"                                             \
    " ON CONFLICT (id) DO UPDATE SET log = excluded.log" RECORD_FIELDS(AS_UPDATE)                  \
    ", best = max(best, excluded.best), played = max(played, excluded.played)"
/* clang-format on */

/* A game's own log is right, unless it has lost an end that the ledger has. A copy counts if it
 * goes further, or if it is all that is left. */
static const char PUT_FOUND[] =
    PUT_GAME " WHERE CASE WHEN excluded.hosted AND NOT hosted AND NOT firsthand THEN true"
             " WHEN excluded.log IS log THEN excluded.seq >= seq OR result = ''"
             " WHEN excluded.seq = seq THEN log IS NULL"
             "  OR (log LIKE '%" UNSCORED_LOG_ENDING "' OR NOT firsthand) AND excluded.firsthand"
             " ELSE excluded.seq > seq OR (log IS NULL AND result = '') END";

/* Which side someone took is no reason for a separate tally. */
static const char COUNT[] =
    "INSERT INTO tally VALUES (?1, json_remove(?2, '$.side'), ?3, ?7, ?4, ?5, ?6)"
    " ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws,"
    " losses = losses + excluded.losses";

/* By the name in the game's row, which an older copy of its log may lack. */
static const char RAISE_BEST[] =
    "INSERT INTO best SELECT game, options, player_0, account_0, ?2, 0, id FROM games WHERE id = ?1"
    " ON CONFLICT DO UPDATE SET score = excluded.score, id = excluded.id"
    " WHERE excluded.score > score";

/* Parlor 1.0 has counted the game, but could not say which it was. */
static const char NAME_BEST[] = "UPDATE best SET id = ?5 WHERE game = ?1 AND options = ?2"
                                " AND name = ?3 AND account = '' AND score = ?4 AND id = ''";

#define OF_THE_HOLDER "game = ?1 AND options = ?2 AND name = ?3 AND account = ?4"

/* Reads every game, but only when the one that no longer counts there was its holder's best. */
static const char LOWER_BEST[] =
    "UPDATE best SET (score, id) = (SELECT * FROM (SELECT games.best, games.id FROM games"
    "  WHERE game = ?1 AND options = ?2 AND player_0 = ?3 AND account_0 = ?4"
    "  UNION ALL SELECT inherited, '') ORDER BY 1 DESC LIMIT 1)"
    " WHERE " OF_THE_HOLDER " AND score <= ?5";

void rows_inherit_best(connection *c, const char *game, const char *options, const char *name,
                       int64_t score) {
    if (score > 0)
        sql_run(c,
                "INSERT INTO best VALUES (?1, ?2, ?3, '', ?4, ?4, '') ON CONFLICT DO UPDATE"
                " SET id = iif(?4 > score, '', id), score = max(score, ?4),"
                " inherited = max(inherited, ?4)",
                "ttti", game, options, name, score);
}

static bool counts(connection *c, const parlor_record *r) {
    return !r->voided && !(r->log && str_ends_with(r->log, UNSCORED_LOG_ENDING)) &&
           !(r->predates_ids && sql_number(c, "SELECT count(*) FROM inheritance"));
}

static bool has_outcome(const parlor_record *r) {
    return r->outcomes[0] || r->outcomes[1];
}

/* `times` is 1, or -1 to take a result back. */
static void add_to_tallies(connection *c, const parlor_record *r, int64_t times) {
    for (int seat = 0; seat < r->seats; seat++) {
        parlor_outcome outcome = r->outcomes[seat];
        if (outcome)
            sql_run(c, COUNT, "tttiiit", r->game, r->options, r->players[seat],
                    times * (outcome == PARLOR_COUNTS_AS_WIN),
                    times * (outcome == PARLOR_COUNTS_AS_DRAW),
                    times * (outcome == PARLOR_COUNTS_AS_LOSS), r->accounts[seat]);
    }
}

static void count(connection *c, const parlor_record *r) {
    if (r->best > 0)
        sql_run(c, RAISE_BEST, "ti", r->id, r->best);
    if (has_outcome(r) &&
        sql_run(c, "UPDATE games SET counted = 1 WHERE id = ? AND NOT counted RETURNING 1", "t",
                r->id))
        add_to_tallies(c, r, 1);
}

static void take_result_back(connection *c, const parlor_record *r) {
    add_to_tallies(c, r, -1);
    sql_run(c, "DELETE FROM tally WHERE game = ? AND wins + draws + losses = 0", "t", r->game);
    sql_run(c, "UPDATE games SET counted = 0 WHERE id = ?", "t", r->id);
}

static void take_best_back(connection *c, const parlor_record *r, const char *name, int64_t best) {
    sql_run(c, LOWER_BEST, "tttti", r->game, r->options, name, r->accounts[0], best);
    sql_run(c, "DELETE FROM best WHERE " OF_THE_HOLDER " AND score = 0", "tttt", r->game,
            r->options, name, r->accounts[0]);
}

/* From the date, so that a file which takes this one's place does not use the same ones. */
static int64_t next_mark(connection *c) {
    int64_t latest = sql_number(c, "SELECT max(mark) FROM games WHERE hosted");
    return MAX(latest + 1, unix_milliseconds() * TICKS);
}

typedef enum standing {
    AGREES,    /* with the tallies */
    PREVAILS,  /* the tallies are to have its result, and so must the row */
    OVERRULED, /* the game has ended otherwise, and that stands */
} standing;

/* Copies of a log can be played to different ends. The earlier end stands, in whatever order they
 * are read, so a later one that has been counted is taken back. A record that agrees is given the
 * outcomes that were counted, which a glance at a log does not see. */
static standing reconcile(connection *c, parlor_record *r, bool counted) {
    bool decides = counted && has_outcome(r);
    sql_row *row = r->seats > 1
                       ? sql_run(c, "SELECT " RECORD_COLUMNS " FROM games WHERE id = ? AND counted",
                                 "t", r->id)
                       : NULL;
    if (!row)
        return decides ? PREVAILS : AGREES;
    parlor_record known;
    fields_read(row, &known);
    bool same_log = str_equal(r->log, known.log);
    if (!decides) {
        memcpy(r->outcomes, known.outcomes, sizeof r->outcomes);
        bool same_end = str_equal(r->result, known.result) && r->winner == known.winner;
        return same_end || (r->practice && (same_log || !known.log)) ? AGREES : OVERRULED;
    }
    if (memcmp(r->outcomes, known.outcomes, sizeof r->outcomes) == 0)
        return AGREES;
    if (!same_log && r->updated >= known.updated)
        return OVERRULED;
    take_result_back(c, &known);
    return PREVAILS;
}

/* A game that was hosted from this data folder may also have been joined, watched or downloaded
 * here. The host knows more, so such a copy can only stand in for a log that has gone. */
static bool yields_to_host(connection *c, const parlor_record *r) {
    if (r->hosted || r->firsthand ||
        !sql_run(c, "SELECT 1 FROM games WHERE id = ? AND hosted", "t", r->id))
        return false;
    if (!r->joined)
        sql_run(
            c, "UPDATE games SET log = ? WHERE id = ? AND log IS NULL AND result != '' AND seq = ?",
            "tti", r->log, r->id, (int64_t)r->seq);
    return true;
}

/* A player's first name takes the game's score with it. */
static void put(connection *c, const char *sql, const parlor_record *r, int64_t played) {
    if (yields_to_host(c, r))
        return;
    parlor_record row = *r;
    row.mark = r->hosted ? next_mark(c) : 0;
    row.voided = r->hosted && sql_run(c, "SELECT 1 FROM exclusions WHERE id = ?", "t", r->id);
    bool counted = counts(c, &row);
    row.best = counted ? r->best : 0;
    standing verdict = reconcile(c, &row, counted);
    if (verdict == OVERRULED)
        return;
    char earlier_name[PARLOR_NAME] = "";
    sql_row *renamed =
        sql_run(c, "SELECT player_0, best FROM games WHERE id = ? AND player_0 != ? AND best > 0",
                "tt", r->id, r->players[0]);
    int64_t earlier_best = renamed ? sql_integer(renamed, 1) : 0;
    if (renamed)
        PRINT(earlier_name, "%s", sql_text(renamed, 0));
    sql_row *statement = sql_prepare(c, verdict == PREVAILS ? PUT_GAME : sql);
    if (statement)
        sqlite3_bind_int64(statement->statement, fields_bind(statement, &row), played);
    sql_next(c, statement);
    if (counted)
        count(c, r);
    else if (r->predates_ids)
        sql_run(c, NAME_BEST, "tttit", r->game, r->options, r->players[0], r->best, r->id);
    if (earlier_best)
        take_best_back(c, r, earlier_name, earlier_best);
}

void rows_exclude(connection *c, const char *id, bool allowed) {
    if (allowed) {
        sql_run(c, "DELETE FROM exclusions WHERE id = ?", "t", id);
        return;
    }
    sql_run(c, "INSERT OR IGNORE INTO exclusions VALUES (?)", "t", id);
    sql_row *row =
        sql_run(c, "SELECT " RECORD_COLUMNS " FROM games WHERE id = ? AND NOT voided", "t", id);
    if (!row)
        return;
    parlor_record r;
    fields_read(row, &r);
    if (sql_run(c, "SELECT 1 FROM games WHERE id = ? AND counted", "t", id))
        take_result_back(c, &r);
    sql_run(c, "UPDATE games SET voided = 1, best = 0, mark = ? WHERE id = ?", "it", next_mark(c),
            id);
    sql_run(c, "UPDATE best SET inherited = 0 WHERE game = ? AND id = ? AND inherited = score",
            "tt", r.game, id);
    if (r.seats == 1)
        take_best_back(c, &r, r.players[0], MAX(r.best, r.score));
}

static void note_copy(connection *c, const parlor_record *r, const char *known_log) {
    if (r->log && *known_log && !str_equal(known_log, r->log))
        sql_run(c, "INSERT OR IGNORE INTO copies VALUES (?1, ?2), (?1, ?3)", "ttt", r->id, r->log,
                known_log);
}

static log_state state_of_log(const parlor_record *r) {
    if (r->continuable && !r->shares_log)
        return LOG_OPEN;
    return r->at_table ? LOG_UNSETTLED : LOG_CLOSED;
}

/* The game that was played last comes first, even if the clock has been set back since. A table
 * goes on using its log's old name after that has been renamed, so the name in the row is kept as a
 * copy. */
void rows_put_live(connection *c, const parlor_record *r) {
    int64_t latest =
        r->hosted ? 0 : sql_number(c, "SELECT max(played) FROM games WHERE NOT hosted");
    sql_row *known = sql_run(c, "SELECT log FROM games WHERE id = ?", "t", r->id);
    if (known)
        note_copy(c, r, sql_text(known, 0));
    put(c, PUT_GAME, r, MAX(r->updated * TICKS, latest + 1));
    if (r->log)
        rows_note_log(c, r->log, r->log_size, state_of_log(r));
}

/* A date in the future says nothing about when it was played. Within a millisecond, a game that
 * ended comes before the one that then began. A slow game needs no table until someone comes. */
void rows_put_found(connection *c, const parlor_record *r) {
    parlor_record found = *r;
    sql_row *known = sql_run(c, "SELECT asleep, log, seq FROM games WHERE id = ?", "t", r->id);
    if (known && r->at_table && (uint64_t)sql_integer(known, 2) > r->seq)
        return; /* its table has gone on since the log was read */
    found.asleep = r->continuable && (known ? (int)sql_integer(known, 0) : r->terms.days);
    if (known)
        note_copy(c, r, sql_text(known, 1));
    int64_t played = (r->updated + 1) * TICKS - (*r->result ? 2 : 1);
    put(c, PUT_FOUND, &found, r->updated <= unix_milliseconds() ? played : 0);
}

void rows_note_log(connection *c, const char *name, int64_t size, log_state state) {
    sql_run(c, "INSERT OR REPLACE INTO logs VALUES (?, ?, ?)", "tii", name, size, (int64_t)state);
}

void rows_forget_log(connection *c, const char *name) {
    sql_run(c, "DELETE FROM logs WHERE name = ?", "t", name);
    sql_run(c,
            "UPDATE games SET log = (SELECT name FROM copies JOIN logs ON name = copies.log"
            " WHERE copies.id = games.id) WHERE log = ?",
            "t", name);
}
