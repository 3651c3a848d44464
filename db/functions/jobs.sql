-- The queue of the engine's jobs.

-- A job exists once. Queued while it runs or rests, it runs once more afterwards; queued while it waits for its time,
-- it wakes, unless that is to try again after a failure.
CREATE FUNCTION queue_job(_kind text, _target bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    idle boolean;
BEGIN
    INSERT INTO job AS j (kind, target) VALUES (_kind, _target)
        ON CONFLICT (kind, target) DO UPDATE
        SET again = j.holder IS NOT NULL OR j.resting,
            due_at = CASE WHEN j.holder IS NOT NULL OR j.resting THEN j.due_at ELSE now() END
        WHERE CASE WHEN j.holder IS NOT NULL OR j.resting THEN NOT j.again ELSE j.attempts = 0 AND j.due_at > now() END
        RETURNING NOT j.again INTO idle;
    IF idle THEN
        PERFORM pg_notify('job_' || _kind, '');
    END IF;
END $$;

-- From a fifth of a second to about half a minute, with jitter.
CREATE FUNCTION back_off(_attempts integer) RETURNS interval LANGUAGE sql AS $$
    SELECT interval '0.1 s' * 2 ^ least(_attempts, 8) * (1 + random() / 2)
$$;

-- Whether fitting the study takes long enough to hold up others.
CREATE FUNCTION is_large(_study bigint) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM study WHERE id = _study AND answers * jsonb_array_length(parameters) > 30000);
END $$;

-- Process ids come round again, so the connection must also be older than the claim.
CREATE FUNCTION is_held(j job) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN j.holder <> pg_backend_pid() AND j.lease_until >= now()
           AND EXISTS (SELECT FROM pg_stat_get_activity(j.holder) WHERE (backend_start > j.claimed_at) IS NOT TRUE);
END $$;

-- The engine ends a job that runs for longer. Its lease lasts a little more, so that no other lane takes it before then.
CREATE FUNCTION longest_job_seconds() RETURNS integer LANGUAGE sql IMMUTABLE AS $$
    SELECT 600
$$;

-- Lease the job of these kinds that has been due longest, and with `_small_only` none of a large study. With none,
-- `kind` is null and `wait_ms` says how long to sleep. A lease also ends with its holder's connection. Each attempt
-- pushes the next one further off, so a job that stops the engine can't keep the others from running.
CREATE FUNCTION claim_job(_kinds text[], _small_only boolean,
                          OUT kind text, OUT target bigint, OUT attempts integer, OUT seconds integer,
                          OUT wait_ms integer)
LANGUAGE plpgsql AS $$
DECLARE
    due job;
BEGIN
    LOOP
        SELECT * INTO due FROM job j
         WHERE j.kind = ANY (_kinds) AND j.due_at <= now() AND (j.holder IS NULL OR NOT is_held(j))
           AND NOT (_small_only AND is_large(j.target))
         ORDER BY j.due_at LIMIT 1 FOR UPDATE SKIP LOCKED;
        EXIT WHEN NOT FOUND;
        IF due.resting AND NOT due.again THEN
            DELETE FROM job j WHERE j.kind = due.kind AND j.target = due.target;
            CONTINUE;
        END IF;
        seconds := longest_job_seconds();
        UPDATE job j
           SET holder = pg_backend_pid(), claimed_at = now(), lease_until = now() + interval '1 s' * (seconds + 30),
               again = false, resting = false, attempts = j.attempts + 1, due_at = now() + back_off(j.attempts + 1),
               problem = CASE WHEN j.holder IS NOT NULL AND j.attempts > 1 THEN 'the engine stopped while at it'
                              ELSE j.problem END
         WHERE j.kind = due.kind AND j.target = due.target
        RETURNING j.kind, j.target, j.attempts INTO kind, target, attempts;
        RETURN;
    END LOOP;
    wait_ms := coalesce((SELECT greatest(1, least(1000, ceil(1000 * extract(epoch FROM due_at - now()))))
                           FROM (SELECT j.target, j.due_at FROM job j WHERE j.kind = ANY (_kinds) AND j.holder IS NULL
                                  ORDER BY j.due_at OFFSET 0) j
                          WHERE NOT (_small_only AND is_large(j.target)) LIMIT 1), 1000);
END $$;

-- Crowds can keep the engine fitting without end, on the cores that serve them. So the job of a study with several
-- workers at it rests for a multiple of the time that it took, once for each rival study. That holds fits to about half
-- a core, shared evenly, and other kinds to less. A worker who is alone never waits, nor do a few who have the engine
-- to themselves.
CREATE FUNCTION job_rest(j job) RETURNS interval LANGUAGE plpgsql STABLE AS $$
DECLARE
    at_work integer;
    rivals  integer;
BEGIN
    IF j.kind IN ('fit', 'learn', 'groups', 'mine', 'stock') THEN
        SELECT leases(id) INTO at_work FROM study s
         WHERE id = j.target AND state = 'running' AND NOT has_rounds(s) AND (j.kind <> 'stock' OR shares_tasks(s));
    END IF;
    IF coalesce(at_work, 0) < 2 THEN
        RETURN '0';
    END IF;
    SELECT count(*) INTO rivals FROM job WHERE kind = j.kind AND problem IS NULL AND (target <> j.target OR at_work > 30);
    RETURN least(CASE j.kind WHEN 'fit' THEN 2 WHEN 'stock' THEN 3 ELSE 8 END * rivals * (now() - j.claimed_at),
                 '10 seconds');
END $$;

-- With `_again_ms`, the job runs again after that long.
CREATE FUNCTION finish_job(_kind text, _target bigint, _again_ms integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    j    job;
    rest interval;
BEGIN
    SELECT * INTO j FROM job WHERE kind = _kind AND target = _target AND holder = pg_backend_pid() FOR UPDATE;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    rest := CASE WHEN _again_ms IS NULL THEN job_rest(j) ELSE '0' END;
    IF j.again OR _again_ms IS NOT NULL OR rest > '0' THEN
        UPDATE job
           SET holder = NULL, lease_until = NULL, attempts = 0, crashes = 0, problem = NULL, resting = rest > '0',
               again = again AND rest > '0',
               due_at = now() + CASE WHEN again OR _again_ms IS NULL THEN rest ELSE interval '1 ms' * _again_ms END
         WHERE kind = _kind AND target = _target;
    ELSE
        DELETE FROM job WHERE kind = _kind AND target = _target;
    END IF;
END $$;

CREATE FUNCTION study_job_kinds() RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY['fit', 'stock', 'learn', 'groups', 'mine', 'rehearse', 'recruit']
$$;

-- A job that has read a study before a change must not publish what it makes of that. Ending its connection stops it,
-- and it is run again from the start. The caller holds the study's lock, which publishing needs.
CREATE FUNCTION stop_model_jobs(_study bigint) RETURNS void LANGUAGE sql AS $$
    SELECT pg_terminate_backend(holder)
      FROM (SELECT x AS j, holder FROM job x
             WHERE kind = ANY (study_job_kinds()) AND kind NOT IN ('rehearse', 'recruit') AND target = _study FOR UPDATE) held
     WHERE is_held(j)
$$;

-- Returns the seconds until the next attempt, which is at least `_wait_ms` away.
CREATE FUNCTION fail_job(_kind text, _target bigint, _problem text, _wait_ms integer) RETURNS float8
LANGUAGE sql AS $$
    SELECT announce(_target) WHERE _kind = ANY (study_job_kinds());
    UPDATE job SET holder = NULL, lease_until = NULL, problem = _problem, crashes = 0,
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
    DELETE FROM task WHERE id IN (SELECT id FROM task WHERE lease_until < now() - interval '7 days' FOR UPDATE SKIP LOCKED);
    DELETE FROM export WHERE requested_at < now() - interval '1 hour';
    DELETE FROM import WHERE digest IS NULL AND created_at < now() - interval '1 hour';
    DELETE FROM asset a
     WHERE created_at < now() - interval '7 days' AND frame_id IS NULL
       AND NOT EXISTS (SELECT FROM study_asset WHERE asset_id = a.id);
$$;
