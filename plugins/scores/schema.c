#include "schema.h"

static const char VERSION_1[] =
    "CREATE TABLE best (game TEXT NOT NULL, options TEXT NOT NULL, name TEXT NOT NULL,"
    "  score INTEGER NOT NULL, PRIMARY KEY (game, options, name)) WITHOUT ROWID;"
    "CREATE TABLE tally (game TEXT NOT NULL, options TEXT NOT NULL, name TEXT NOT NULL,"
    "  wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,"
    "  PRIMARY KEY (game, options, name)) WITHOUT ROWID;";

/* `games` has the fields of a parlor_record, and two more: `played` orders games by when they were
 * last played here, whatever the clock said; `counted` is set once the tallies have the result.
 *
 * `best` and `tally` gain `account`, since a guest may have had an account's name. `best` also
 * gains the `id` of its game, and `inherited`, the best score of those games that have no row in
 * `games`.
 *
 * Columns of a key come first, or the check of SQLite 3.40 finds NULLs that are not there.
 *
 * `exclusions` has the ids of games that are void, and of accounts whose scores are hidden.
 *
 * `logs` has each log that has been seen, with its size then. `open` is its log_state.
 *
 * `copies` has the logs of each game that has been seen in more than one.
 *
 * `inheritance` has a row if the scores began as those of Parlor 1.0, which already count the games
 * that it logged, and others whose logs are gone. */
static const char VERSION_2[] =
    "ALTER TABLE best RENAME TO best_1;"
    "ALTER TABLE tally RENAME TO tally_1;"
    "CREATE TABLE best (game TEXT NOT NULL, options TEXT NOT NULL, name TEXT NOT NULL,"
    "  account TEXT NOT NULL, score INT NOT NULL, inherited INT NOT NULL, id TEXT NOT NULL,"
    "  PRIMARY KEY (game, options, name, account)) WITHOUT ROWID;"
    "CREATE TABLE tally (game TEXT NOT NULL, options TEXT NOT NULL, name TEXT NOT NULL,"
    "  account TEXT NOT NULL, wins INT NOT NULL, draws INT NOT NULL, losses INT NOT NULL,"
    "  PRIMARY KEY (game, options, name, account)) WITHOUT ROWID;"
    "INSERT INTO best SELECT game, options, name, '', score, score, '' FROM best_1;"
    "INSERT INTO tally SELECT game, options, name, '', wins, draws, losses FROM tally_1;"
    "DROP TABLE best_1;"
    "DROP TABLE tally_1;"
    "CREATE INDEX best_in_order ON best (game, options, score DESC, name);"
    "CREATE INDEX tally_in_order ON tally (game, options, wins DESC, draws DESC, losses, name);"
    "CREATE TABLE exclusions (id TEXT PRIMARY KEY) WITHOUT ROWID;"
    "CREATE TABLE games (id TEXT NOT NULL, game TEXT, options TEXT, table_name TEXT, seats INT,"
    "  own_seat INT, player_0 TEXT, player_1 TEXT, token_0 TEXT, token_1 TEXT, started INT,"
    "  updated INT, seq INT, result TEXT, winner INT, score INT, moves INT, scored INT, begun INT,"
    "  practice INT, daily INT, hosted INT, firsthand INT, continuable INT, asleep INT, best INT,"
    "  outcome_0 INT, outcome_1 INT, predates_ids INT, shares_log INT, log TEXT, played INT,"
    "  account_0 TEXT, account_1 TEXT, clock INT, increment INT, days INT, day INT, rated INT,"
    "  unlisted INT, race TEXT, moved_at INT, turn INT, milestone INT, voided INT, mark INT,"
    "  reason TEXT, joined INT, bot_0 INT, bot_1 INT, counted INT NOT NULL DEFAULT 0);"
    "CREATE UNIQUE INDEX by_id ON games (id);"
    "CREATE INDEX by_log ON games (log);"
    "CREATE INDEX by_start ON games (started);"
    "CREATE INDEX local_by_start ON games (started) WHERE NOT hosted;"
    "CREATE INDEX local_by_play ON games (played) WHERE NOT hosted;"
    "CREATE INDEX unfinished_by_play ON games (played) WHERE continuable AND NOT hosted;"
    "CREATE INDEX awake ON games (started) WHERE continuable AND hosted AND NOT asleep;"
    "CREATE INDEX by_token_0 ON games (token_0) WHERE token_0 != '';"
    "CREATE INDEX by_token_1 ON games (token_1) WHERE token_1 != '';"
    "CREATE INDEX by_account_0 ON games (account_0) WHERE continuable AND account_0 != '';"
    "CREATE INDEX by_account_1 ON games (account_1) WHERE continuable AND account_1 != '';"
    "CREATE INDEX ended_by_account_0 ON games (account_0) WHERE result != '' AND account_0 != '';"
    "CREATE INDEX ended_by_account_1 ON games (account_1) WHERE result != '' AND account_1 != '';"
    "CREATE INDEX by_race ON games (race) WHERE race != '';"
    "CREATE INDEX by_mark ON games (mark) WHERE hosted;"
    "CREATE INDEX local_dailies ON games (started) WHERE daily AND NOT hosted;"
    "CREATE TABLE logs (name TEXT PRIMARY KEY, size INT NOT NULL, open INT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE copies (id TEXT, log TEXT, PRIMARY KEY (id, log)) WITHOUT ROWID;"
    "CREATE TABLE inheritance (from_version INT);"
    "PRAGMA user_version = 2;";

int64_t schema_check(connection *c) {
    static const char *const as_expected[SCHEMA_VERSION + 1] = {
        "SELECT count(*) = 0 FROM sqlite_schema",
        "SELECT count(*) = 2 FROM sqlite_schema WHERE name IN ('best', 'tally')",
        "SELECT count(*) = 7 FROM sqlite_schema"
        " WHERE name IN ('best', 'tally', 'games', 'logs', 'copies', 'inheritance', 'exclusions')"};
    int64_t version = sql_number(c, "PRAGMA user_version");
    if (version > SCHEMA_VERSION)
        c->status = SCHEMA_IS_NEWER;
    else if ((version < 0 || !sql_number(c, as_expected[version])) && c->status == SQLITE_OK)
        c->status = SQLITE_CORRUPT;
    return version;
}

void schema_bring_up_to_date(connection *c) {
    sql_script(c, "BEGIN IMMEDIATE");
    int64_t version = schema_check(c);
    if (version < 1)
        sql_script(c, VERSION_1);
    if (version < 2)
        sql_script(c, VERSION_2);
    if (version == 1)
        sql_script(c, "INSERT INTO inheritance VALUES (1)");
    sql_script(c, "COMMIT");
}
