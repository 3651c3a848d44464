-- The stock of tasks that the engine has made and no worker has taken yet.

-- An optimization also gives pairs, to compare the choices of a category.
CREATE FUNCTION task_type(s study) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE s.mode WHEN 'optimize' THEN 'slider' ELSE 'pair' END
$$;

CREATE FUNCTION has_rounds(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT s.mode = 'optimize' AND s.method = 'classic'
$$;

CREATE FUNCTION lease_end() RETURNS timestamptz LANGUAGE sql STABLE AS $$
    SELECT now() + interval '2 minutes'
$$;

CREATE FUNCTION task_json(_type text, _points float8[], _start float8, _parameters integer) RETURNS json
LANGUAGE sql STABLE AS $$
    SELECT CASE _type
        WHEN 'pair' THEN json_build_object('type', _type, 'left', _points[:_parameters], 'right', _points[_parameters + 1:])
        ELSE json_build_object('type', _type, 'start', _start, 'points', rows_json(_points, _parameters)) END
$$;

-- Counts no further than `_most`, for callers on the way of every task.
CREATE FUNCTION leases(_study bigint, _most integer DEFAULT NULL) RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT count(*) FROM (SELECT FROM task WHERE study_id = _study AND lease_until > now() LIMIT _most) held);
END $$;

CREATE FUNCTION in_stock(_study bigint) RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT count(*) FROM task WHERE study_id = _study AND lease_until IS NULL);
END $$;

-- How many more tasks a classic round may hand out: it offers seven, and closes on its fifth answer.
CREATE FUNCTION round_room(_study bigint, _round integer) RETURNS integer LANGUAGE plpgsql STABLE AS $$
DECLARE
    answered integer := (SELECT count(*) FROM answer WHERE study_id = _study AND round = _round AND counted);
    held     integer := (SELECT count(*) FROM task WHERE study_id = _study AND round = _round AND lease_until > now());
BEGIN
    RETURN CASE WHEN answered >= 5 THEN 0 ELSE greatest(0, 7 - answered - held) END;
END $$;

-- Sliders go stale with every answer, so few are kept. Pairs keep, and are answered faster.
CREATE FUNCTION stock_target(s study) RETURNS integer LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN CASE WHEN s.state NOT IN ('running', 'paused') THEN 0
                WHEN has_rounds(s) THEN 7
                ELSE least(CASE WHEN s.mode = 'optimize' THEN 4 WHEN needs_frames(s) THEN 12 ELSE 32 END
                           + leases(s.id, 200) / 2 + s.turned_away, 96)
           END;
END $$;

-- `_tasks` is [{type, start, round, first, last}], where first and last bound each task's part of `_points`.
-- Fresh tasks push out the stalest, though not one that has its frames for one that lacks them.
-- Tasks made for a round or a mode that has since ended are dropped.
CREATE FUNCTION add_tasks(_study bigint, _fitted integer, _type text, _tasks json, _points float8[])
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    s      study := lock_study(_study);
    target integer := stock_target(s);
BEGIN
    INSERT INTO task (study_id, type, points, start, round, fitted)
    SELECT _study, t.type, _points[t.first:t.last], t.start, t.round, _fitted
      FROM json_to_recordset(_tasks) AS t (type text, start float8, round integer, first integer, last integer)
     WHERE _type = task_type(s);
    s.round := greatest(s.round, (_tasks -> 0 ->> 'round')::integer);
    DELETE FROM task WHERE study_id = _study AND lease_until IS NULL AND round < s.round;
    PERFORM review_stock(s) WHERE needs_frames(s);
    DELETE FROM task WHERE id = ANY (ARRAY(
        SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY ready ORDER BY fitted DESC, id) AS place
                          FROM task WHERE study_id = _study AND lease_until IS NULL AND NOT rendering) ranked
         WHERE place > target));
    UPDATE study SET tasks_made = tasks_made + json_array_length(_tasks), turned_away = 0, round = s.round
     WHERE id = _study;
END $$;

-- Whether a study's crowd may share tasks when it outruns the engine. Among this many answers, one more opinion on a
-- recent task tells nearly as much as a new task would.
CREATE FUNCTION shares_tasks(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT (s.answers >= 150 OR s.answers >= 16 AND s.budget >= 1000) AND NOT has_rounds(s) AND NOT needs_frames(s)
$$;

-- Lease a worker the task behind someone else's recent answer, with a new start. Null if the draw finds none.
CREATE FUNCTION lease_shared_task(s study, _worker bigint) RETURNS task LANGUAGE plpgsql AS $$
DECLARE
    t task;
BEGIN
    INSERT INTO task (study_id, type, points, start, fitted, worker_id, lease_until)
    SELECT s.id, type, points, CASE type WHEN 'slider' THEN random() END, 0, _worker, lease_end()
      FROM (SELECT type, points, worker_id, task_id FROM answer WHERE study_id = s.id
             ORDER BY id DESC OFFSET floor(least(s.answers / 2, 32) * random()) LIMIT 16) recent
     WHERE worker_id <> _worker AND task_id IS NOT NULL AND type = task_type(s) LIMIT 1
    RETURNING * INTO t;
    RETURN t;
END $$;

-- Lease the freshest task in stock to a worker. The caller holds the study's lock and has
-- seen that the budget has room. Returns null if there is none.
CREATE FUNCTION lease_task(s study, _worker bigint) RETURNS task LANGUAGE plpgsql AS $$
DECLARE
    t task;
BEGIN
    IF has_rounds(s) AND round_room(s.id, s.round) = 0 THEN
        RETURN NULL;
    END IF;
    UPDATE task SET worker_id = _worker, lease_until = lease_end()
     WHERE id = (SELECT id FROM task WHERE study_id = s.id AND lease_until IS NULL AND ready
                  ORDER BY fitted DESC, id LIMIT 1)
    RETURNING * INTO t;
    -- The engine gets one worker's wait in which to catch up.
    IF t.id IS NULL AND s.turned_away > 0 AND shares_tasks(s) THEN
        t := lease_shared_task(s, _worker);
        IF t.id IS NOT NULL THEN
            RETURN t;
        END IF;
    END IF;
    IF t.id IS NULL AND in_stock(s.id) = 0 THEN
        UPDATE study SET turned_away = turned_away + 1 WHERE id = s.id;
    END IF;
    IF t.id IS NULL OR NOT has_rounds(s) AND in_stock(s.id) < stock_target(s) / 2 THEN
        PERFORM queue_job('stock', s.id);
    END IF;
    RETURN t;
END $$;
