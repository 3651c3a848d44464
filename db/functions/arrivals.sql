-- Workers who come from a platform, and their way back to it.

-- One of the unsigned values that a platform puts in our link. They go into URLs and CSV, so they are plain.
CREATE FUNCTION arrival_value(_arrival jsonb, _name text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    value text := _arrival ->> _name;
BEGIN
    IF coalesce(value, '') = '' THEN
        PERFORM refuse(422, format('The link lacks your %s. Open the study from the platform''s own page.', _name));
    ELSIF value !~ '^[A-Za-z0-9][A-Za-z0-9._@:-]{0,99}$' THEN
        PERFORM refuse(422, format('The %s in the link is a placeholder, or is not an id. Open the study from the '
                                   'platform''s own page.', _name));
    END IF;
    RETURN value;
END $$;

-- Whether the platform names this participant for this ticket. False while the engine is asking it.
CREATE FUNCTION is_verified(s study, _participant text, _ticket text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    status text := (SELECT u.status FROM submission u
                     WHERE study_id = s.id AND ticket = _ticket AND participant = _participant);
    a      arrival;
BEGIN
    IF status = 'working'
       OR status IS NOT NULL AND EXISTS (SELECT FROM worker w JOIN sitting t ON t.worker_id = w.id
                                          WHERE w.study_id = s.id AND w.external_id = _participant) THEN
        RETURN true;
    END IF;
    SELECT * INTO a FROM arrival WHERE study_id = s.id AND ticket = _ticket AND claimant = _participant;
    IF a.checked_at > now() - interval '5 seconds' THEN
        PERFORM refuse(403, CASE WHEN status IS NULL
                                 THEN 'The platform does not know this link as yours. Open the study from its own page.'
                                 ELSE 'Your place in this study is not active on the platform.' END);
    ELSIF a.id IS NULL AND (SELECT count(*) FROM arrival WHERE study_id = s.id) >= 1000 THEN
        RETURN false; -- the next poll of all submissions admits a real worker anyway
    END IF;
    INSERT INTO arrival (study_id, ticket, claimant) VALUES (s.id, _ticket, _participant)
        ON CONFLICT ON CONSTRAINT arrival_once DO UPDATE SET checked_at = NULL RETURNING * INTO a;
    PERFORM queue_job('verify', a.id);
    RETURN false;
END $$;

-- The id of a worker from a platform. Null while it is being checked.
CREATE FUNCTION arriving_worker(s study, _arrival jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    participant text := arrival_value(_arrival, s.crowd ->> 'worker_parameter');
BEGIN
    IF s.crowd ->> 'platform' = 'prolific' THEN
        RETURN CASE WHEN is_verified(s, participant, arrival_value(_arrival, 'SESSION_ID')) THEN participant END;
    END IF;
    RETURN participant;
END $$;

-- What the completion rule will need of an arrival.
CREATE FUNCTION arrival_to_keep(s study, _arrival jsonb) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_build_object('campaign', arrival_value(_arrival, 'campaign'),
                              'key', CASE WHEN (s.crowd ->> 'hire_group')::boolean THEN arrival_value(_arrival, 'key') END)
     WHERE s.crowd ->> 'platform' = 'microworkers'
$$;

-- Anyone with a link can join, so there must be an end to the sittings that they can add. Prolific's are verified.
CREATE FUNCTION most_sittings(s study) RETURNS integer LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN s.crowd ->> 'platform' = 'prolific' OR NOT has_platform(s) THEN 10000 + s.budget
                ELSE coalesce((s.crowd ->> 'max_sittings')::integer,
                              10 + 3 * ceil(s.budget / (s.crowd ->> 'tasks_per_worker')::numeric)::integer) END
$$;

-- Null where a secret is needed to complete a sitting, which only the engine can open.
CREATE FUNCTION first_code(s study) RETURNS text LANGUAGE sql AS $$
    SELECT coalesce((SELECT code FROM posting WHERE study_id = s.id), s.crowd ->> 'completion_code', new_code())
     WHERE NOT s.crowd ? 'sealed'
$$;

CREATE FUNCTION complete_sitting(s study, _worker bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE sitting SET completed_at = now() WHERE worker_id = _worker AND completed_at IS NULL;
    IF FOUND AND s.crowd ? 'sealed' THEN
        PERFORM queue_job('credit', _worker);
    ELSIF FOUND AND is_paid(s) THEN
        PERFORM queue_job('recruit', s.id);
    END IF;
END $$;

CREATE FUNCTION way_back(s study, sit sitting) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT coalesce((SELECT redirect FROM posting WHERE study_id = s.id),
                    replace(replace(s.crowd ->> 'completion_url', '{code}', sit.code),
                            '{worker}', (SELECT external_id FROM worker WHERE id = sit.worker_id)))
$$;

CREATE FUNCTION load_arrival(_id bigint) RETURNS json LANGUAGE sql AS $$
    SELECT (load_posting(a.study_id)::jsonb
            || jsonb_build_object('ticket', a.ticket, 'patient', a.created_at > now() - interval '1 minute'))::json
      FROM arrival a JOIN posting p USING (study_id) WHERE a.id = _id AND p.remote_id IS NOT NULL
$$;

CREATE FUNCTION record_arrival(_id bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE arrival SET checked_at = now() WHERE id = _id
$$;

-- Null once the sitting is credited or gone.
CREATE FUNCTION load_credit(_worker bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('platform', s.crowd -> 'platform', 'sealed', s.crowd -> 'sealed', 'worker', w.external_id,
                             'arrival', t.arrival)
      FROM sitting t JOIN worker w ON w.id = t.worker_id JOIN study s ON s.id = w.study_id
     WHERE t.worker_id = _worker AND t.credited IS NULL
$$;

CREATE FUNCTION record_credit(_worker bigint, _code text, _problem text) RETURNS void LANGUAGE sql AS $$
    UPDATE sitting SET credited = _problem IS NULL, code = _code, credit_problem = _problem WHERE worker_id = _worker;
    SELECT announce(study_id) FROM worker WHERE id = _worker;
$$;
