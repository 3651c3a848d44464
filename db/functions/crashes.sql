-- Jobs that bring down the process that runs them. Only the engine can tell that from a restart of itself or of the
-- database, so only what it reports counts. A job that merely fails, as in a platform's outage, is never set aside.

CREATE FUNCTION is_set_aside(j job) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT j.crashes >= 5
$$;

-- The study that waits for a job, if there is just one.
CREATE FUNCTION job_study(j job) RETURNS bigint LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN CASE WHEN j.kind = ANY (study_job_kinds()) THEN j.target
                WHEN j.kind = 'credit' THEN (SELECT study_id FROM worker WHERE id = j.target)
                WHEN j.kind = 'export' THEN (SELECT study_id FROM export WHERE id = j.target)
                WHEN j.kind = 'preview' THEN (SELECT min(study_id) FROM study_asset WHERE asset_id = j.target) END;
END $$;

-- Returns whether the job is now set aside. It then gets one try a day, in case its cause has been mended.
CREATE FUNCTION crash_job(_kind text, _target bigint, _holder integer, _cause text) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    j job;
BEGIN
    -- A query outlives the process that sent it, with all its locks.
    PERFORM pg_terminate_backend(holder) FROM job x WHERE kind = _kind AND target = _target AND holder = _holder AND is_held(x);
    UPDATE job SET crashes = crashes + 1, problem = format('the engine crashed while at it (%s)', _cause),
                   holder = nullif(holder, _holder)
     WHERE kind = _kind AND target = _target AND attempts > 0 RETURNING * INTO j;
    UPDATE job SET due_at = now() + interval '1 day' WHERE kind = _kind AND target = _target AND is_set_aside(j);
    PERFORM announce(id) FROM job_study(j) id WHERE id IS NOT NULL;
    RETURN is_set_aside(j);
END $$;

CREATE FUNCTION jobs_set_aside(_study bigint) RETURNS SETOF job LANGUAGE sql STABLE AS $$
    SELECT * FROM job j WHERE crashes > 0 AND is_set_aside(j) AND job_study(j) = _study
$$;

CREATE FUNCTION job_problem(_study bigint) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce(
        (SELECT format('The %s job was set aside after %s tries: %s. No answer is lost. Try it again, or wait a day.',
                       kind, crashes, problem) FROM jobs_set_aside(_study) LIMIT 1),
        (SELECT format('The %s job failed and will be tried again: %s.', kind, problem) FROM job
          WHERE kind = ANY (study_job_kinds()) AND target = _study AND problem IS NOT NULL LIMIT 1));
END $$;

CREATE FUNCTION retry_study(_id bigint) RETURNS json LANGUAGE sql AS $$
    SELECT lock_study(_id);
    UPDATE job SET crashes = 0, attempts = 0, problem = NULL, due_at = now()
     WHERE (kind, target) IN (SELECT kind, target FROM jobs_set_aside(_id));
    SELECT announce(_id);
    SELECT show_study(_id);
$$;
