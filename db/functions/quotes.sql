-- Nothing is spent but by confirming a quote.

CREATE FUNCTION quote_basis(s study) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT concat_ws(' ', s.crowd, s.mode, s.budget, (SELECT allowed FROM posting WHERE study_id = s.id))
$$;

-- A quote is priced for the study as the engine finds it, so changing a draft back must not make it valid again.
CREATE FUNCTION outdate_quotes(_study bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE quote SET basis = 'outdated' WHERE study_id = _study AND basis <> quote_basis(find_study(_study))
$$;

-- A posting that closed by filling up can be given more places. One that was stopped may not.
CREATE FUNCTION expect_extensible(s study) RETURNS void LANGUAGE sql AS $$
    SELECT refuse(422, 'This platform can''t reopen a project that was stopped. Copy the study instead.') FROM posting p
     WHERE p.study_id = s.id AND NOT can_reopen(s) AND (p.stopped OR p.status = 'closed' AND p.wanted > places_taken(s.id))
$$;

CREATE FUNCTION ask_quote(_study bigint, _answers integer, _map boolean, _bonus bigint, _workers jsonb, _most integer)
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s        study := lock_study(_study);
    q        quote;
    stranger text;
BEGIN
    IF NOT is_paid(s) THEN
        PERFORM refuse(409, 'This study''s crowd is not paid through crowdtune, so it needs no quote.');
    ELSIF s.state = 'draft' AND (_answers IS NOT NULL OR _bonus IS NOT NULL OR _map) THEN
        PERFORM refuse(422, 'A draft is quoted for its own budget: send {}.');
    ELSIF _bonus IS NOT NULL THEN
        q.workers := ARRAY(SELECT DISTINCT jsonb_array_elements_text(_workers));
        SELECT w INTO stranger FROM unnest(q.workers) w WHERE (submission_of(_study, w)).ticket IS NULL;
        IF FOUND THEN
            PERFORM refuse(422, format('workers: the platform has no submission of "%s" to this study.', stranger));
        END IF;
    ELSIF s.state <> 'draft' AND _answers IS NULL THEN
        PERFORM refuse(422, 'answers: is missing. The study has started, so a quote is for more answers or a bonus.');
    ELSE
        PERFORM expect_mappable(s) WHERE _map;
        PERFORM expect_extensible(s), extended_budget(s, _answers, _most) WHERE s.state <> 'draft';
        q.answers := coalesce(_answers, s.budget);
        q.places := ceil(q.answers / (s.crowd ->> 'tasks_per_worker')::numeric);
        q.spare_places := coalesce((s.crowd ->> 'spare_places')::integer, ceil(q.places / 5.0));
    END IF;
    INSERT INTO quote (study_id, kind, basis, answers, map, places, spare_places, bonus, workers)
    VALUES (_study, CASE WHEN _bonus IS NULL THEN 'places' ELSE 'bonus' END, quote_basis(s), q.answers, _map, q.places,
            q.spare_places, _bonus, q.workers)
    RETURNING * INTO q;
    PERFORM queue_job('quote', q.id);
    RETURN json_build_object('id', q.id::text);
END $$;

CREATE FUNCTION find_quote(_study bigint, _id bigint) RETURNS quote LANGUAGE plpgsql AS $$
DECLARE
    q quote;
BEGIN
    SELECT * INTO q FROM quote WHERE study_id = _study AND id = _id;
    IF NOT FOUND THEN
        PERFORM refuse(404, format('Study %s has no quote %s.', _study, _id));
    ELSIF q.problem IS NOT NULL THEN
        PERFORM refuse(422, q.problem);
    END IF;
    RETURN q;
END $$;

-- Null until it is priced.
CREATE FUNCTION show_quote(_study bigint, _id bigint) RETURNS json LANGUAGE sql AS $$
    SELECT (q.price - '{batch,workspace,project}'::text[] || jsonb_build_object(
                'id', q.id::text, 'kind', q.kind, 'answers', q.answers, 'places', q.places,
                'spare_places', q.spare_places, 'tasks_per_worker', s.crowd -> 'tasks_per_worker',
                'minutes', s.crowd -> 'minutes', 'bonus', q.bonus, 'workers', q.workers,
                'confirmed', q.confirmed_at IS NOT NULL))::json
      FROM find_quote(_study, _id) q, find_study(_study) s
$$;

CREATE FUNCTION recipients(q quote) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT json_agg(json_build_object('participant', w, 'ticket', (submission_of(q.study_id, w)).ticket))
      FROM unnest(q.workers) w
$$;

-- Null once the quote is priced or gone.
CREATE FUNCTION load_quote(_id bigint) RETURNS json LANGUAGE sql AS $$
    SELECT (load_posting(q.study_id)::jsonb || jsonb_build_object('quote', jsonb_build_object(
                'places', q.places, 'spare_places', q.spare_places, 'amount', q.bonus, 'recipients', recipients(q))))::json
      FROM quote q WHERE q.id = _id AND q.price IS NULL AND q.problem IS NULL
$$;

CREATE FUNCTION record_quote(_id bigint, _price jsonb, _problem text) RETURNS void LANGUAGE sql AS $$
    UPDATE quote SET price = _price, problem = _problem WHERE id = _id AND price IS NULL AND problem IS NULL
$$;

CREATE FUNCTION confirm_quote(_caller bigint, _study bigint, _id bigint, _total bigint, _most integer) RETURNS json
LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study(_study);
    q quote := find_quote(_study, _id);
BEGIN
    IF q.price IS NULL THEN
        PERFORM refuse(409, 'The quote has no price yet.');
    ELSIF _total <> (q.price ->> 'total')::bigint THEN
        PERFORM refuse(409, format('total: the quote is for %s, not %s.', q.price ->> 'total', _total));
    ELSIF q.confirmed_at IS NOT NULL THEN
        RETURN show_study(_study);
    ELSIF q.created_at < now() - interval '1 hour' THEN
        PERFORM refuse(409, 'The quote is more than an hour old. Ask for a new one.');
    ELSIF q.kind = 'places' AND q.basis <> quote_basis(s) THEN
        PERFORM refuse(409, 'The study has changed since this quote. Ask for a new one.');
    END IF;
    PERFORM charge_allowance(_caller, _total, q.price ->> 'currency');
    UPDATE quote SET confirmed_at = now() WHERE id = _id;
    IF q.kind = 'bonus' THEN
        INSERT INTO ledger_entry (study_id, amount, state, quote_id) VALUES (_study, _total, 'planned', _id);
    ELSIF s.state = 'draft' THEN
        PERFORM expect_startable(s);
        INSERT INTO posting (study_id, internal_name, code, currency, reward, workspace, project,
                             wanted, allowed, places_cap)
        VALUES (_study, format('crowdtune-%s-%s', _study, left(new_secret(), 12)), new_code(), q.price ->> 'currency',
                (q.price ->> 'reward')::bigint, q.price ->> 'workspace', q.price ->> 'project', q.places,
                q.places + q.spare_places, _total);
        PERFORM enter_state(_study, 'running');
    ELSE
        PERFORM expect_extensible(s);
        UPDATE posting SET wanted = wanted + q.places, allowed = allowed + q.places + q.spare_places,
                           places_cap = places_cap + _total
         WHERE study_id = _study;
        PERFORM add_answers(s, q.answers, q.map, _most);
    END IF;
    PERFORM queue_job('recruit', _study), announce(_study);
    RETURN show_study(_study);
END $$;
