-- Audiences: what workers say of themselves, and the segments that it puts them in.

CREATE FUNCTION set_audience(_id bigint, _audience jsonb) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
    PERFORM store_audience(lock_study(_id), _audience), announce(_id);
    RETURN show_study(_id);
END $$;

CREATE FUNCTION store_audience(s study, _audience jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF has_rounds(s) AND _audience ->> 'aim' <> 'sample' THEN
        PERFORM refuse(422, 'audience.aim: the classic method keeps only each round''s median, so it can''t aim at an '
                            'audience. Use the adaptive one.');
    ELSIF _audience <> s.audience THEN
        UPDATE study SET audience = _audience WHERE id = s.id;
        PERFORM queue_job('fit', s.id) WHERE s.answers > 0;
    END IF;
END $$;

-- Keep those of a worker's `_replies` that are a choice of some question, and return the questions still to ask. A link
-- may carry anything else besides, and its tags come in any letter case.
CREATE FUNCTION hear_audience(s study, _worker bigint, _replies jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    w     worker;
    heard jsonb;
BEGIN
    IF s.audience -> 'questions' = '[]' THEN
        RETURN '[]';
    END IF;
    SELECT * INTO w FROM worker WHERE id = _worker;
    SELECT coalesce(jsonb_object_agg(q ->> 'name', choice ORDER BY choice = r.value), '{}') || w.audience INTO heard
      FROM jsonb_array_elements(s.audience -> 'questions') q, jsonb_array_elements_text(q -> 'choices') choice,
           jsonb_each_text(_replies) r
     WHERE r.key = q ->> 'name' AND lower(r.value) = lower(choice);
    IF heard <> w.audience THEN
        UPDATE worker SET audience = heard WHERE id = _worker;
        PERFORM queue_job('fit', s.id) WHERE w.number IS NOT NULL;
    END IF;
    RETURN to_jsonb(ARRAY(SELECT q FROM jsonb_array_elements(s.audience -> 'questions') q
                           WHERE q ? 'text' AND NOT heard ? (q ->> 'name')));
END $$;

-- The choices of the question that tells the segments apart.
CREATE FUNCTION segment_choices(s study) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY(SELECT jsonb_array_elements_text(q -> 'choices') FROM jsonb_array_elements(s.audience -> 'questions') q
                  WHERE q -> 'name' = s.audience -> 'by')
$$;

-- For the engine. `segment_of` goes by worker.number, and holds an index into `segments`, or -1.
CREATE FUNCTION load_segments(_id bigint) RETURNS json LANGUAGE sql AS $$
    WITH s AS MATERIALIZED (SELECT audience, segment_choices(x) AS choices FROM find_study(_id) x),
    placed AS MATERIALIZED (
        SELECT w.number, w.answers, w.excluded, array_position(s.choices, w.audience ->> (s.audience ->> 'by')) AS place
          FROM worker w, s WHERE w.study_id = _id AND w.number IS NOT NULL)
    SELECT json_build_object(
        'by', audience -> 'by', 'aim', audience -> 'aim',
        'segment_of', ARRAY(SELECT coalesce(place, 0) - 1
                              FROM generate_series(1, (SELECT max(number) FROM placed)) number
                              LEFT JOIN placed USING (number) ORDER BY number),
        'segments', ARRAY(
            SELECT json_build_object('choice', choice, 'workers', count(p.*), 'answers', coalesce(sum(p.answers), 0),
                                     'weight', audience -> 'weights' -> choice)
              FROM unnest(choices) WITH ORDINALITY c (choice, place) LEFT JOIN placed p ON p.place = c.place AND NOT excluded
             GROUP BY choice, c.place ORDER BY c.place))
      FROM s
$$;

CREATE FUNCTION show_segments(_id bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('fitted', coalesce(t.fitted, 0), 'by', s.audience -> 'by',
                             'segments', coalesce(t.facts -> 'segments', '[]'), 'sample_best', t.facts -> 'sample_best')
      FROM find_study(_id) s
      LEFT JOIN taste t ON t.study_id = s.id AND t.key = 'audience' AND t.facts ->> 'by' = s.audience ->> 'by'
$$;
