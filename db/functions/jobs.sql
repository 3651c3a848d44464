-- A job exists once. Queued while it runs, it runs once more afterwards; queued while it rests, it wakes, unless it
-- is waiting to try again after a failure.
CREATE FUNCTION queue_job(_kind text, _target bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    idle boolean;
BEGIN
    INSERT INTO job AS j (kind, target) VALUES (_kind, _target)
        ON CONFLICT (kind, target) DO UPDATE
        SET again = j.holder IS NOT NULL, due_at = CASE WHEN j.holder IS NULL THEN now() ELSE j.due_at END
        WHERE CASE WHEN j.holder IS NULL THEN j.attempts = 0 AND j.due_at > now() ELSE NOT j.again END
        RETURNING j.holder IS NULL INTO idle;
    IF idle THEN
        PERFORM pg_notify('job_' || _kind, '');
    END IF;
END $$;

-- From a fifth of a second to about half a minute, with jitter.
CREATE FUNCTION back_off(_attempts integer) RETURNS interval LANGUAGE sql AS $$
    SELECT interval '0.1 s' * 2 ^ least(_attempts, 8) * (1 + random() / 2)
$$;

-- Lease the job of these kinds that has been due longest. With none, `kind` is null and `wait_ms` says how long
-- to sleep. A lease also ends with its holder's connection. Each attempt pushes the next one further off, so a
-- job that crashes the engine can't keep the others from running.
CREATE FUNCTION claim_job(_kinds text[], OUT kind text, OUT target bigint, OUT attempts integer, OUT wait_ms integer)
LANGUAGE plpgsql AS $$
BEGIN
    UPDATE job j
       SET holder = pg_backend_pid(), lease_until = now() + interval '10 minutes', again = false,
           attempts = j.attempts + 1,
           due_at = now() + back_off(j.attempts + 1),
           problem = CASE WHEN j.holder IS NOT NULL AND j.attempts > 1 THEN 'the engine stopped while at it'
                          ELSE j.problem END
     WHERE (j.kind, j.target) = (
            SELECT d.kind, d.target FROM job d
             WHERE d.kind = ANY (_kinds) AND d.due_at <= now()
               AND (d.holder IS NULL OR d.holder = pg_backend_pid() OR d.lease_until < now()
                    OR NOT EXISTS (SELECT FROM pg_stat_get_activity(d.holder)))
             ORDER BY d.due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING j.kind, j.target, j.attempts INTO kind, target, attempts;
    IF NOT FOUND THEN
        SELECT greatest(1, least(1000, 1000 * extract(epoch FROM min(j.due_at) - now()))) INTO wait_ms
          FROM job j WHERE j.kind = ANY (_kinds) AND j.holder IS NULL;
    END IF;
END $$;

-- With `_again_ms`, the job runs again after that long.
CREATE FUNCTION finish_job(_kind text, _target bigint, _again_ms integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM job
     WHERE kind = _kind AND target = _target AND holder = pg_backend_pid() AND NOT again AND _again_ms IS NULL;
    IF NOT FOUND THEN
        UPDATE job
           SET holder = NULL, lease_until = NULL, again = false, attempts = 0, problem = NULL,
               due_at = now() + interval '1 ms' * CASE WHEN again THEN 0 ELSE _again_ms END
         WHERE kind = _kind AND target = _target AND holder = pg_backend_pid();
    END IF;
END $$;

CREATE FUNCTION study_job_kinds() RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY['fit', 'stock', 'learn', 'rehearse', 'recruit']
$$;

-- Returns the seconds until the next attempt, which is at least `_wait_ms` away.
CREATE FUNCTION fail_job(_kind text, _target bigint, _problem text, _wait_ms integer) RETURNS float8
LANGUAGE sql AS $$
    SELECT announce(_target) WHERE _kind = ANY (study_job_kinds());
    UPDATE job SET holder = NULL, lease_until = NULL, problem = _problem,
                   due_at = now() + greatest(back_off(attempts), interval '1 ms' * _wait_ms)
     WHERE kind = _kind AND target = _target AND holder = pg_backend_pid()
    RETURNING greatest(0, extract(epoch FROM due_at - now()))::float8;
$$;

-- Delete what has expired, and what was begun and abandoned.
CREATE FUNCTION sweep() RETURNS void LANGUAGE sql AS $$
    DELETE FROM credential WHERE expires_at < now();
    DELETE FROM arrival WHERE created_at < now() - interval '10 minutes';
    DELETE FROM quote WHERE confirmed_at IS NULL AND created_at < now() - interval '1 day';
    DELETE FROM frame f WHERE NOT keep AND used_at < now() - interval '1 hour'
       AND NOT EXISTS (SELECT FROM task WHERE study_id = f.study_id AND f.id = ANY (frames));
    DELETE FROM export WHERE requested_at < now() - interval '1 hour';
    DELETE FROM import WHERE digest IS NULL AND created_at < now() - interval '1 hour';
    DELETE FROM asset a
     WHERE created_at < now() - interval '7 days' AND frame_id IS NULL
       AND NOT EXISTS (SELECT FROM study_asset WHERE asset_id = a.id);
$$;
