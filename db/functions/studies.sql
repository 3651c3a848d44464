-- Creating, showing and deleting studies. A `_spec` has been checked and completed by web/spec.c.

CREATE FUNCTION study_problem(s study) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce(
        (SELECT a.problem FROM study_asset u JOIN asset a ON a.id = u.asset_id
          WHERE u.study_id = s.id AND a.problem IS NOT NULL LIMIT 1),
        (SELECT problem FROM posting WHERE study_id = s.id),
        CASE WHEN is_rendered(s) THEN renderer_problem(s) END,
        job_problem(s.id));
END $$;

-- `join_token` and `best` are left out until there is one. As json, unlike jsonb, `best` keeps its order.
CREATE FUNCTION show_study(_id bigint) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s       study := find_study(_id);
    problem text := study_problem(s);
    m       record;
    shown   text;
BEGIN
    SELECT fitted, best, held_out INTO m FROM model WHERE study_id = _id;
    shown := json_build_object(
        'id', s.id::text, 'name', s.name, 'mode', s.mode, 'method', s.method, 'state', s.state, 'seed', s.seed,
        'created_at', s.created_at, 'subject', s.subject, 'parameters', s.parameters, 'fixed', s.fixed,
        'goal', s.goal, 'crowd', s.crowd - 'sealed', 'simulated', is_simulated(s), 'paid', is_paid(s),
        'budget', budget_json(s), 'spent', s.spent, 'answers', s.answers,
        'fitted', coalesce(m.fitted, 0), 'workers', s.workers - s.erased_workers,
        'active', leases(_id), 'near_best', s.near_best,
        'origins', s.origins, 'constraints', s.constraints, 'start_from', s.start_from, 'audience', s.audience,
        'stopped_early', s.state = 'finished' AND s.stopped_budget IS NOT DISTINCT FROM s.budget,
        'vote_of', s.vote_of::text, 'vote', vote_json(s),
        'access', 'manage', 'author', (SELECT name FROM member WHERE id = s.author_id), 'join_closed', s.join_closed,
        'renderer', CASE WHEN is_rendered(s) THEN json_build_object('connected', renderer_is_connected(_id)) END,
        'problem', problem, 'set_aside', problem IS NOT NULL AND EXISTS (SELECT FROM jobs_set_aside(_id)),
        'check', m.held_out)::text;
    -- Joined as text, which is quicker than taking the object apart again.
    RETURN left(shown, -1) || coalesce(', "join_token" : ' || to_json(s.join_token)::text, '')
           || coalesce(', "best" : ' || m.best::text, '') || '}';
END $$;

-- Someone who may only view is not shown the way in for workers, the crowd's codes and pay, or a problem, which may name
-- sums of money. A stranger with a link isn't told the author either.
CREATE FUNCTION show_study_to(_caller bigint, _id bigint) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
    IF study_access(_caller, _id) = 'manage' THEN
        RETURN show_study(_id);
    END IF;
    RETURN (SELECT json_object_agg(key, CASE
                WHEN key = 'access' THEN '"view"'
                WHEN key = 'problem' OR key = 'author' AND study_access(_caller, _id) IS NULL THEN 'null'
                WHEN key = 'crowd' THEN (SELECT json_object_agg(c.key, c.value) FROM json_each(shown.value) c
                                          WHERE c.key IN ('platform', 'tasks_per_worker', 'allow_more', 'colour_check'))
                ELSE value END)
              FROM json_each(show_study(_id)) shown WHERE key <> 'join_token');
END $$;

CREATE FUNCTION list_studies(_caller bigint, _before bigint, _limit integer) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    ids bigint[];
BEGIN
    IF _caller = owner_id() THEN
        ids := ARRAY(SELECT id FROM study WHERE id < _before ORDER BY id DESC LIMIT _limit + 1);
    ELSE
        ids := ARRAY((SELECT id FROM study WHERE author_id = _caller AND id < _before ORDER BY id DESC LIMIT _limit + 1)
                     UNION (SELECT study_id FROM share WHERE member_id = _caller AND study_id < _before
                             ORDER BY study_id DESC LIMIT _limit + 1)
                     ORDER BY 1 DESC);
    END IF;
    RETURN json_build_object('studies', ARRAY(SELECT show_study_to(_caller, id) FROM unnest(ids[1:_limit]) id),
                             'next', CASE WHEN cardinality(ids) > _limit THEN ids[_limit]::text END);
END $$;

-- `_assets` is [{field, id, kind}].
CREATE FUNCTION use_assets(_caller bigint, _study bigint, _assets json) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    wanted record;
    a      asset;
BEGIN
    FOR wanted IN SELECT * FROM json_to_recordset(_assets) AS w (field text, id bigint, kind text) LOOP
        SELECT * INTO a FROM asset WHERE id = wanted.id FOR KEY SHARE;
        IF NOT FOUND OR NOT has_asset(_caller, a.id, 'manage') THEN
            PERFORM refuse(422, format('%s: there is no asset %s.', wanted.field, wanted.id));
        ELSIF a.problem IS NOT NULL THEN
            PERFORM refuse(422, format('%s: %s', wanted.field, a.problem));
        ELSIF a.kind <> wanted.kind THEN
            PERFORM refuse(422, format('%s: the kind of asset %s is %s, not %s.', wanted.field, a.id, a.kind,
                                       wanted.kind));
        END IF;
        INSERT INTO study_asset VALUES (_study, a.id) ON CONFLICT DO NOTHING;
    END LOOP;
    DELETE FROM study_asset
     WHERE study_id = _study AND asset_id NOT IN (SELECT id FROM json_to_recordset(_assets) AS w (id bigint));
END $$;

CREATE FUNCTION budget_json(s study) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT json_build_object('answers', s.budget, 'stop_early', s.stop_early, 'seek_alternatives', s.seek_alternatives)
$$;

-- How a search spends its budget. What `_budget` leaves out stays as it is.
CREATE FUNCTION set_spending(_id bigint, _budget jsonb) RETURNS void LANGUAGE sql AS $$
    SELECT refuse(422, format('budget.%s: only an adaptive search for the best design can %s.', key, replace(key, '_', ' ')))
      FROM study, jsonb_each(_budget) WHERE id = _id AND value = 'true' AND (mode = 'map' OR method = 'classic');
    UPDATE study SET stop_early = coalesce((_budget -> 'stop_early')::boolean, stop_early),
                     seek_alternatives = coalesce((_budget -> 'seek_alternatives')::boolean, seek_alternatives)
     WHERE id = _id AND NOT budget_json(study)::jsonb @> _budget;
$$;

-- The part of a spec that is checked against the study as it then stands. It may go on starting from whatever it did,
-- even if the caller can't see that.
CREATE FUNCTION complete_study(_caller bigint, _id bigint, _spec jsonb, _assets json) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    kept text[] := ARRAY(SELECT jsonb_array_elements_text(start_from) FROM study WHERE id = _id);
    s    study;
    seen study;
BEGIN
    UPDATE study SET constraints = _spec -> 'constraints', start_from = _spec -> 'start_from' WHERE id = _id
    RETURNING * INTO s;
    PERFORM set_spending(_id, _spec -> 'budget');
    seen := s;
    seen.start_from := s.start_from - kept;
    PERFORM expect_relatives(_caller, seen), expect_relatives(owner_id(), s);
    PERFORM use_assets(_caller, _id, _assets), store_audience(s, _spec -> 'audience');
    RETURN show_study(_id);
END $$;

CREATE FUNCTION create_study(_caller bigint, _spec jsonb, _assets json) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    created bigint;
BEGIN
    INSERT INTO study (author_id, name, mode, method, seed, subject, parameters, fixed, goal, crowd, origins, budget)
    VALUES (_caller, _spec ->> 'name', _spec ->> 'mode', _spec ->> 'method', (_spec ->> 'seed')::bigint,
            _spec -> 'subject', _spec -> 'parameters', _spec -> 'fixed', _spec -> 'goal', _spec -> 'crowd',
            _spec -> 'origins', (_spec -> 'budget' ->> 'answers')::integer)
    RETURNING id INTO created;
    RETURN complete_study(_caller, created, _spec, _assets);
END $$;

-- The request that would create this study again. With a `_caller`, it starts only from studies that they can see.
CREATE FUNCTION study_spec(_id bigint, _caller bigint DEFAULT NULL) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object(
        'name', name, 'mode', CASE WHEN near_best THEN 'optimize' ELSE mode END, 'method', method, 'seed', seed,
        'subject', subject, 'parameters', parameters, 'fixed', fixed, 'goal', goal, 'crowd', crowd,
        'origins', origins, 'budget', budget_json(s),
        'constraints', constraints, 'audience', audience,
        'start_from', ARRAY(SELECT past FROM jsonb_array_elements_text(start_from) past
                             WHERE EXISTS (SELECT FROM study p WHERE p.id = past::bigint)
                               AND (_caller IS NULL OR study_access(_caller, past::bigint) IS NOT NULL)))
      FROM find_study(_id) s
$$;

CREATE FUNCTION is_changeable(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT s.state = 'draft' AND s.workers = 0
$$;

CREATE FUNCTION change_study(_caller bigint, _id bigint, _spec jsonb, _assets json) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study(_id);
BEGIN
    IF NOT is_changeable(s) THEN
        PERFORM refuse(409, 'Only the name, origins, stop_early and seek_alternatives can change once a study has started or '
                            'holds answers, because they belong to its parameters. Copy the study and change the copy.');
    ELSIF parameter_shapes(s.parameters) <> parameter_shapes(_spec -> 'parameters')
          AND (EXISTS (SELECT FROM own_answer WHERE study_id = _id) OR EXISTS (SELECT FROM favourite WHERE study_id = _id)) THEN
        PERFORM refuse(409, 'parameters: the study has your own answers or favourites, which belong to its parameters. '
                            'Delete them, or copy the study with the new parameters.');
    END IF;
    UPDATE study
       SET name = _spec ->> 'name', mode = _spec ->> 'mode', method = _spec ->> 'method',
           seed = (_spec ->> 'seed')::bigint, subject = _spec -> 'subject', parameters = _spec -> 'parameters',
           fixed = _spec -> 'fixed', goal = _spec -> 'goal', crowd = _spec -> 'crowd', origins = _spec -> 'origins',
           budget = (_spec -> 'budget' ->> 'answers')::integer
     WHERE id = _id;
    DELETE FROM frame WHERE study_id = _id AND s.duel IS NULL;
    PERFORM stop_model_jobs(_id), outdate_quotes(_id);
    DELETE FROM taste WHERE study_id = _id;
    PERFORM queue_job('mine', _id) WHERE EXISTS (SELECT FROM own_answer WHERE study_id = _id);
    PERFORM expect_same_vote(s, _spec), announce(_id);
    RETURN complete_study(_caller, _id, _spec, _assets);
END $$;

-- What can change at any time. Null leaves it as it is.
CREATE FUNCTION relabel_study(_id bigint, _name text, _origins jsonb, _budget jsonb) RETURNS json LANGUAGE sql AS $$
    UPDATE study SET name = coalesce(_name, name), origins = coalesce(_origins, origins) WHERE id = _id;
    SELECT set_spending(_id, _budget);
    SELECT announce(_id);
    SELECT show_study(_id);
$$;

-- Uploads that no other study uses go with it.
CREATE FUNCTION delete_study(_id bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    assets bigint[] := ARRAY(SELECT asset_id FROM study_asset WHERE study_id = _id);
BEGIN
    IF NOT is_settled(lock_study(_id)) THEN
        PERFORM refuse(409, 'The study is still on its platform, or has workers to pay. Finish it, and delete it once '
                            'its ledger is settled.');
    END IF;
    DELETE FROM study WHERE id = _id;
    DELETE FROM asset a WHERE id = ANY (assets) AND NOT EXISTS (SELECT FROM study_asset WHERE asset_id = a.id);
    PERFORM announce(_id);
END $$;
