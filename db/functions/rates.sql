-- Rate limits. They live here so that they hold across web services.

-- Each bucket allows `burst` attempts at once, and forgives one in every `pace`. One address can't keep a name's bucket
-- empty, and so lock its member out, because 'guess' is slower than 'name'.
CREATE FUNCTION rate_limits() RETURNS TABLE (kind text, burst integer, pace interval, what text)
LANGUAGE sql IMMUTABLE AS $$
    VALUES ('signin',  250,  interval '5 s',  'failed sign-ins from this address'),
           ('guess',   10,   interval '60 s', 'failed sign-ins with this name'),
           ('name',    100,  interval '30 s', 'failed sign-ins with this name'),
           ('secret',  500,  interval '1 s',  'wrong keys or links from this address'),
           ('sitting', 2000, interval '5 s',  'new workers from this address')
$$;

-- Keys share a fixed number of buckets, which bounds the table. The salt hides which keys share one.
CREATE FUNCTION rate_slot(_key text) RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ('x' || left(md5((SELECT rate_salt FROM instance)::text || _key), 4))::bit(16)::integer;
END $$;

-- Count one attempt, or refuse it without writing anything. The hint becomes the Retry-After header.
CREATE FUNCTION count_attempt(_kind text, _key text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    own  integer := rate_slot(_key);
    rule record;
    wait integer;
BEGIN
    SELECT pace, (burst - 1) * pace AS slack, what INTO STRICT rule FROM rate_limits() WHERE kind = _kind;
    SELECT ceil(extract(epoch FROM full_at - now() - rule.slack)) INTO wait
      FROM rate_bucket WHERE kind = _kind AND slot = own;
    IF coalesce(wait, 0) <= 0 THEN
        INSERT INTO rate_bucket AS b VALUES (_kind, own, now() + rule.pace)
            ON CONFLICT (kind, slot) DO UPDATE SET full_at = greatest(b.full_at, now()) + rule.pace
            WHERE b.full_at <= clock_timestamp() + rule.slack;
        IF FOUND THEN
            RETURN;
        END IF;
        wait := extract(epoch FROM rule.pace);
    END IF;
    RAISE EXCEPTION USING ERRCODE = 'CT429', HINT = wait,
                          MESSAGE = format('There have been too many %s. Try again in %s s.', rule.what, wait);
END $$;

CREATE FUNCTION forgive_attempt(_kind text, _key text) RETURNS void LANGUAGE sql AS $$
    UPDATE rate_bucket b SET full_at = b.full_at - r.pace FROM rate_limits() r
     WHERE r.kind = _kind AND b.kind = _kind AND b.slot = (SELECT rate_slot(_key))
$$;

-- Refuse a worker who has no sitting yet, if the link is closed or their address has brought too many. The caller holds
-- the study's lock. `_key` is the hash of the request's API key, if it has one.
CREATE FUNCTION admit_worker(s study, _worker text, _address text, _key bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM worker w JOIN sitting t ON t.worker_id = w.id
                WHERE w.study_id = s.id AND w.external_id = _worker) THEN
        RETURN;
    ELSIF s.join_closed THEN
        PERFORM refuse(403, 'token: this study''s link has been closed, and takes no new workers.');
    ELSIF s.crowd ->> 'platform' <> 'prolific' AND NOT is_manager(_key, 'key', s.id) THEN -- Prolific vouches for its own
        PERFORM count_attempt('sitting', s.id || ' ' || _address);
    END IF;
END $$;
