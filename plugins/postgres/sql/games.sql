-- The ledger. What counts has been decided by the host; this only adds it up.

CREATE FUNCTION log_of(id text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT string_agg(lines, '' ORDER BY number) FROM parlor.lines WHERE game = id
$$;

-- A record that was made from the end of a long log does not know all that came before.
CREATE FUNCTION put_games(records jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WITH put AS (
        INSERT INTO games AS g SELECT * FROM jsonb_populate_recordset(NULL::games, records)
        ON CONFLICT (id) DO UPDATE SET
            (player_0, player_1, token_0, token_1, moved_at, turn, milestone, updated, seq, result,
             reason, winner, score, moves, practice, continuable, asleep, log, begun, best,
             outcome_0, outcome_1) =
            (excluded.player_0, excluded.player_1, excluded.token_0, excluded.token_1,
             excluded.moved_at, excluded.turn, excluded.milestone, excluded.updated, excluded.seq,
             excluded.result, excluded.reason, excluded.winner, excluded.score, excluded.moves,
             excluded.practice, excluded.continuable, excluded.asleep, excluded.log,
             greatest(g.begun, excluded.begun), greatest(g.best, excluded.best),
             greatest(g.outcome_0, excluded.outcome_0), greatest(g.outcome_1, excluded.outcome_1))
        RETURNING id, updated)
    INSERT INTO changes (id) SELECT id FROM put ORDER BY updated;
END $$;

CREATE FUNCTION exclude(which text, allowed bool) RETURNS void LANGUAGE sql AS $$
    DELETE FROM excluded WHERE id = which AND allowed;
    WITH added AS (INSERT INTO excluded SELECT which WHERE NOT allowed
                   ON CONFLICT DO NOTHING RETURNING id)
    INSERT INTO changes (id) SELECT id FROM added JOIN games USING (id);
$$;

-- Which side someone took is no reason for a separate tally. Options have sorted keys.
CREATE FUNCTION without_side(options text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT regexp_replace(options, '"side":"[^"]*",|,?"side":"[^"]*"', '')
$$;

CREATE FUNCTION shares_of(g games) RETURNS SETOF shares LANGUAGE sql IMMUTABLE AS $$
    SELECT g.id, seat, g.game, CASE g.seats WHEN 1 THEN g.options ELSE without_side(g.options) END,
        name, account, best, (outcome = 1)::int::bigint, (outcome = 2)::int::bigint,
        (outcome = 3)::int::bigint
    FROM (VALUES (0, g.player_0, g.account_0, g.best, g.outcome_0),
                 (1, g.player_1, g.account_1, 0, g.outcome_1)) AS s (seat, name, account, best, outcome)
    WHERE best > 0 OR outcome > 0
$$;

-- Gives those ids these shares in place of the ones that they had, and brings the scores up to date.
CREATE FUNCTION replace_shares(ids text[], fresh shares[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    earlier shares[];
    holder record;
BEGIN
    WITH gone AS (DELETE FROM shares s WHERE id = ANY (ids) RETURNING s)
    SELECT array_agg(s) INTO earlier FROM gone;
    INSERT INTO shares SELECT * FROM unnest(fresh);
    FOR holder IN
        SELECT game, options, name, account, sum(times * wins) AS wins,
            sum(times * draws) AS draws, sum(times * losses) AS losses
        FROM (SELECT *, 1 AS times FROM unnest(fresh) UNION ALL SELECT *, -1 FROM unnest(earlier)) d
        GROUP BY game, options, name, account
    LOOP
        INSERT INTO scores AS s
        SELECT holder.game, holder.options, holder.name, holder.account, coalesce(top.best, 0),
            CASE WHEN top.seat = 0 THEN top.id ELSE '' END, holder.wins, holder.draws, holder.losses
        FROM (SELECT) once LEFT JOIN (
            SELECT best, id, seat FROM shares WHERE best > 0 AND game = holder.game
                AND options = holder.options AND name = holder.name AND account = holder.account
            ORDER BY best DESC LIMIT 1) top ON true
        ON CONFLICT (game, options, name, account) DO UPDATE SET best = excluded.best,
            id = excluded.id, wins = s.wins + excluded.wins, draws = s.draws + excluded.draws,
            losses = s.losses + excluded.losses;
    END LOOP;
END $$;

-- Takes some changes into the scores, and gives their games new marks. One host does this at a
-- time, so marks are committed in their order. Returns whether there may be more.
CREATE FUNCTION settle() RETURNS bool LANGUAGE plpgsql AS $$
DECLARE
    most CONSTANT int := 2000;
    taken bigint;
    ids text[];
BEGIN
    IF NOT EXISTS (SELECT FROM changes) THEN
        RETURN false;
    END IF;
    PERFORM pg_advisory_xact_lock(hashtext('parlor ledger'));
    WITH gone AS (
        DELETE FROM changes WHERE number = ANY (ARRAY (
            SELECT number FROM changes ORDER BY number LIMIT most)) RETURNING *)
    SELECT sum(times), array_agg(id ORDER BY latest) INTO taken, ids
    FROM (SELECT id, count(*) AS times, max(number) AS latest FROM gone GROUP BY id) each_once;
    INSERT INTO revisions
        SELECT id, (SELECT coalesce(max(mark), 0) FROM revisions) + place
        FROM unnest(ids) WITH ORDINALITY AS changed (id, place)
        ON CONFLICT (id) DO UPDATE SET mark = excluded.mark;
    PERFORM replace_shares(ids, ARRAY (
        SELECT s FROM games g, shares_of(g) s
        WHERE g.id = ANY (ids) AND NOT EXISTS (SELECT FROM excluded e WHERE e.id = g.id)));
    RETURN coalesce(taken, 0) = most;
END $$;
