-- Quality control: mirrored tasks, sending a careless worker away, and the owner's say in it.

CREATE FUNCTION doubt_names(_bits integer) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    -- In the order of enum bo_doubt.
    SELECT ARRAY(SELECT name FROM unnest(ARRAY['hasty', 'unmoved', 'alike', 'inconsistent', 'unlike_crowd', 'proven'])
                                  WITH ORDINALITY AS d (name, place)
                  WHERE _bits >> (place::integer - 1) & 1 = 1)
$$;

-- What to do before giving a worker another task: 'dismiss' them, 'check' them, or nothing.
CREATE FUNCTION quality_step(s study, sit sitting) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    trust  float8;
    doubts integer;
BEGIN
    IF sit.answered < 4 OR s.crowd ->> 'platform' IN ('me', 'rehearsal') THEN
        RETURN NULL;
    END IF;
    SELECT m.trust[w.number], m.doubts[w.number] INTO trust, doubts
      FROM worker w JOIN model m USING (study_id) WHERE w.id = sit.worker_id AND NOT w.vouched;
    RETURN CASE WHEN NOT FOUND THEN NULL
                WHEN sit.answered >= 8 AND doubts & 32 > 0 /* proven */ THEN 'dismiss'
                WHEN has_rounds(s) THEN NULL
                WHEN sit.answered % 25 = 8 THEN 'check'
                WHEN trust < 0.5 AND sit.answered % 2 = 0 AND cardinality(sit.mirrored) < 20
                     AND coalesce(trust_in_group(sit.worker_id), 0) < 0.5 THEN 'check' END;
END $$;

-- Lease a worker one of their own earlier tasks, turned around. A pair that they were sure of tells most. Null if there
-- is none to give.
CREATE FUNCTION lease_check(s study, sit sitting) RETURNS task LANGUAGE plpgsql AS $$
DECLARE
    n integer := jsonb_array_length(s.parameters);
    a answer;
    t task;
BEGIN
    SELECT * INTO a FROM answer
     WHERE worker_id = sit.worker_id AND type = task_type(s) AND task_id IS NOT NULL AND task_id <> ALL (sit.mirrored)
     ORDER BY CASE type WHEN 'pair' THEN abs(value - 3) END DESC, id LIMIT 1;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    t.points := ARRAY(SELECT x FROM unnest(a.points) WITH ORDINALITY AS p (x, i) ORDER BY (i - 1) / n DESC, i);
    t.start := a.start * 1e6 - floor(a.start * 1e6); -- its later digits are as good as a new draw, and follow the seed
    IF needs_frames(s) THEN
        t.frames := task_frames(s, t.points);
        t.start := nearest_stop(t, (a.task_id * 0.618034) % 1); -- a stop has no later digits
        IF NOT frames_are_ready(t.frames) THEN
            RETURN NULL;
        END IF;
    END IF;
    INSERT INTO task (study_id, type, points, start, frames, fitted, worker_id, lease_until)
    VALUES (s.id, a.type, t.points, CASE a.type WHEN 'slider' THEN t.start END, t.frames, 0, sit.worker_id, lease_end())
    RETURNING * INTO t;
    UPDATE sitting SET mirrored = mirrored || a.task_id || t.id WHERE worker_id = sit.worker_id;
    RETURN t;
END $$;

CREATE FUNCTION find_worker(_study bigint, _number bigint) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    found_id bigint := (SELECT id FROM worker WHERE study_id = _study AND number = _number);
BEGIN
    IF found_id IS NULL THEN
        PERFORM refuse(404, format('Study %s has no worker %s.', _study, _number));
    END IF;
    RETURN found_id;
END $$;

-- Excluding changes the model, never anyone's pay.
CREATE FUNCTION exclude_worker(_study bigint, _number bigint) RETURNS json LANGUAGE sql AS $$
    SELECT lock_study(_study);
    UPDATE study SET reviews = reviews + 1 WHERE id = _study;
    UPDATE worker SET excluded = true WHERE id = (SELECT find_worker(_study, _number));
    SELECT queue_job('fit', _study);
    SELECT list_workers(_study);
$$;

-- A worker who was sent away can go on, unless they have gone back to a platform to be paid.
CREATE FUNCTION restore_worker(_study bigint, _number bigint) RETURNS json LANGUAGE sql AS $$
    SELECT lock_study(_study);
    UPDATE study SET reviews = reviews + 1 WHERE id = _study;
    UPDATE worker SET excluded = false, vouched = true WHERE id = (SELECT find_worker(_study, _number));
    UPDATE sitting SET ended = NULL
     WHERE worker_id = (SELECT find_worker(_study, _number)) AND ended = 'careless' AND NOT has_platform(find_study(_study));
    SELECT queue_job('fit', _study);
    SELECT list_workers(_study);
$$;

CREATE FUNCTION worker_answers(_study bigint, _number bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('answers', ARRAY(
        SELECT task_json(a.type, a.points, a.start, jsonb_array_length(s.parameters))::jsonb
               || jsonb_build_object('task', a.task_id, 'value', a.value,
                                     'elapsed_ms', a.elapsed_ms, 'trace', rows_json(a.trace, 2))
          FROM (SELECT * FROM answer WHERE worker_id = w ORDER BY id DESC LIMIT 200) a ORDER BY a.id))
      FROM find_study(_study) s, find_worker(_study, _number) w
$$;
