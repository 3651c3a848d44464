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
