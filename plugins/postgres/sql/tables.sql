-- Version 1 of the schema, with hosts.sql and games.sql. The club and the progress plugin add
-- tables of their own. Dates are Unix milliseconds.

-- A host's lease. `tag` is the application_name of all its connections, and `pid` is one of them.
-- `date` is what its own clock said when it was last `seen`.
CREATE TABLE hosts (
    id bigint PRIMARY KEY,
    tag text NOT NULL,
    pid int NOT NULL,
    seen timestamptz NOT NULL,
    date bigint NOT NULL);
CREATE SEQUENCE host_ids;

-- Tables and races, as parlor/site.h describes them. An orphan has no `host`, and keeps its
-- `left_at` until a new owner has published it. `is_news` lasts until that owner has been told.
CREATE TABLE places (
    code text COLLATE "C" PRIMARY KEY,
    is_table bool NOT NULL DEFAULT false,
    bunch text NOT NULL,
    game text COLLATE "C",
    token_0 text COLLATE "C",
    token_1 text COLLATE "C",
    unkept text,
    account_0 text COLLATE "C",
    account_1 text COLLATE "C",
    listing text,
    interest bigint NOT NULL DEFAULT 0,
    facts text NOT NULL,
    host bigint,
    left_at bigint,
    is_news bool NOT NULL DEFAULT false) WITH (fillfactor = 70);
CREATE INDEX ON places (game) WHERE game IS NOT NULL;
CREATE INDEX ON places (token_0) WHERE token_0 IS NOT NULL;
CREATE INDEX ON places (token_1) WHERE token_1 IS NOT NULL;
CREATE INDEX ON places (account_0) WHERE account_0 IS NOT NULL;
CREATE INDEX ON places (account_1) WHERE account_1 IS NOT NULL;
CREATE INDEX ON places (bunch) WHERE host IS NULL;
CREATE INDEX ON places (host) WHERE is_news;

-- A game that a host has woken. Any other is kept from a second host by its place.
CREATE TABLE holds (
    game text COLLATE "C" PRIMARY KEY,
    host bigint NOT NULL REFERENCES hosts ON DELETE CASCADE);

-- The logs, in pieces of whole lines that are numbered from 0.
CREATE TABLE lines (
    game text COLLATE "C",
    number int,
    lines text NOT NULL,
    PRIMARY KEY (game, number));

-- The fields of a parlor_record, with flags as 0 or 1. Only a game's owner writes its row, so
-- `voided` and `mark` are not kept here but in `excluded` and `revisions`.
CREATE TABLE games (
    id text COLLATE "C" PRIMARY KEY, game text, options text, table_name text, seats int,
    own_seat int, player_0 text, player_1 text, token_0 text COLLATE "C", token_1 text COLLATE "C",
    account_0 text COLLATE "C", account_1 text COLLATE "C", bot_0 int, bot_1 int, clock bigint,
    increment bigint, days int, day int, rated int, unlisted int, race text COLLATE "C",
    moved_at bigint, turn int, milestone bigint, started bigint, updated bigint, seq bigint,
    result text, reason text, winner int, score bigint, moves bigint, scored int, begun int,
    practice int, daily int, hosted int, joined int, firsthand int, continuable int, asleep int,
    best bigint, outcome_0 int, outcome_1 int, predates_ids int, shares_log int, log text)
    WITH (fillfactor = 90);
CREATE INDEX ON games (started);
CREATE INDEX ON games (token_0) WHERE token_0 != '';
CREATE INDEX ON games (token_1) WHERE token_1 != '';
CREATE INDEX ON games (account_0, continuable) WHERE account_0 != '';
CREATE INDEX ON games (account_1, continuable) WHERE account_1 != '';
CREATE INDEX ON games (race) WHERE race != '';

-- Games that are void, and accounts whose scores are hidden.
CREATE TABLE excluded (id text COLLATE "C" PRIMARY KEY);

-- Hosts only note here which games have changed, so they never wait for each other. `settle` works
-- out the rest, below.
CREATE TABLE changes (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text COLLATE "C" NOT NULL);

CREATE TABLE revisions (id text COLLATE "C" PRIMARY KEY, mark bigint NOT NULL UNIQUE);

-- What each game adds for each seat. An imported score that no game accounts for has a row too.
CREATE TABLE shares (
    id text COLLATE "C", seat int,
    game text COLLATE "C", options text COLLATE "C", name text COLLATE "C", account text COLLATE "C",
    best bigint NOT NULL, wins bigint NOT NULL, draws bigint NOT NULL, losses bigint NOT NULL,
    PRIMARY KEY (id, seat));
CREATE INDEX ON shares (game, options, name, account, best) WHERE best > 0;

-- The sum of the shares. `id` is that of the game with the best score.
CREATE TABLE scores (
    game text COLLATE "C", options text COLLATE "C", name text COLLATE "C", account text COLLATE "C",
    best bigint NOT NULL, id text NOT NULL,
    wins bigint NOT NULL, draws bigint NOT NULL, losses bigint NOT NULL,
    PRIMARY KEY (game, options, name, account));
CREATE INDEX ON scores (game, options, best DESC, wins DESC, draws DESC, losses, name);
