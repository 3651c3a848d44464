-- Starting from earlier studies.

-- What two studies' parameters must have in common: all but their labels and starts.
CREATE FUNCTION parameter_shapes(_parameters jsonb) RETURNS jsonb[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY(SELECT p - '{label,start}'::text[] FROM jsonb_array_elements(_parameters) p)
$$;

-- Why a study with these parameters can't start from `past`; null if it can.
CREATE FUNCTION why_unrelated(past study, _parameters jsonb, _simulated boolean) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN parameter_shapes(past.parameters) <> parameter_shapes(_parameters)
                THEN 'has other parameters. Their order, names, types, ranges and choices must be the same'
                WHEN past.duel IS NOT NULL THEN 'is a vote'
                WHEN NOT EXISTS (SELECT FROM model WHERE study_id = past.id) THEN 'has no answers to learn from'
                WHEN is_simulated(past) AND NOT _simulated THEN 'was answered by a simulated crowd' END
$$;

CREATE FUNCTION list_relatives(_caller bigint, _parameters jsonb, _simulated boolean) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('studies', ARRAY(
        SELECT json_build_object('id', id::text, 'name', name, 'answers', answers) FROM study s
         WHERE md5(jsonb_path_query_array(parameters, '$[*].name')::text)
               = md5(jsonb_path_query_array(_parameters, '$[*].name')::text)
           AND study_access(_caller, id) IS NOT NULL AND why_unrelated(s, _parameters, _simulated) IS NULL
         ORDER BY id DESC LIMIT 50))
$$;

CREATE FUNCTION expect_relatives(_caller bigint, s study) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    past bigint;
    why  text;
BEGIN
    FOR past IN SELECT jsonb_array_elements_text(s.start_from)::bigint LOOP
        why := coalesce((SELECT coalesce(why_unrelated(p, s.parameters, is_simulated(s)), '') FROM study p
                          WHERE id = past AND study_access(_caller, id) IS NOT NULL), 'does not exist');
        PERFORM refuse(422, format('start_from: study %s %s.', past, why)) WHERE why <> '';
    END LOOP;
END $$;

-- `saved` is null until keep_inheritance has kept one. No row for a study that starts from no other.
CREATE FUNCTION load_inheritance(_id bigint) RETURNS TABLE (start_from json, saved bytea) LANGUAGE sql AS $$
    SELECT s.start_from::json, i.saved FROM study s LEFT JOIN inheritance i ON i.study_id = s.id
     WHERE s.id = _id AND s.start_from <> '[]'
$$;

CREATE FUNCTION keep_inheritance(_id bigint, _saved bytea) RETURNS void LANGUAGE sql AS $$
    INSERT INTO inheritance SELECT _id, _saved FROM lock_study(_id) s WHERE NOT is_changeable(s)
        ON CONFLICT (study_id) DO UPDATE SET saved = _saved
$$;

-- A study that has yet to inherit would go on showing its author the latest result of one that they may no longer see.
CREATE FUNCTION disinherit(_member bigint, _past bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE study s SET start_from = start_from - _past::text
     WHERE author_id = _member AND start_from ? _past::text AND NOT EXISTS (SELECT FROM inheritance WHERE study_id = s.id)
$$;
