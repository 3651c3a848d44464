-- Runs first in the transaction that migrates. Other processes that start meanwhile wait for the lock.
SELECT pg_advisory_xact_lock(hashtext('crowdtune migrations'));
SET LOCAL search_path = public;
SET LOCAL check_function_bodies = off; -- so that functions can call those of later files
CREATE TABLE IF NOT EXISTS schema_version (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    migrations integer NOT NULL DEFAULT 0, -- how many have been applied
    functions  text NOT NULL DEFAULT ''    -- a digest of db/functions/
);
INSERT INTO schema_version DEFAULT VALUES ON CONFLICT DO NOTHING;
SELECT migrations, functions FROM schema_version;
