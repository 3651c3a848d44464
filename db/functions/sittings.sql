-- What workers can do: join, take a task, answer it, ask for more.

-- Free the place of someone who opened the link a day ago and never took a task, as an embedding page's visitors do.
CREATE FUNCTION evict_onlooker(_study bigint) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM worker WHERE id = (
        SELECT w.id FROM worker w JOIN sitting t ON t.worker_id = w.id
         WHERE w.study_id = _study AND w.number IS NULL AND t.completed_at IS NULL
           AND t.created_at < now() - interval '1 day' AND NOT EXISTS (SELECT FROM task WHERE worker_id = w.id) LIMIT 1);
    RETURN FOUND;
END $$;

-- A sitting's secret begins with its study, by which web/sitting.c has studies take turns.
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
        IF s.sittings < most_sittings(s) THEN
            UPDATE study SET sittings = sittings + 1 WHERE id = _study;
        ELSIF NOT evict_onlooker(_study) THEN
            PERFORM refuse(409, 'This study has admitted as many workers as it can.');
        END IF;
        INSERT INTO sitting (worker_id, secret, code, quota)
        VALUES (who, _study::text || '-' || new_secret(), first_code(s), (s.crowd ->> 'tasks_per_worker')::integer)
        RETURNING * INTO sit;
    END IF;
    RETURN sit;
END $$;

-- How many answers a sitting can reach, given the budget that is left.
CREATE FUNCTION reachable_quota(s study, sit sitting) RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF s.state = 'finished' OR sit.ended IS NOT NULL THEN
        RETURN sit.answered + (SELECT count(*) FROM task WHERE worker_id = sit.worker_id AND lease_until > now());
    END IF;
    RETURN least(sit.quota, sit.answered + s.budget - s.spent);
END $$;

-- `_session` is the hash of the browser's session, if it has one, and `_site` the origin of its page, if that is not
-- ours. Null while a platform is being asked.
CREATE FUNCTION join_study(_token text, _worker text, _arrival jsonb, _name text, _consent boolean,
                           _colour_vision boolean, _session bytea, _site text, _audience jsonb, _address text, _key bytea)
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s   study;
    sit sitting;
BEGIN
    SELECT * INTO s FROM study WHERE join_token = _token FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        PERFORM refuse(404, 'token: no study has this link. It may be mistyped, or the study was deleted.');
    ELSIF NOT s.origins ? _site THEN
        PERFORM refuse(403, format('Origin: %s may not embed this study. Its owner can add it to the study''s origins.',
                                   _site));
    ELSIF is_rehearsal(s) THEN
        PERFORM refuse(403, 'token: this study is a rehearsal by a simulated crowd, and takes no workers.');
    ELSIF has_platform(s) THEN
        _worker := arriving_worker(s, _arrival);
        IF _worker IS NULL THEN
            RETURN NULL;
        END IF;
    ELSIF coalesce(_worker, '') = '' THEN
        PERFORM refuse(422, format('worker: is %s.', CASE WHEN _worker IS NULL THEN 'missing' ELSE 'empty' END));
    END IF;
    PERFORM admit_worker(s, _worker, _address, _key);
    sit := open_sitting(s.id, _worker);
    UPDATE worker SET name = coalesce(nullif(_name, ''), name), vouched = vouched OR is_manager(_session, 'session', s.id)
     WHERE id = sit.worker_id;
    UPDATE sitting
       SET consented_at = coalesce(consented_at, CASE WHEN _consent THEN now() END),
           arrival = coalesce(arrival, arrival_to_keep(s, _arrival)),
           colour_vision = coalesce(colour_vision, _colour_vision),
           ended = CASE WHEN NOT coalesce(colour_vision, _colour_vision) AND (s.crowd ->> 'colour_check')::boolean
                        THEN 'colour_vision'
                        WHEN ended = 'withdrawn' AND (submission_of(s.id, _worker)).status = 'working' THEN NULL
                        ELSE ended END
     WHERE worker_id = sit.worker_id RETURNING * INTO sit;
    RETURN json_build_object(
        'sitting', sit.secret, 'consented', sit.consented_at IS NOT NULL, 'answered', sit.answered,
        'quota', reachable_quota(s, sit), 'questions', hear_audience(s, sit.worker_id, _audience),
        'practice', sit.answered = 0 AND s.crowd ->> 'platform' <> 'me'
                    AND s.subject ->> 'kind' NOT IN ('custom', 'rendered'),
        'colour_check', sit.answered = 0 AND sit.colour_vision IS NULL AND (s.crowd ->> 'colour_check')::boolean,
        'study', json_build_object('mode', s.mode, 'platform', s.crowd -> 'platform', 'subject', s.subject,
                                   'parameters', s.parameters, 'fixed', s.fixed, 'constraints', s.constraints,
                                   'goal', s.goal));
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

-- Whether a share of the budget is free for a task that holds none. A sitting holds one at most, which spares counting.
CREATE FUNCTION has_room(s study) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT s.state <> 'finished' AND (s.spent + s.sittings < s.budget OR s.spent + leases(s.id) < s.budget)
$$;

-- Whether the answer to a task whose lease has run out would still be used.
CREATE FUNCTION is_still_wanted(s study, t task) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT t.round IS NULL OR t.round = s.round AND round_room(s.id, s.round) > 0
$$;

CREATE FUNCTION wait_json(_reason text, _ms integer) RETURNS jsonb LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object('type', 'wait', 'reason', _reason, 'retry_ms', _ms)
$$;

CREATE FUNCTION end_sitting(s study, sit sitting) RETURNS jsonb LANGUAGE plpgsql AS $$
BEGIN
    IF sit.ended = 'withdrawn' AND sit.completed_at IS NULL THEN
        RETURN '{"type": "done", "reason": "withdrawn", "code": null, "redirect": null, "more": false}';
    END IF;
    PERFORM complete_sitting(s, sit.worker_id);
    IF s.crowd ->> 'platform' = 'microworkers' AND sit.credited IS NULL THEN
        RETURN wait_json('busy', 100); -- for the engine to work out the code
    END IF;
    RETURN jsonb_build_object(
        'type', 'done', 'code', sit.code, 'redirect', way_back(s, sit),
        'reason', CASE WHEN sit.ended IS NOT NULL THEN 'ended' WHEN s.state = 'finished' THEN 'finished' ELSE 'quota' END,
        'more', s.state <> 'finished' AND sit.ended IS NULL AND (s.crowd ->> 'allow_more')::boolean);
END $$;

CREATE FUNCTION next_task(_secret text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s        study := lock_study(sitting_study(_secret));
    sit      sitting;
    t        task;
    step     text;
    reply    jsonb;
    progress json;
BEGIN
    SELECT * INTO sit FROM sitting WHERE secret = _secret;
    SELECT * INTO t FROM task WHERE worker_id = sit.worker_id;
    step := CASE WHEN t.id IS NULL AND sit.ended IS NULL THEN quality_step(s, sit) END;
    IF step = 'dismiss' THEN
        UPDATE sitting SET ended = 'careless' WHERE worker_id = sit.worker_id RETURNING * INTO sit;
    END IF;

    IF t.lease_until > now() THEN
        NULL; -- still theirs
    -- Someone who has been sent back to a platform is done for good, even if the study is extended.
    ELSIF s.state = 'finished' OR sit.answered >= sit.quota OR sit.ended IS NOT NULL
          OR has_platform(s) AND sit.completed_at IS NOT NULL THEN
        reply := end_sitting(s, sit);
    -- A paid worker's clock runs on, so a pause stops only the recruiting.
    ELSIF s.state = 'paused' AND NOT is_paid(s) THEN
        reply := wait_json('paused', 2000);
    ELSIF NOT has_room(s) THEN
        reply := wait_json('busy', 1000);
    ELSIF t.id IS NOT NULL AND is_still_wanted(s, t) THEN
        UPDATE task SET lease_until = lease_end() WHERE id = t.id;
    ELSE
        IF t.id IS NOT NULL THEN
            DELETE FROM task WHERE id = t.id;
        END IF;
        t := CASE WHEN step = 'check' THEN lease_check(s, sit) END;
        IF t.id IS NULL THEN
            t := lease_task(s, sit.worker_id);
        END IF;
        reply := CASE WHEN t.id IS NOT NULL THEN NULL
                      WHEN needs_frames(s) THEN wait_json('rendering', 300)
                      ELSE wait_json('busy', CASE WHEN has_rounds(s) THEN 200
                                                  ELSE least(greatest(30, 4 * s.turned_away), 500) END) END;
    END IF;
    progress := json_build_object('answered', sit.answered, 'quota', reachable_quota(s, sit));
    IF reply IS NOT NULL THEN
        RETURN joined(progress, reply::json);
    ELSIF t.frames IS NOT NULL THEN
        progress := joined(progress, frames_json(t.frames)::json);
    END IF;
    RETURN joined(joined(progress, json_build_object('task', t.id)),
                  task_json(t.type, t.points, t.start, jsonb_array_length(s.parameters)));
END $$;

CREATE FUNCTION store_answer(_secret text, _task bigint, _value float8, _elapsed_ms integer, _trace float8[])
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s       study := lock_study(sitting_study(_secret));
    who     worker;
    t       task;
    counts  boolean;
    is_last boolean;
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
    ELSIF t.type = 'slider' AND t.frames IS NOT NULL THEN
        _value := nearest_stop(t, _value);
    END IF;

    -- now() is from before the wait for the lock, in which a lease can run out and its share be given away.
    counts := (t.lease_until > clock_timestamp() OR has_room(s) AND is_still_wanted(s, t)) AND s.spent < s.budget;
    INSERT INTO answer (study_id, worker_id, task_id, type, points, start, round, value, counted, elapsed_ms, trace)
    VALUES (s.id, who.id, t.id, t.type, t.points, t.start, t.round, _value, counts, _elapsed_ms, _trace);
    UPDATE sitting SET answered = answered + 1 WHERE worker_id = who.id RETURNING answered >= quota INTO is_last;
    UPDATE worker SET answers = answers + 1, number = coalesce(number, s.workers + 1) WHERE id = who.id;
    UPDATE study SET spent = spent + counts::integer, answers = answers + counts::integer,
                     workers = workers + num_nulls(who.number)
     WHERE id = s.id;
    IF counts AND s.spent + 1 = s.budget THEN
        PERFORM enter_state(s.id, 'finished');
        is_last := true;
    END IF;
    IF is_last THEN
        PERFORM complete_sitting(s, who.id);
    END IF;
    IF counts THEN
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

-- Null unless the study runs.
CREATE FUNCTION load_rehearsal(_study bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('parameters', s.parameters, 'seed', s.seed, 'budget', s.budget, 'answers', s.answers,
                             'fitted', m.fitted)
      FROM study s LEFT JOIN model m ON m.study_id = s.id WHERE s.id = _study AND s.state = 'running'
$$;

-- The simulated crowd's workers come one after another, each for one batch of tasks.
CREATE FUNCTION simulated_sitting(_study bigint) RETURNS text LANGUAGE sql AS $$
    SELECT t.secret FROM find_study(_study) s,
           open_sitting(_study, pseudonym(true, s.spent / (s.crowd ->> 'tasks_per_worker')::integer + 1)) t
$$;
