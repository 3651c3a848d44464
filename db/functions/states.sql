-- A study's life: draft, running, paused, finished. Asking for the state that it is in already changes nothing.

CREATE FUNCTION enter_state(_id bigint, _state text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    s study;
BEGIN
    UPDATE study SET state = _state, join_token = coalesce(join_token, new_secret()) WHERE id = _id
    RETURNING * INTO s;
    IF _state = 'running' THEN
        PERFORM queue_job('stock', _id);
        PERFORM queue_job('rehearse', _id) WHERE is_rehearsal(s);
    ELSIF _state = 'finished' THEN
        DELETE FROM task WHERE study_id = _id AND lease_until IS NULL;
    END IF;
    PERFORM queue_job('recruit', _id) WHERE is_paid(s);
    PERFORM queue_job('learn', _id) WHERE learning_is_due(_id);
    PERFORM announce(_id);
    PERFORM announce(s.vote_of) WHERE s.vote_of IS NOT NULL;
END $$;

CREATE FUNCTION expect_unpaid(s study) RETURNS void LANGUAGE sql AS $$
    SELECT refuse(409, 'This study''s crowd is paid. Ask for a quote, and confirm it.') WHERE is_paid(s)
$$;

CREATE FUNCTION expect_startable(s study) RETURNS void LANGUAGE sql AS $$
    SELECT refuse(409, problem) FROM study_problem(s) problem WHERE problem IS NOT NULL
$$;

CREATE FUNCTION expect_mappable(s study) RETURNS void LANGUAGE sql AS $$
    SELECT refuse(409, 'Only a finished optimization with answers can go on to map its neighbourhood.')
     WHERE s.mode <> 'optimize' OR s.state <> 'finished' OR s.answers = 0
$$;

CREATE FUNCTION move_study(_id bigint, _action text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s    study := lock_study(_id);
    move record;
BEGIN
    SELECT * INTO STRICT move
      FROM (VALUES ('start',  ARRAY['draft'],             'running'),
                   ('pause',  ARRAY['running'],           'paused'),
                   ('resume', ARRAY['paused'],            'running'),
                   ('finish', ARRAY['running', 'paused'], 'finished')) AS moves (action, origins, destination)
     WHERE action = _action;
    IF s.state = ANY (move.origins) THEN
        PERFORM expect_unpaid(s), expect_startable(s) WHERE _action = 'start';
        PERFORM enter_state(_id, move.destination);
    ELSIF s.state <> move.destination THEN
        PERFORM refuse(409, format('The study''s state is %s, so it can''t %s.', s.state, _action));
    END IF;
    RETURN show_study(_id);
END $$;

-- A study that was finished early goes on for `_more` answers, not for the rest of its old budget as well.
CREATE FUNCTION extended_budget(s study, _more integer, _most integer) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    budget integer := _more + CASE s.state WHEN 'finished' THEN s.spent + leases(s.id) ELSE s.budget END;
BEGIN
    IF budget > _most THEN
        PERFORM refuse(422, format('answers: the budget would be %s, and the limit is %s.', budget, _most));
    END IF;
    RETURN budget;
END $$;

-- With `_map`, the study goes on with pairs near its best design.
CREATE FUNCTION add_answers(s study, _more integer, _map boolean, _most integer) RETURNS void LANGUAGE sql AS $$
    SELECT expect_mappable(s) WHERE _map;
    UPDATE study SET budget = extended_budget(s, _more, _most), near_best = near_best OR _map,
                     mode = CASE WHEN _map THEN 'map' ELSE mode END
     WHERE id = s.id;
    SELECT enter_state(s.id, 'running') WHERE s.state = 'finished';
    SELECT announce(s.id);
$$;

CREATE FUNCTION extend_study(_id bigint, _more integer, _map boolean, _most integer) RETURNS json LANGUAGE sql AS $$
    SELECT expect_unpaid(s), add_answers(s, _more, _map, _most) FROM lock_study(_id) s;
    SELECT show_study(_id);
$$;
