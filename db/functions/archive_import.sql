-- Making studies from an archive. web/archive_records.c has checked each record by itself. They wait in batches of
-- one kind, whose items bound their parts of `_points` by `first` and `last`, until the whole file has proved sound.

CREATE FUNCTION begin_archive() RETURNS bigint LANGUAGE sql AS $$
    INSERT INTO import DEFAULT VALUES RETURNING id
$$;

CREATE FUNCTION stage_archive(_import bigint, _record text, _items json, _points float8[]) RETURNS void LANGUAGE sql AS $$
    INSERT INTO import_batch (import_id, record, answers, points) VALUES (_import, _record, _items, _points)
$$;

-- Returns the asset, and the file to write its chunks to.
CREATE FUNCTION begin_archived_asset(_caller bigint, _kind text, _size bigint, OUT asset bigint, OUT file bigint)
LANGUAGE plpgsql AS $$
DECLARE
    begun bigint := begin_upload(_kind, _size, NULL, _caller);
BEGIN
    SELECT asset_id, id INTO asset, file FROM file WHERE id = begun;
END $$;

-- Let go of the batches, and of the uploads that no study took. `_assets` is {id in the file: id here}.
CREATE FUNCTION end_archive(_import bigint, _assets json) RETURNS void LANGUAGE sql AS $$
    DELETE FROM import WHERE id = _import;
    DELETE FROM asset a WHERE id IN (SELECT value::bigint FROM json_each_text(_assets))
       AND NOT EXISTS (SELECT FROM study_asset WHERE asset_id = a.id);
$$;

-- Whether a study can aim at an audience depends on the mode that it has reached, so that comes last.
CREATE FUNCTION unpack_study(_caller bigint, _item json, _duel float8[], _vote_of bigint) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    spec    jsonb := _item -> 'spec';
    created bigint := create_study(_caller, jsonb_set(spec, '{audience,aim}', '"sample"'), _item -> 'assets') ->> 'id';
BEGIN
    UPDATE study s
       SET near_best = g.near_best, mode = CASE WHEN g.near_best THEN 'map' ELSE s.mode END, spent = g.spent,
           workers = g.workers, erased_workers = g.workers, round = g.round, tasks_made = g.tasks_made,
           stopped_budget = g.stopped_budget, vote_of = _vote_of, duel = nullif(_duel, '{}'), voted_design = g.voted_design
      FROM json_to_record(_item) AS g (near_best boolean, spent integer, workers integer, round integer,
                                       tasks_made bigint, stopped_budget integer, voted_design json)
     WHERE s.id = created;
    PERFORM store_audience(find_study(created), spec -> 'audience');
    PERFORM enter_state(created, _item ->> 'state') WHERE _item ->> 'state' <> 'draft';
    PERFORM queue_job('fit', created);
    RETURN created;
END $$;

-- A number that no worker has was an erased one's.
CREATE FUNCTION unpack_workers(_study bigint, _items json) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO worker (study_id, external_id, name, number, excluded, vouched, audience)
    SELECT _study, g.* FROM json_to_recordset(_items)
        AS g (worker text, name text, number integer, excluded boolean, vouched boolean, audience jsonb);
    UPDATE study SET erased_workers = erased_workers - json_array_length(_items) WHERE id = _study;
EXCEPTION WHEN unique_violation THEN
    PERFORM refuse(422, 'The archive has two workers with the same id.');
END $$;

-- An answer that was given to a task gets a task's id of this service, since only those count in a vote.
CREATE FUNCTION unpack_answers(_study bigint, _items json, _points float8[]) RETURNS void LANGUAGE sql AS $$
    WITH stored AS (
        INSERT INTO answer (study_id, worker_id, task_id, type, points, start, round, value, counted, elapsed_ms, trace,
                            created_at)
        SELECT _study, (SELECT id FROM worker WHERE study_id = _study AND number = g.worker),
               CASE WHEN NOT g.imported THEN nextval('task_id_seq') END, g.type, _points[g.first:g.last], g.start, g.round,
               g.value, g.counted, g.elapsed_ms, g.trace, coalesce(to_timestamp(g.at), now())
          FROM json_to_recordset(_items) AS g (worker integer, imported boolean, type text, first integer, last integer,
                                               start float8, round integer, value float8, counted boolean,
                                               elapsed_ms integer, trace float8[], at float8)
        RETURNING worker_id, counted
    ), tallied AS (
        UPDATE worker w SET answers = w.answers + t.answers
          FROM (SELECT worker_id, count(*) AS answers FROM stored GROUP BY worker_id) t WHERE w.id = t.worker_id)
    UPDATE study SET answers = answers + (SELECT count(*) FROM stored WHERE counted) WHERE id = _study
$$;

-- What an importer must be told, since it bears on the result. Null if there is nothing.
CREATE FUNCTION left_out(_started_from integer) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT format('The original also started from %s earlier %s. An archive leaves that out, so this study''s result may '
                  'differ: it rests on its own answers alone.', _started_from,
                  CASE _started_from WHEN 1 THEN 'study' ELSE 'studies' END)
     WHERE _started_from > 0
$$;

-- The first study is the archive's own, and any others are votes on it.
CREATE FUNCTION commit_archive(_caller bigint, _import bigint, _assets json, _most_own integer) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
    batch   record;
    own     bigint;
    current bigint;
    pasts   integer;
BEGIN
    -- Concatenating reads `points` into memory once, rather than once for each slice.
    FOR batch IN SELECT record, answers AS items, points || '{}'::float8[] AS points FROM import_batch
                  WHERE import_id = _import ORDER BY id LOOP
        CASE batch.record
        WHEN 'study' THEN
            current := unpack_study(_caller, batch.items -> 0, batch.points, own);
            own := coalesce(own, current);
            pasts := coalesce(pasts, (batch.items -> 0 ->> 'started_from')::integer);
        WHEN 'worker' THEN
            PERFORM unpack_workers(current, batch.items);
        WHEN 'answer' THEN
            PERFORM unpack_answers(current, batch.items, batch.points);
        WHEN 'snapshot' THEN
            INSERT INTO snapshot SELECT current, g.* FROM json_to_recordset(batch.items) AS g (answers integer, design json)
                ON CONFLICT DO NOTHING;
        WHEN 'favourite' THEN
            PERFORM add_favourite(current, name, design) FROM json_to_recordset(batch.items) AS g (name text, design json);
        WHEN 'own_answer' THEN
            PERFORM add_own_answer(current, type, batch.points[first:last], start, value, _most_own)
               FROM json_to_recordset(batch.items) AS g (type text, first integer, last integer, start float8, value float8);
        END CASE;
    END LOOP;
    PERFORM end_archive(_import, _assets);
    RETURN joined(show_study(own), json_build_object('left_out', left_out(pasts)));
END $$;
