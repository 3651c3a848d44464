-- The services that share this database, and how they are doing.

-- Count this connection's service among those that run, until it closes. `_secret` is a number that stands for its
-- secret.key. Returns false, and counts nothing, if the others have another.
CREATE FUNCTION enlist_service(_secret integer) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    services integer := abs(hashtext('crowdtune services'));
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('crowdtune enlisting'));
    IF EXISTS (SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database AND d.datname = current_database()
                WHERE l.locktype = 'advisory' AND l.objsubid = 2 AND l.classid = services AND l.objid <> _secret) THEN
        RETURN false;
    END IF;
    PERFORM pg_advisory_lock_shared(services, _secret);
    RETURN true;
END $$;

-- The secrets that an engine may have to open.
CREATE FUNCTION sealed_secrets() RETURNS SETOF text LANGUAGE sql AS $$
    SELECT sealed FROM account
     UNION SELECT crowd ->> 'sealed' FROM study WHERE state IN ('running', 'paused') AND crowd ? 'sealed'
$$;

-- A standby, or a database that its operator has made read-only, answers queries but can store nothing.
CREATE FUNCTION takes_writes() RETURNS boolean LANGUAGE sql AS $$
    SELECT NOT current_setting('transaction_read_only')::boolean
$$;

-- Nobody is at the jobs that were running when the backup was made. A bonus that was waiting then may have been paid since.
CREATE FUNCTION settle_restored() RETURNS void LANGUAGE sql AS $$
    UPDATE job SET holder = NULL, lease_until = NULL WHERE holder IS NOT NULL;
    UPDATE ledger_entry SET state = 'unclear', problem = 'A bonus was waiting to be sent when the backup was made.'
     WHERE state = 'planned' AND quote_id IS NOT NULL;
$$;

-- For /metrics, with the rows of one name together.
CREATE FUNCTION gauges() RETURNS TABLE (name text, help text, label text, label_value text, value float8)
LANGUAGE sql AS $$
    WITH s AS (SELECT state, count(*) AS studies, sum(answers) AS answers FROM study GROUP BY state),
    j AS (SELECT *, is_set_aside(job) AS set_aside FROM job)
    SELECT * FROM (
        SELECT 'studies', 'Studies in each state.', 'state', state, coalesce(studies, 0)::float8
          FROM unnest(ARRAY['draft', 'running', 'paused', 'finished']) state LEFT JOIN s USING (state)
         UNION ALL
        SELECT 'connections', 'Connections to the database by all services of each kind.', 'service', service,
               (SELECT count(*) FROM pg_stat_activity
                 WHERE datname = current_database() AND application_name = 'crowdtune ' || service)
          FROM unnest(ARRAY['web', 'engine']) service
         UNION ALL
        SELECT name, help, NULL, NULL, coalesce(value, 0) FROM (VALUES
            ('answers', 'Answers that count, in all studies.', (SELECT sum(answers) FROM s)),
            ('active_workers', 'Workers who hold a task.', (SELECT count(*) FROM task WHERE lease_until > now())),
            ('jobs_failing', 'Jobs that failed and will be tried again.',
             (SELECT count(*) FROM j WHERE problem IS NOT NULL AND NOT set_aside)),
            ('jobs_set_aside', 'Jobs that kept crashing the engine.', (SELECT count(*) FROM j WHERE set_aside)),
            ('job_wait_seconds', 'How long the oldest job that is due has waited for an engine.',
             (SELECT extract(epoch FROM now() - min(due_at)) FROM j WHERE due_at < now() AND holder IS NULL AND NOT set_aside)),
            ('posting_problems', 'Paid studies that have trouble with their platform.',
             (SELECT count(*) FROM posting WHERE problem IS NOT NULL)),
            ('database_bytes', 'Size of the database.', pg_database_size(current_database()))) plain (name, help, value)
    ) every ORDER BY 1, 4
$$;
