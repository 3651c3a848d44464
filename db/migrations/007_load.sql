ALTER TABLE job
    ADD claimed_at timestamptz,
    ADD resting    boolean NOT NULL DEFAULT false, -- it has run, and nothing wakes it before `due_at`
    ADD crashes    integer NOT NULL DEFAULT 0;     -- since it last ran to its end
CREATE INDEX ON job (crashes) WHERE crashes > 0;

ALTER TABLE study ADD reviews integer NOT NULL DEFAULT 0; -- times that a worker was excluded or restored

-- Room in the page lets a counter's next version stay beside the last, with no new index entries.
ALTER TABLE worker SET (fillfactor = 80);
ALTER TABLE sitting SET (fillfactor = 80);

-- Every fit leaves a dead model, and every answer dead tasks. By default a table may hold a fifth more than it needs.
ALTER TABLE model SET (toast.autovacuum_vacuum_scale_factor = 0.02, toast.autovacuum_vacuum_threshold = 2000);
ALTER TABLE task SET (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 500, vacuum_truncate = false);
ALTER TABLE job SET (vacuum_truncate = false);
