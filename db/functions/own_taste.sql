-- The owner's own answers, and their blends with the crowd's taste.

CREATE FUNCTION show_own_taste(_id bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('answers', (SELECT count(*) FROM own_answer WHERE study_id = s.id),
                             'fitted', coalesce(t.fitted, 0), 'blends', coalesce(t.facts -> 'blends', '[]'))
      FROM find_study(_id) s LEFT JOIN taste t ON t.study_id = s.id AND t.key = 'mine' AND t.fitted > 0
$$;

-- The same answer to the same task, sent again, counts once.
CREATE FUNCTION add_own_answer(_id bigint, _type text, _points float8[], _start float8, _value float8, _most integer)
RETURNS json LANGUAGE sql AS $$
    SELECT lock_study(_id);
    DELETE FROM own_answer WHERE study_id = _id AND (points, value) = (_points, _value);
    SELECT refuse(409, format('A study holds at most %s answers of your own.', _most))
     WHERE (SELECT count(*) FROM own_answer WHERE study_id = _id) >= _most;
    INSERT INTO own_answer (study_id, type, points, start, value) VALUES (_id, _type, _points, _start, _value);
    SELECT queue_job('mine', _id);
    SELECT show_own_taste(_id);
$$;

-- The job replaces a taste that it was fitting meanwhile.
CREATE FUNCTION forget_own_taste(_id bigint) RETURNS void LANGUAGE sql AS $$
    SELECT clear_tastes(_id, 'mine');
    DELETE FROM own_answer WHERE study_id = _id;
    SELECT queue_job('mine', _id);
$$;

-- In the columns of load_answers.
CREATE FUNCTION load_own_answers(_study bigint)
RETURNS TABLE (id bigint, worker integer, type text, points float8[], start float8, round integer, value float8,
               elapsed_ms integer, trace float8[], excluded boolean) LANGUAGE sql AS $$
    SELECT id, 1, type, points, start, NULL::integer, value, NULL::integer, NULL::float8[], false
      FROM own_answer WHERE study_id = _study ORDER BY id
$$;

-- The study, with the model from which the owner's next task is proposed. No row until that has all their answers.
CREATE FUNCTION load_own_study(_id bigint) RETURNS SETOF loaded_study LANGUAGE plpgsql AS $$
BEGIN
    PERFORM find_study(_id);
    IF (SELECT fitted FROM taste WHERE study_id = _id AND key = 'mine')
       = (SELECT count(*) FROM own_answer WHERE study_id = _id) THEN
        RETURN QUERY SELECT * FROM load_study(_id, 'mine');
    ELSE
        PERFORM queue_job('mine', _id);
    END IF;
END $$;

CREATE FUNCTION show_own_task(_type text, _points float8[], _start float8, _parameters integer) RETURNS json
LANGUAGE sql AS $$
    SELECT task_json(_type, _points, _start, _parameters)
$$;
