-- What the engine reads to fit a model, and how it publishes one.

-- What common/study.c reads.
CREATE TYPE loaded_study AS (
    parameters json, constraints json, fixed json, duel float8[], method text, seed bigint,
    type text, has_rounds boolean, near_best boolean, has_segments boolean, may_stop boolean, seeking boolean,
    budget integer, unspent integer, answers integer, fitted integer, saved bytea, scales bytea, tasks_made bigint,
    stock_target integer, in_stock integer, is_rendered boolean, stops integer);

-- `_taste` chooses `saved`, as in saved_taste.
CREATE FUNCTION load_study(_id bigint, _taste text) RETURNS SETOF loaded_study LANGUAGE plpgsql AS $$
DECLARE
    s study := find_study(_id);
BEGIN
    RETURN QUERY
    SELECT s.parameters::json, s.constraints::json, s.fixed::json, s.duel, s.method, s.seed,
           task_type(s), has_rounds(s), s.near_best, s.audience -> 'by' <> 'null', may_stop_early(s),
           s.seek_alternatives AND coalesce(_taste, 'crowd') = 'crowd', s.budget,
           CASE WHEN s.state <> 'finished' THEN s.budget - s.spent END, s.answers, coalesce(m.fitted, 0),
           coalesce(saved_taste(s, _taste), m.saved), m.scales, s.tasks_made, stock_target(s), in_stock(_id),
           is_rendered(s), CASE WHEN needs_frames(s) THEN (s.subject ->> 'frames')::integer END
      FROM (SELECT) one LEFT JOIN model m ON m.study_id = _id;
END $$;

CREATE FUNCTION study_parameters(_id bigint) RETURNS TABLE (parameters json, name text, simulated boolean)
LANGUAGE sql AS $$
    SELECT s.parameters::json, s.name, is_simulated(s) FROM find_study(_id) s
$$;

-- A page of the answers that count, oldest first.
CREATE FUNCTION load_answers(_study bigint, _after bigint, _limit integer)
RETURNS TABLE (id bigint, worker integer, type text, points float8[], start float8, round integer, value float8,
               elapsed_ms integer, trace float8[], excluded boolean)
LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY
    SELECT a.id, w.number, a.type, a.points, a.start, a.round, a.value, a.elapsed_ms, a.trace, w.excluded
      FROM (SELECT * FROM answer x WHERE x.study_id = _study AND x.id > _after AND x.counted
             ORDER BY x.id LIMIT _limit) a
      JOIN worker w ON w.id = a.worker_id AND w.study_id = _study
     ORDER BY a.id;
END $$;

-- Rises whenever load_answers would no longer give what it has given.
CREATE FUNCTION answers_edition(_study bigint) RETURNS integer LANGUAGE sql AS $$
    SELECT reviews + erased_workers FROM find_study(_study)
$$;

-- Slow learning follows every 25% more answers, and the last ones.
CREATE FUNCTION learning_is_due(_study bigint) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT m.fitted >= 30 AND (m.fitted >= 1.25 * m.learned OR s.state <> 'running' AND m.fitted > m.learned)
              FROM model m JOIN study s ON s.id = m.study_id WHERE s.id = _study);
END $$;

-- Publish a model, its best design and its fresh tasks together.
CREATE FUNCTION publish_model(_study bigint, _fitted integer, _best json, _trust float8[], _doubts float8[],
                              _saved bytea, _type text, _tasks json, _points float8[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_study(_study);
    INSERT INTO model AS m (study_id, fitted, best, trust, doubts, saved)
    VALUES (_study, _fitted, _best, _trust, _doubts, _saved)
        ON CONFLICT (study_id) DO UPDATE SET fitted = _fitted, best = _best, trust = _trust, doubts = _doubts, saved = _saved,
                                             revision = m.revision + 1
        WHERE m.fitted <= _fitted;
    IF NOT FOUND THEN
        RETURN; -- a fit that outlived its lease
    END IF;
    -- One snapshot for every 3% more answers keeps a history of any length under 400 rows.
    INSERT INTO snapshot
    SELECT _study, _fitted, _best
     WHERE _fitted > 1.03 * coalesce((SELECT max(fitted) FROM snapshot WHERE study_id = _study), 0);
    PERFORM add_tasks(_study, _fitted, _type, _tasks, _points);
    PERFORM queue_job('learn', _study) WHERE learning_is_due(_study);
    PERFORM queue_job('mine', _study) WHERE EXISTS (SELECT FROM own_answer WHERE study_id = _study);
    PERFORM announce(_study);
    PERFORM announce(vote_of) FROM study WHERE id = _study AND vote_of IS NOT NULL;
END $$;

CREATE FUNCTION publish_learning(_study bigint, _learned integer, _scales bytea, _held_out json) RETURNS void
LANGUAGE sql AS $$
    SELECT lock_study(_study);
    UPDATE model SET learned = _learned, scales = _scales, held_out = _held_out WHERE study_id = _study;
    SELECT queue_job('fit', _study) WHERE _scales IS NOT NULL;
    SELECT queue_job('groups', _study) FROM study WHERE id = _study AND (_scales IS NOT NULL OR state <> 'running');
    SELECT announce(_study);
$$;

CREATE FUNCTION study_history(_id bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('history', ARRAY(
        SELECT json_build_object('answers', fitted, 'best', best)
          FROM (SELECT p.fitted, p.best FROM snapshot p JOIN model m USING (study_id)
                 WHERE study_id = s.id AND p.fitted < m.fitted
                 UNION ALL SELECT fitted, best FROM model WHERE study_id = s.id) steps
         ORDER BY fitted))
      FROM find_study(_id) s
$$;

CREATE FUNCTION refit_afresh(_study bigint) RETURNS void LANGUAGE sql AS $$
    SELECT lock_study(_study);
    UPDATE model SET learned = 0, scales = NULL WHERE study_id = _study;
    SELECT queue_job('fit', _study);
    SELECT queue_job(family, _study) FROM taste WHERE study_id = _study AND key IN ('group-1', 'mine');
$$;
