-- Rendered subjects: which frames are wanted, and what became of them.

CREATE FUNCTION is_rendered(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT s.subject ->> 'kind' = 'rendered'
$$;

-- A rehearsal's simulated workers have no eyes.
CREATE FUNCTION needs_frames(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT is_rendered(s) AND NOT is_rehearsal(s)
$$;

CREATE FUNCTION renderer_is_connected(_study bigint) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT EXISTS (SELECT FROM renderer WHERE study_id = _study AND seen_at > now() - interval '15 seconds')
$$;

CREATE FUNCTION no_renderer(_study bigint) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT format('No renderer is connected. Run “crowdtune render %s -- COMMAND”, or resume rendering in Blender.',
                  _study)
$$;

CREATE FUNCTION renderer_problem(s study) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT coalesce((SELECT 'The renderer failed: ' || problem FROM renderer WHERE study_id = s.id AND s.state <> 'draft'),
                    CASE WHEN s.state = 'running' AND needs_frames(s) AND NOT renderer_is_connected(s.id)
                              AND (s.duel IS NULL OR EXISTS (SELECT FROM frame WHERE study_id = s.id AND state <> 'ready'))
                         THEN no_renderer(s.id) END)
$$;

-- Designs a millionth apart are the same.
CREATE FUNCTION frame_key(_point float8[]) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT md5(ARRAY(SELECT round(x * 1e6) FROM unnest(_point) x)::text)
$$;

-- The frame of a design, which is wanted from now on if it is new.
CREATE FUNCTION frame_of(_study bigint, _point float8[]) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    found_id bigint;
BEGIN
    INSERT INTO frame (study_id, key, point)
    VALUES (_study, frame_key(_point), _point)
        ON CONFLICT ON CONSTRAINT frame_once DO UPDATE SET used_at = now()
        RETURNING id INTO found_id;
    RETURN found_id;
END $$;

-- Give another study the picture of a design for good, if there is one.
CREATE FUNCTION copy_frame(_from bigint, _to bigint, _point float8[]) RETURNS void LANGUAGE sql AS $$
    WITH source AS (
        SELECT a.id FROM frame f JOIN asset a ON a.frame_id = f.id
         WHERE f.id = (SELECT frame_of(_from, _point)) AND f.state = 'ready'
    ), new_frame AS (
        INSERT INTO frame (study_id, key, point, keep, state) SELECT _to, frame_key(_point), _point, true, 'ready' FROM source
            ON CONFLICT DO NOTHING RETURNING id
    ), new_asset AS (
        INSERT INTO asset (kind, ready, frame_id) SELECT 'frame', true, id FROM new_frame RETURNING id
    ), new_file AS (
        INSERT INTO file (asset_id, role, media_type, size)
        SELECT a.id, role, media_type, size FROM new_asset a, source s JOIN file ON asset_id = s.id RETURNING id, role
    )
    INSERT INTO chunk (file_id, at_byte, data)
    SELECT n.id, at_byte, data FROM source s JOIN file f ON f.asset_id = s.id JOIN new_file n USING (role)
      JOIN chunk ON file_id = f.id
$$;

CREATE FUNCTION frames_are_ready(_frames bigint[]) RETURNS boolean LANGUAGE sql AS $$
    SELECT count(*) = cardinality(_frames) FROM unnest(_frames) wanted JOIN frame ON id = wanted AND state = 'ready'
$$;

CREATE FUNCTION task_frames(s study, _points float8[]) RETURNS bigint[] LANGUAGE sql AS $$
    SELECT ARRAY(SELECT frame_of(s.id, _points[i:i + n - 1])
                   FROM jsonb_array_length(s.parameters) n, generate_series(1, cardinality(_points), n) i ORDER BY i)
           || (SELECT start_frame FROM renderer WHERE study_id = s.id)
$$;

-- The engine calls this before it adds tasks or publishes a model. A best design that was overtaken before anyone
-- began on it is not rendered.
CREATE FUNCTION want_pictures(_study bigint, _start float8[], _best float8[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    kept bigint[];
BEGIN
    PERFORM lock_study(_study);
    kept := ARRAY[frame_of(_study, _start), frame_of(_study, _best)];
    UPDATE frame SET keep = false
     WHERE study_id = _study AND state <> 'ready' AND state = 'wanted' AND keep AND claimed_until IS NULL;
    UPDATE frame SET keep = true WHERE id = ANY (kept);
    INSERT INTO renderer (study_id, start_frame) VALUES (_study, kept[1])
        ON CONFLICT (study_id) DO UPDATE SET start_frame = kept[1];
END $$;

-- Bring the stock up to date with its frames: a task is ready when all are, and is dropped when one has failed.
-- A failed frame that a new task needs too, such as the start's, is tried again.
CREATE FUNCTION review_stock(s study) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM task t
     WHERE study_id = s.id AND lease_until IS NULL
       AND EXISTS (SELECT FROM frame WHERE id = ANY (t.frames) AND state = 'failed');
    UPDATE task SET frames = task_frames(s, points), ready = false
     WHERE study_id = s.id AND lease_until IS NULL AND frames IS NULL;
    UPDATE frame f SET state = 'wanted', claimed_until = NULL
     WHERE study_id = s.id AND state <> 'ready' AND state = 'failed'
       AND EXISTS (SELECT FROM task WHERE study_id = s.id AND lease_until IS NULL AND f.id = ANY (frames));
    UPDATE task SET ready = true, rendering = false
     WHERE study_id = s.id AND lease_until IS NULL AND NOT ready AND frames_are_ready(frames);
END $$;

-- The frames to render next: what the owner looks at, tasks, and then the best design. A task is begun while ready ones
-- are short, or to have one from the latest model, and once begun it is finished first.
CREATE FUNCTION next_frames(s study, _count integer) RETURNS bigint[] LANGUAGE sql STABLE AS $$
    WITH stock AS (SELECT * FROM task WHERE study_id = s.id AND lease_until IS NULL AND s.state <> 'finished'),
    due AS (
        SELECT t.*, row_number() OVER (ORDER BY t.rendering DESC, t.fitted DESC, t.id) AS place FROM stock t
         WHERE NOT t.ready AND (t.rendering OR (SELECT count(*) < stock_target(s) OR max(fitted) < t.fitted
                                                  FROM stock WHERE ready OR rendering))
    ), ranked AS (
        SELECT f.id, f.asked_at, CASE WHEN f.asked_at > now() - interval '3 seconds' THEN 0
                                      ELSE coalesce((SELECT min(place) FROM due WHERE f.id = ANY (frames)),
                                                    CASE WHEN f.keep THEN 1000 END) END AS place
          FROM frame f
         WHERE f.study_id = s.id AND f.state <> 'ready' AND f.state = 'wanted' AND coalesce(f.claimed_until < now(), true)
    )
    SELECT ARRAY(SELECT id FROM ranked WHERE place IS NOT NULL ORDER BY place, asked_at DESC, id LIMIT _count)
$$;

-- A renderer's heartbeat, and its claim of more frames.
CREATE FUNCTION claim_frames(_study bigint, _count integer, _holding jsonb, _fresh boolean) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
    s       study := lock_study(_study);
    r       renderer;
    claimed bigint[];
BEGIN
    IF NOT is_rendered(s) THEN
        PERFORM refuse(409, format('Study %s has a subject of the kind %s. A renderer needs one of the kind rendered.',
                                   _study, s.subject ->> 'kind'));
    END IF;
    PERFORM announce(_study) WHERE _fresh OR NOT renderer_is_connected(_study);
    INSERT INTO renderer (study_id, seen_at) VALUES (_study, now()) ON CONFLICT (study_id) DO UPDATE SET seen_at = now();
    IF _fresh THEN
        UPDATE renderer SET failures = 0, problem = NULL WHERE study_id = _study;
        UPDATE frame SET state = 'wanted', problem = NULL, claimed_until = NULL
         WHERE study_id = _study AND state <> 'ready' AND state <> 'uploaded';
        PERFORM queue_job('stock', _study);
    END IF;
    claimed := next_frames(s, _count);
    UPDATE frame SET claimed_until = now() + interval '15 seconds'
     WHERE study_id = _study AND id = ANY (claimed || ARRAY(SELECT jsonb_array_elements_text(_holding)::bigint));
    UPDATE task SET rendering = true
     WHERE study_id = _study AND lease_until IS NULL AND NOT ready AND NOT rendering
       AND frames[:cardinality(frames) - 1] && claimed;
    SELECT * INTO r FROM renderer WHERE study_id = _study;
    RETURN json_build_object(
        'frames', ARRAY(SELECT json_build_object('id', id::text, 'point', point)
                          FROM unnest(claimed) WITH ORDINALITY c (id, place) JOIN frame USING (id) ORDER BY place),
        'parameters', s.parameters, 'fixed', s.fixed, 'state', s.state, 'failures', r.failures, 'problem', r.problem,
        'idle', next_frames(s, 1) = '{}' AND s.answers = coalesce((SELECT fitted FROM model WHERE study_id = _study), 0)
                AND NOT EXISTS (SELECT FROM frame WHERE study_id = _study AND state <> 'ready'
                                   AND (state = 'uploaded' OR state = 'wanted' AND claimed_until > now())));
END $$;

CREATE FUNCTION expect_frame(_study bigint, _frame bigint) RETURNS void LANGUAGE sql AS $$
    SELECT lock_study(_study);
    SELECT refuse(404, format('Frame %s of study %s is not wanted.', _frame, _study))
     WHERE NOT EXISTS (SELECT FROM frame WHERE id = _frame AND study_id = _study AND state = 'wanted');
$$;

-- Returns the id of the file to write the upload to.
CREATE FUNCTION begin_frame(_study bigint, _frame bigint, _size bigint) RETURNS bigint LANGUAGE sql AS $$
    SELECT expect_frame(_study, _frame);
    DELETE FROM asset WHERE frame_id = _frame;
    SELECT begin_upload('frame', _size, _frame);
$$;

-- A frame has been found sound, or has a problem.
CREATE FUNCTION settle_frame(_frame bigint, _problem text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study((SELECT study_id FROM frame WHERE id = _frame));
BEGIN
    UPDATE frame SET state = CASE WHEN _problem IS NULL THEN 'ready' ELSE 'failed' END, problem = _problem WHERE id = _frame;
    UPDATE renderer SET failures = CASE WHEN _problem IS NULL THEN 0 ELSE failures + 1 END, problem = _problem
     WHERE study_id = s.id AND (problem IS NOT NULL OR _problem IS NOT NULL)
       -- No task can do without the start, so other frames succeeding is no recovery.
       AND (_problem IS NOT NULL OR (SELECT problem FROM frame WHERE id = start_frame) IS NULL);
    IF FOUND THEN
        PERFORM announce(s.id), queue_job('stock', s.id);
    END IF;
    PERFORM review_stock(s) WHERE needs_frames(s);
END $$;

CREATE FUNCTION fail_frame(_study bigint, _frame bigint, _problem text) RETURNS void LANGUAGE sql AS $$
    SELECT expect_frame(_study, _frame);
    SELECT settle_frame(_frame, _problem);
$$;

-- The picture of any design, for the owner.
CREATE FUNCTION find_picture(_study bigint, _point float8[]) RETURNS download LANGUAGE plpgsql AS $$
DECLARE
    s      study := lock_study(_study);
    wanted bigint;
    f      frame;
BEGIN
    IF NOT is_rendered(s) THEN
        PERFORM refuse(409, 'Only a rendered subject has pictures on the server.');
    END IF;
    wanted := frame_of(_study, _point);
    UPDATE frame SET asked_at = now() WHERE id = wanted RETURNING * INTO f;
    IF f.state = 'wanted' THEN -- a renderer gives up after three failures in a row
        f.problem := (SELECT problem FROM renderer WHERE study_id = _study AND failures >= 3);
    END IF;
    IF f.state IN ('wanted', 'failed') AND f.problem IS NOT NULL THEN
        PERFORM refuse(422, 'The renderer failed: ' || f.problem);
    ELSIF f.state = 'wanted' AND NOT renderer_is_connected(_study) THEN
        PERFORM refuse(409, no_renderer(_study));
    END IF;
    RETURN CASE WHEN f.state = 'ready' THEN find_preview((SELECT id FROM asset WHERE frame_id = f.id), 'preview') END;
END $$;

-- A rendered slider has a stop for each frame, so that an answer is a design which was really shown.
CREATE FUNCTION nearest_stop(t task, _position float8) RETURNS float8 LANGUAGE sql IMMUTABLE AS $$
    SELECT round(_position * (cardinality(t.frames) - 2)) / (cardinality(t.frames) - 2)
$$;

-- What a worker needs to fetch a task's frames.
CREATE FUNCTION frames_json(_frames bigint[]) RETURNS jsonb LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object('frames', ids[:cardinality(ids) - 1], 'original', ids[cardinality(ids)])
      FROM (SELECT ARRAY(SELECT a.id::text FROM unnest(_frames) WITH ORDINALITY f (id, place)
                           JOIN asset a ON a.frame_id = f.id ORDER BY place)) x (ids)
$$;
