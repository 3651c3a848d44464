-- A study's life: draft, running, paused, finished. Asking for the state that it is in already changes nothing.

CREATE FUNCTION enter_state(_id bigint, _state text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    s study;
BEGIN
    UPDATE study SET state = _state, join_token = coalesce(join_token, new_secret()) WHERE id = _id
    RETURNING * INTO s;
    IF _state = 'running' THEN
        PERFORM queue_job('stock', _id);
        PERFORM queue_job('rehearse', _id) WHERE is_simulated(s);
    ELSIF _state = 'finished' THEN
        DELETE FROM task WHERE study_id = _id AND lease_until IS NULL;
    END IF;
    PERFORM queue_job('learn', _id) WHERE learning_is_due(_id);
    PERFORM announce(_id);
END $$;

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
        IF _action = 'start' AND study_problem(_id) IS NOT NULL THEN
            PERFORM refuse(409, study_problem(_id));
        END IF;
        PERFORM enter_state(_id, move.destination);
    ELSIF s.state <> move.destination THEN
        PERFORM refuse(409, format('The study''s state is %s, so it can''t %s.', s.state, _action));
    END IF;
    RETURN show_study(_id);
END $$;

-- A study that was finished early goes on for `_more` answers, not for the rest of its old budget as well.
CREATE FUNCTION extend_study(_id bigint, _more integer, _most integer) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study(_id);
BEGIN
    s.budget := _more + CASE s.state WHEN 'finished' THEN s.spent + leases(_id) ELSE s.budget END;
    IF s.budget > _most THEN
        PERFORM refuse(422, format('answers: the budget would be %s, and the limit is %s.', s.budget, _most));
    END IF;
    UPDATE study SET budget = s.budget WHERE id = _id;
    PERFORM enter_state(_id, 'running') WHERE s.state = 'finished';
    PERFORM announce(_id);
    RETURN show_study(_id);
END $$;

-- Go on with pairs near the best design.
CREATE FUNCTION map_study(_id bigint, _more integer, _most integer) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study(_id);
BEGIN
    IF s.mode <> 'optimize' OR s.state <> 'finished' OR s.answers = 0 THEN
        PERFORM refuse(409, 'Only a finished optimization with answers can go on to map its neighbourhood.');
    END IF;
    UPDATE study SET mode = 'map', near_best = true WHERE id = _id;
    RETURN extend_study(_id, _more, _most);
END $$;
