-- Leases. A host is fenced by its row in `hosts`: `store` locks that row, and whoever would take
-- the host's places must delete it first. So either the write comes before the takeover and the new
-- owner reads it, or it finds no row and fails.

-- The places of a host that has gone become orphans, and the others are told to look.
CREATE FUNCTION retire(gone bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    last_date bigint;
BEGIN
    DELETE FROM hosts WHERE id = gone RETURNING date INTO last_date;
    IF FOUND THEN
        UPDATE places SET host = NULL, left_at = coalesce(left_at, last_date) WHERE host = gone;
        PERFORM pg_notify('parlor', '');
    END IF;
END $$;

-- A frozen host keeps its locks and holds up notifications, whatever the time-outs.
CREATE FUNCTION disconnect(gone bigint) RETURNS void LANGUAGE sql AS $$
    SELECT pg_terminate_backend(a.pid) FROM hosts h JOIN pg_stat_activity a
        ON a.application_name = h.tag AND a.usename = session_user WHERE h.id = gone
$$;

-- A host that returns gets back what nobody has taken meanwhile.
CREATE FUNCTION enrol(me bigint, my_tag text, my_date bigint, former bigint) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    last_date bigint;
BEGIN
    PERFORM disconnect(former);
    DELETE FROM hosts WHERE id = former RETURNING date INTO last_date;
    UPDATE places SET host = me, is_news = true, left_at = coalesce(left_at, last_date)
        WHERE host = former;
    INSERT INTO hosts VALUES (me, my_tag, pg_backend_pid(), clock_timestamp(), my_date);
    PERFORM pg_notify('parlor', '');
END $$;

CREATE FUNCTION resign(me bigint, my_date bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE hosts SET date = my_date WHERE id = me;
    SELECT retire(me);
$$;

-- Each host takes its share of the orphans, a whole bunch at a time.
CREATE FUNCTION claim(me bigint) RETURNS void LANGUAGE plpgsql SET lock_timeout = '500ms' AS $$
DECLARE
    rank bigint;
    everyone bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('parlor claims'));
    SELECT count(*) FILTER (WHERE id < me), count(*) INTO rank, everyone FROM hosts;
    UPDATE places SET host = me, is_news = true
        WHERE host IS NULL AND (hashtext(bunch) & 2147483647) % everyone = rank;
EXCEPTION WHEN lock_not_available THEN
    RETURN;
END $$;

-- Renews a lease, and retires the hosts whose lease has run out or whose connection has closed.
-- After a restart of the server, each has a whole lease in which to return. Gives a row for each
-- host, and whether there are orphans to fetch.
CREATE FUNCTION renew(me bigint, my_date bigint, lease_ms bigint)
RETURNS TABLE (member bigint, has_news bool) LANGUAGE plpgsql AS $$
DECLARE
    lapsed bigint;
    began timestamptz := pg_postmaster_start_time();
BEGIN
    UPDATE hosts SET seen = clock_timestamp(), date = my_date WHERE id = me;
    IF NOT FOUND THEN
        RAISE 'the other hosts have taken over from this one';
    END IF;
    FOR lapsed IN SELECT id FROM hosts
        WHERE greatest(seen, began) < clock_timestamp() - lease_ms * interval '1 ms'
            OR seen > began AND NOT EXISTS (SELECT FROM pg_stat_get_activity(hosts.pid))
    LOOP
        PERFORM disconnect(lapsed);
        PERFORM FROM hosts WHERE id = lapsed FOR UPDATE SKIP LOCKED;
        IF FOUND THEN
            PERFORM retire(lapsed);
        END IF;
    END LOOP;
    IF EXISTS (SELECT FROM places WHERE host IS NULL) THEN
        PERFORM claim(me);
    END IF;
    RETURN QUERY SELECT id, EXISTS (SELECT FROM places WHERE host = me AND is_news) FROM hosts;
END $$;

-- Some of the places that a host has yet to hear of, races first. Of a long log it gives the first
-- piece and the last ones, so that a takeover is as quick late in a game as early.
CREATE FUNCTION adopt(me bigint, most bigint, pieces bigint)
RETURNS TABLE (code text, is_table bool, facts text, left_at bigint, game text, next int,
               head text, tail text) LANGUAGE sql AS $$
    WITH taken AS (
        UPDATE places SET is_news = false WHERE code = ANY (ARRAY (
            SELECT code FROM places WHERE host = me AND is_news ORDER BY is_table LIMIT most))
        RETURNING *)
    SELECT t.code, t.is_table, t.facts, t.left_at, t.game, ends.last + 1,
        (SELECT string_agg(lines, '' ORDER BY number) FROM lines l WHERE l.game = t.game
            AND number <= CASE WHEN ends.last > pieces THEN 0 ELSE ends.last END),
        (SELECT string_agg(lines, '' ORDER BY number) FROM lines l WHERE l.game = t.game
            AND ends.last > pieces AND number > ends.last - pieces)
    FROM taken t, LATERAL (SELECT max(number) AS last FROM lines l WHERE l.game = t.game) ends
$$;

-- All that a host has to write, in one transaction. Gives the codes that are another host's.
CREATE FUNCTION store(me bigint, logs text[], numbers bigint[], pieces text[], discarded text[],
                      released text[], records jsonb, withdrawn text[], published jsonb)
RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM hosts WHERE id = me FOR KEY SHARE;
    IF NOT FOUND THEN
        RAISE 'the other hosts have taken over from this one';
    END IF;
    INSERT INTO lines SELECT unnest(logs), unnest(numbers), unnest(pieces);
    IF discarded != '{}' THEN
        DELETE FROM lines WHERE game = ANY (discarded);
    END IF;
    IF released != '{}' THEN
        DELETE FROM holds WHERE game = ANY (released) AND host = me;
    END IF;
    IF records != '[]' THEN
        PERFORM put_games(records);
    END IF;
    IF withdrawn != '{}' THEN
        DELETE FROM places WHERE code = ANY (withdrawn) AND host = me;
    END IF;
    IF published != '[]' THEN
        RETURN QUERY
        WITH given AS (SELECT * FROM jsonb_populate_recordset(NULL::places, published)),
        kept AS (
            INSERT INTO places AS p SELECT * FROM given ON CONFLICT (code) DO UPDATE SET
                (bunch, game, token_0, token_1, unkept, account_0, account_1, listing, interest,
                 facts, left_at) =
                (excluded.bunch, excluded.game, excluded.token_0, excluded.token_1, excluded.unkept,
                 excluded.account_0, excluded.account_1, excluded.listing, excluded.interest,
                 excluded.facts, NULL)
            WHERE p.host = me RETURNING p.code)
        SELECT code COLLATE "default" FROM given EXCEPT SELECT code COLLATE "default" FROM kept;
    END IF;
END $$;
