#include "store/schema.h"

#include "store/people/likeness.h"
#include "store/people/names.h"

enum { SCHEMA_VERSION = 1 };

/* Times are Unix milliseconds, and days are YYYYMMDD.
 *
 * `facts` has numbers by name: the `mark` up to which the ledger has been read, when a host was
 * last `alive`, how many `orders` the operator has given, and the `unicode` version of `names`.
 *
 * `names` has the likenesses of each account's name.
 *
 * `keys` has the SHA-256 hash of each secret. Its `kind` is a key_kind, and `device` its number.
 *
 * `exclusions` has banned and deleted accounts, and void games. `passed_on` says that the ledger
 * knows; `lifted` rows are only kept until it does.
 *
 * `plays` has a row for each account in a hosted game, and for a guest's game for one. `ended` is 0
 * while it is unfinished, `best` is -1 if it is void, `daily` is the day of a ranked try, and `due`
 * is when the game has to be woken, on a scale that leaves out `downtimes`.
 *
 * `rating_steps` has each rated game's effect on each player, and the rating before it.
 *
 * `days` has the seed of each daily game, and `dealings` when an account was last dealt a ranked
 * try, which is a moment before `plays` has it.
 *
 * `unheard` has the games that ended while an account was not connected, until it has been told.
 *
 * `invitations` has in `game`, as JSON, each table that waits for the second player of a slow game.
 *
 * `races` has each race that has begun, as JSON: its `race` line, and its final `standings`. */
static const char VERSION_1[] =
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value INT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE downtimes (since INT PRIMARY KEY, until INT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE accounts (id TEXT PRIMARY KEY, name TEXT NOT NULL, since INT NOT NULL,"
    "  devices_added INT NOT NULL DEFAULT 0, revoked_at INT NOT NULL DEFAULT 0) WITHOUT ROWID;"
    "CREATE TABLE names (likeness TEXT PRIMARY KEY, account TEXT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE keys (hash TEXT PRIMARY KEY, account TEXT NOT NULL, kind INT NOT NULL,"
    "  device INT NOT NULL, label TEXT NOT NULL, added INT NOT NULL,"
    "  seen INT NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX keys_by_account ON keys (account, kind, device);"
    "CREATE TABLE exclusions (id TEXT PRIMARY KEY, lifted INT NOT NULL,"
    "  passed_on INT NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX exclusions_to_pass_on ON exclusions (id) WHERE passed_on = 0;"
    "CREATE TABLE plays (id TEXT NOT NULL, seat INT NOT NULL, account TEXT NOT NULL,"
    "  name TEXT NOT NULL, game TEXT NOT NULL, options TEXT NOT NULL, code TEXT NOT NULL,"
    "  unlisted INT NOT NULL, day INT NOT NULL, week INT NOT NULL, ended INT NOT NULL,"
    "  best INT NOT NULL, milestone INT NOT NULL, outcome INT NOT NULL, opponent TEXT NOT NULL,"
    "  daily INT NOT NULL, due INT NOT NULL);"
    "CREATE UNIQUE INDEX plays_by_id ON plays (id, seat);"
    "CREATE INDEX plays_of_day ON plays (day, game, options, best, account, name) WHERE best > 0;"
    "CREATE INDEX plays_of_week ON plays (week, game, options, best, account, name)"
    "  WHERE best > 0;"
    "CREATE INDEX plays_ended ON plays (account, ended) WHERE account != '' AND ended > 0;"
    "CREATE INDEX plays_against ON plays (account, opponent, outcome) WHERE outcome > 0;"
    "CREATE INDEX tries_of_day ON plays (daily, game, best, account) WHERE daily > 0;"
    "CREATE INDEX tries_of_account ON plays (account, daily) WHERE daily > 0;"
    "CREATE INDEX plays_due ON plays (due) WHERE due > 0;"
    "CREATE TABLE ratings (account TEXT, game TEXT, rating REAL NOT NULL, deviation REAL NOT NULL,"
    "  volatility REAL NOT NULL, games INT NOT NULL, rated_at INT NOT NULL,"
    "  PRIMARY KEY (account, game)) WITHOUT ROWID;"
    "CREATE INDEX ratings_in_order ON ratings (game, rating, rated_at, deviation);"
    "CREATE TABLE rating_steps (account TEXT, game TEXT, number INT, id TEXT NOT NULL,"
    "  rated_at INT NOT NULL, change REAL NOT NULL, rating REAL NOT NULL, deviation REAL NOT NULL,"
    "  volatility REAL NOT NULL, PRIMARY KEY (account, game, number)) WITHOUT ROWID;"
    "CREATE INDEX rating_steps_by_id ON rating_steps (id);"
    "CREATE TABLE days (day INT, game TEXT, seed INT NOT NULL,"
    "  PRIMARY KEY (day, game)) WITHOUT ROWID;"
    "CREATE TABLE dealings (account TEXT PRIMARY KEY, dealt_at INT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE unheard (account TEXT, id TEXT, PRIMARY KEY (account, id)) WITHOUT ROWID;"
    "CREATE TABLE invitations (code TEXT PRIMARY KEY, until INT NOT NULL, game TEXT NOT NULL);"
    "CREATE TABLE races (code TEXT PRIMARY KEY, race TEXT NOT NULL, standings TEXT);"
    "CREATE INDEX races_running ON races (code) WHERE standings IS NULL;";

static bool is_ours(connection *c, int64_t version) {
    return c->server ||
           sql_number(c, version ? "SELECT count(*) FROM sqlite_schema WHERE name = 'accounts'"
                                 : "SELECT count(*) = 0 FROM sqlite_schema");
}

int64_t schema_check(connection *c) {
    int64_t version = sql_version(c);
    bool fits = is_ours(c, version);
    if (c->status == SQLITE_OK)
        c->status = version > SCHEMA_VERSION ? SCHEMA_IS_NEWER : fits ? SQLITE_OK : SQLITE_CORRUPT;
    return version;
}

/* The hosts of a site may differ in their Unicode, and must not undo each other's work. */
static bool has_other_unicode(store *s) {
    int64_t known = fact_get(s, "unicode");
    return s->server ? known < likeness_version() : known != likeness_version();
}

void schema_bring_up_to_date(store *s) {
    connection *c = &s->db;
    schema_check(c);
    if (!c->server)
        sql_script(c, "PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL;"
                      " PRAGMA secure_delete = ON");
    sql_script(c, "BEGIN IMMEDIATE");
    if (schema_check(c) == 0) {
        sql_script(c, VERSION_1);
        sql_set_version(c, 1);
    }
    if (has_other_unicode(s)) {
        names_make_again(s);
        fact_set(s, "unicode", likeness_version());
    }
    sql_reset_all(c);
    sql_script(c, "COMMIT");
}
