-- An erased worker's number is never given again.
ALTER TABLE study ADD erased_workers integer NOT NULL DEFAULT 0;
ALTER TABLE submission ADD erased boolean NOT NULL DEFAULT false; -- `participant` no longer names anyone
CREATE INDEX ON worker (study_id, number) WHERE number IS NOT NULL;

-- An archive waits in batches as a CSV file does, but for a study that is yet to be made.
ALTER TABLE import ALTER study_id DROP NOT NULL;
ALTER TABLE import_batch ADD record text NOT NULL DEFAULT 'answer'; -- what its items are
