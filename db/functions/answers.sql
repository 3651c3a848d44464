-- Answers as the owner sees them, and answers coming in from a file.

-- A page of every answer, oldest first.
CREATE FUNCTION export_answers(_study bigint, _after bigint, _limit integer, _real_ids boolean)
RETURNS TABLE (id bigint, worker text, type text, points float8[], start float8, value float8,
               elapsed_ms integer, counted boolean)
LANGUAGE sql AS $$
    SELECT a.id, CASE WHEN _real_ids THEN w.external_id ELSE pseudonym(s.simulated, w.number) END,
           a.type, a.points, a.start, a.value, a.elapsed_ms, a.counted
      FROM (SELECT is_simulated(x) AS simulated FROM find_study(_study) x OFFSET 0) s,
           (SELECT * FROM answer x WHERE x.study_id = _study AND x.id > _after ORDER BY x.id LIMIT _limit) a
      JOIN worker w ON w.id = a.worker_id
     ORDER BY a.id
$$;

CREATE FUNCTION latest_answers(_study bigint, _limit integer)
RETURNS TABLE (type text, points float8[], value float8, parameters integer) LANGUAGE sql AS $$
    SELECT a.type, a.points, a.value, s.parameters
      FROM (SELECT jsonb_array_length(parameters) AS parameters FROM find_study(_study) OFFSET 0) s
      LEFT JOIN (SELECT * FROM answer x WHERE x.study_id = _study AND x.counted ORDER BY x.id DESC LIMIT _limit) a
        ON true
     ORDER BY a.id
$$;

-- `_answers` is [{worker, type, start, value, elapsed_ms, counted, first, last}], where first and last bound
-- each answer's part of `_points`. The first batch passes a null `_import`. Returns the import's id.
CREATE FUNCTION stage_import(_study bigint, _import bigint, _answers json, _points float8[]) RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM refuse(409, 'A vote counts only the answers that were given to it, so it takes no file.')
      FROM find_study(_study) WHERE duel IS NOT NULL;
    IF _import IS NULL THEN
        INSERT INTO import (study_id) VALUES (_study) RETURNING id INTO _import;
    END IF;
    INSERT INTO import_batch (import_id, answers, points) VALUES (_import, _answers, _points);
    RETURN _import;
END $$;

CREATE FUNCTION import_batch(_study bigint, _answers json, _points float8[]) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
    total integer;
BEGIN
    WITH given AS MATERIALIZED (
        SELECT * FROM ROWS FROM (json_to_recordset(_answers) AS (
            worker text, type text, start float8, value float8, elapsed_ms integer, counted boolean,
            first integer, last integer)) WITH ORDINALITY
    ), tally AS (
        SELECT g.worker, count(*) AS answers, min(g.ordinality) AS appears,
               (SELECT number FROM worker WHERE study_id = _study AND external_id = g.worker)
          FROM given g GROUP BY g.worker
    ), known AS (
        INSERT INTO worker AS w (study_id, external_id, answers, number)
        SELECT _study, t.worker, t.answers,
               coalesce(t.number, s.workers + count(*) FILTER (WHERE t.number IS NULL) OVER (ORDER BY t.appears))
          FROM tally t, study s WHERE s.id = _study
            ON CONFLICT (study_id, external_id)
            DO UPDATE SET answers = w.answers + excluded.answers, number = excluded.number
        RETURNING w.id, w.external_id, w.number
    ), stored AS (
        INSERT INTO answer (study_id, worker_id, type, points, start, value, counted, elapsed_ms)
        SELECT _study, k.id, g.type, _points[g.first:g.last], g.start, g.value, g.counted, g.elapsed_ms
          FROM given g JOIN known k ON k.external_id = g.worker ORDER BY g.ordinality
    )
    UPDATE study SET answers = answers + (SELECT count(*) FROM given WHERE counted),
                     workers = greatest(workers, (SELECT max(number) FROM known))
     WHERE id = _study
    RETURNING (SELECT count(*) FROM given) INTO total;
    RETURN total;
END $$;

-- `_parameters` are those that the file was read against.
CREATE FUNCTION commit_import(_study bigint, _import bigint, _digest bytea, _parameters jsonb, _most integer)
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s        study := lock_study(_study);
    batch    record;
    imported integer := 0;
BEGIN
    IF EXISTS (SELECT FROM import WHERE study_id = _study AND digest = _digest) THEN
        DELETE FROM import WHERE id = _import;
        RETURN json_build_object('imported', 0, 'repeated', true);
    ELSIF s.parameters <> _parameters THEN
        PERFORM refuse(409, 'The study''s parameters changed while the file was read. Send it again.');
    END IF;
    -- Concatenating reads `points` into memory once, rather than once for each slice.
    FOR batch IN SELECT answers, points || '{}'::float8[] AS points FROM import_batch
                  WHERE import_id = _import ORDER BY id LOOP
        imported := imported + import_batch(_study, batch.answers, batch.points);
    END LOOP;
    IF s.answers + imported > _most THEN
        PERFORM refuse(422, format('The study would hold %s answers, and the limit is %s.', s.answers + imported, _most));
    END IF;
    DELETE FROM import_batch WHERE import_id = _import;
    UPDATE import SET digest = _digest WHERE id = _import;
    PERFORM queue_job('fit', _study), announce(_study);
    RETURN json_build_object('imported', imported, 'repeated', false);
END $$;
