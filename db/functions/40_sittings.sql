-- What workers can do: join, take a task, answer it, ask for more.

CREATE FUNCTION open_sitting(_study bigint, _worker text) RETURNS sitting LANGUAGE plpgsql AS $$
DECLARE
    s   study := lock_study(_study);
    who bigint := (SELECT id FROM worker WHERE study_id = _study AND external_id = _worker);
    sit sitting;
BEGIN
    IF who IS NULL THEN
        INSERT INTO worker (study_id, external_id) VALUES (_study, _worker) RETURNING id INTO who;
    END IF;
    SELECT * INTO sit FROM sitting WHERE worker_id = who;
    IF NOT FOUND THEN
        -- Anyone with the link can join, so there must be an end to the rows that they can add.
        IF s.sittings >= 10000 + s.budget THEN
            PERFORM refuse(409, 'This study has admitted as many workers as it can.');
        END IF;
        UPDATE study SET sittings = sittings + 1 WHERE id = _study;
        INSERT INTO sitting (worker_id, secret, code, quota)
        VALUES (who, new_secret(), upper(left(new_secret(), 8)), (s.crowd ->> 'tasks_per_worker')::integer)
        RETURNING * INTO sit;
    END IF;
    RETURN sit;
END $$;

-- How many answers a sitting can reach, given the budget that is left.
CREATE FUNCTION reachable_quota(s study, sit sitting) RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF s.state = 'finished' THEN
        RETURN sit.answered + (SELECT count(*) FROM task WHERE worker_id = sit.worker_id AND lease_until > now());
    END IF;
    RETURN least(sit.quota, sit.answered + s.budget - s.spent);
END $$;

CREATE FUNCTION join_study(_token text, _worker text, _name text, _consent boolean) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
    s   study;
    sit sitting;
BEGIN
    SELECT * INTO s FROM study WHERE join_token = _token;
    IF NOT FOUND THEN
        PERFORM refuse(404, 'token: no study has this link. It may be mistyped, or the study was deleted.');
    ELSIF is_simulated(s) THEN
        PERFORM refuse(403, 'token: this study is a rehearsal by a simulated crowd, and takes no workers.');
    END IF;
    sit := open_sitting(s.id, _worker);
    UPDATE worker SET name = _name WHERE id = sit.worker_id AND _name <> '';
    UPDATE sitting SET consented_at = now() WHERE worker_id = sit.worker_id AND _consent AND consented_at IS NULL;
    RETURN json_build_object(
        'sitting', sit.secret, 'consented', _consent OR sit.consented_at IS NOT NULL, 'answered', sit.answered,
        'quota', reachable_quota(s, sit),
        'study', json_build_object('mode', s.mode, 'platform', s.crowd -> 'platform', 'subject', s.subject,
                                   'parameters', s.parameters, 'fixed', s.fixed, 'goal', s.goal));
END $$;

CREATE FUNCTION sitting_study(_secret text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    found_id bigint := (SELECT w.study_id FROM sitting t JOIN worker w ON w.id = t.worker_id WHERE t.secret = _secret);
BEGIN
    IF found_id IS NULL THEN
        PERFORM refuse(404, 'sitting: there is no such sitting. The study may have been deleted.');
    END IF;
    RETURN found_id;
END $$;

-- Whether a share of the budget is free for a task whose lease has run out.
CREATE FUNCTION has_room(s study) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT s.state <> 'finished' AND s.spent + leases(s.id) < s.budget
$$;

CREATE FUNCTION task_json(t task, _parameters integer) RETURNS jsonb LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF t.type = 'pair' THEN
        RETURN jsonb_build_object('type', t.type, 'task', t.id, 'left', t.points[:_parameters],
                                  'right', t.points[_parameters + 1:]);
    END IF;
    RETURN jsonb_build_object('type', t.type, 'task', t.id, 'start', t.start, 'points', ARRAY(
        SELECT t.points[i:i + _parameters - 1] FROM generate_series(1, cardinality(t.points), _parameters) i));
END $$;

CREATE FUNCTION next_task(_secret text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s        study := lock_study(sitting_study(_secret));
    sit      sitting;
    t        task;
    progress jsonb;
BEGIN
    SELECT * INTO sit FROM sitting WHERE secret = _secret;
    SELECT * INTO t FROM task WHERE worker_id = sit.worker_id;
    progress := jsonb_build_object('answered', sit.answered, 'quota', reachable_quota(s, sit));

    IF t.lease_until > now() THEN
        NULL; -- still theirs
    ELSIF s.state = 'finished' OR sit.answered >= sit.quota THEN
        UPDATE sitting SET completed_at = now() WHERE worker_id = sit.worker_id AND completed_at IS NULL;
        RETURN progress || jsonb_build_object(
            'type', 'done', 'code', sit.code, 'reason', CASE s.state WHEN 'finished' THEN 'finished' ELSE 'quota' END,
            'more', s.state <> 'finished' AND (s.crowd ->> 'allow_more')::boolean);
    ELSIF s.state = 'paused' THEN
        RETURN progress || '{"type": "wait", "reason": "paused", "retry_ms": 2000}';
    ELSIF NOT has_room(s) THEN
        RETURN progress || '{"type": "wait", "reason": "busy", "retry_ms": 1000}';
    ELSIF t.id IS NOT NULL AND (t.round IS NULL OR t.round = s.round AND round_room(s.id, s.round) > 0) THEN
        UPDATE task SET lease_until = now() + interval '2 minutes' WHERE id = t.id;
    ELSE
        -- An answer to a round that has gone on without this worker would be paid for and never used.
        DELETE FROM task WHERE id = t.id;
        t := lease_task(s, sit.worker_id);
    END IF;

    IF t.id IS NULL THEN
        RETURN progress || jsonb_build_object('type', 'wait', 'reason', 'busy',
                                              'retry_ms', CASE WHEN has_rounds(s) THEN 200 ELSE 30 END);
    END IF;
    RETURN progress || task_json(t, jsonb_array_length(s.parameters));
END $$;

CREATE FUNCTION store_answer(_secret text, _task bigint, _value float8, _elapsed_ms integer, _trace jsonb)
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s      study := lock_study(sitting_study(_secret));
    who    worker;
    t      task;
    counts boolean;
BEGIN
    SELECT w.* INTO who FROM sitting JOIN worker w ON w.id = worker_id WHERE secret = _secret;
    DELETE FROM task WHERE id = _task AND worker_id = who.id RETURNING * INTO t;
    IF NOT FOUND THEN
        SELECT counted INTO counts FROM answer WHERE worker_id = who.id AND task_id = _task;
        IF NOT FOUND THEN
            PERFORM refuse(404, format('task: this sitting was not given task %s.', _task));
        END IF;
        RETURN json_build_object('counted', counts);
    ELSIF t.type = 'slider' AND _value NOT BETWEEN 0 AND 1 THEN
        PERFORM refuse(422, format('value: a slider runs from 0 to 1, and %s is outside that.', _value));
    ELSIF t.type = 'pair' AND _value NOT IN (1, 2, 3, 4, 5) THEN
        PERFORM refuse(422, format('value: a pair is rated 1, 2, 3, 4 or 5, not %s.', _value));
    END IF;

    -- now() is from before the wait for the lock, in which a lease can run out and its share be given away.
    counts := (t.lease_until > clock_timestamp() OR has_room(s)
               AND (t.round IS NULL OR t.round = s.round AND round_room(s.id, s.round) > 0))
              AND s.spent < s.budget;
    INSERT INTO answer (study_id, worker_id, task_id, type, points, start, round, value, counted, elapsed_ms, trace)
    VALUES (s.id, who.id, t.id, t.type, t.points, t.start, t.round, _value, counts, _elapsed_ms, _trace);
    UPDATE sitting SET answered = answered + 1 WHERE worker_id = who.id;
    UPDATE worker SET answers = answers + 1, number = coalesce(number, s.workers + 1) WHERE id = who.id;
    UPDATE study SET spent = spent + counts::integer, answers = answers + counts::integer,
                     workers = workers + num_nulls(who.number)
     WHERE id = s.id;
    IF counts THEN
        PERFORM enter_state(s.id, 'finished') WHERE s.spent + 1 = s.budget;
        PERFORM queue_job('fit', s.id);
    END IF;
    RETURN json_build_object('counted', counts);
END $$;

-- Grant a worker who has finished another batch of tasks. Asking twice grants one.
CREATE FUNCTION grant_more(_secret text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study(sitting_study(_secret));
BEGIN
    IF NOT (s.crowd ->> 'allow_more')::boolean THEN
        PERFORM refuse(409, 'This study gives each worker one batch of tasks.');
    END IF;
    UPDATE sitting SET quota = answered + (s.crowd ->> 'tasks_per_worker')::integer
     WHERE secret = _secret AND answered >= quota;
    RETURN (SELECT json_build_object('answered', answered, 'quota', quota) FROM sitting WHERE secret = _secret);
END $$;

-- The simulated crowd's workers come one after another, each for one batch of tasks.
CREATE FUNCTION simulated_sitting(_study bigint) RETURNS text LANGUAGE sql AS $$
    SELECT t.secret FROM find_study(_study) s,
           open_sitting(_study, pseudonym(true, s.spent / (s.crowd ->> 'tasks_per_worker')::integer + 1)) t
$$;
