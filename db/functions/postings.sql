-- What the engine reads and records as it keeps a study's posting in step with the study.

-- The members that microtasks/paid/session.c reads. Those of the posting are null before the first confirmation.
CREATE FUNCTION load_posting(_study bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object(
        'study', s.id, 'platform', s.crowd -> 'platform', 'sealed', a.sealed, 'instance', (SELECT id FROM instance),
        'state', s.state, 'mode', s.mode, 'join_token', s.join_token, 'tasks', s.crowd -> 'tasks_per_worker',
        'minutes', s.crowd -> 'minutes', 'filters', s.crowd -> 'filters',
        'reward', coalesce(to_jsonb(p.reward), s.crowd -> 'reward'), 'currency', p.currency,
        'workspace', coalesce(p.workspace, a.workspace), 'project', coalesce(p.project, a.project),
        'internal_name', p.internal_name, 'code', p.code, 'remote_id', p.remote_id,
        'wanted', p.wanted, 'allowed', p.allowed, 'places_cap', p.places_cap, 'places_cost', (committed_places(s.id)).cost)
      FROM find_study(_study) s LEFT JOIN posting p ON p.study_id = s.id
      LEFT JOIN account a ON a.platform = s.crowd ->> 'platform'
$$;

-- Returns the id that stands, should another engine have been first.
CREATE FUNCTION record_draft(_study bigint, _remote_id text, _redirect text) RETURNS text LANGUAGE sql AS $$
    UPDATE posting SET remote_id = _remote_id, redirect = _redirect, status = 'drafted'
     WHERE study_id = _study AND remote_id IS NULL;
    SELECT remote_id FROM posting WHERE study_id = _study;
$$;

-- `_submissions` is [{ticket, participant, status}]. A withdrawn worker's task is free for another at once.
CREATE FUNCTION record_submissions(_study bigint, _submissions json) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_study(_study);
    INSERT INTO submission AS u (study_id, ticket, participant, status)
    SELECT DISTINCT ON (ticket) _study, ticket, participant, status
      FROM json_to_recordset(_submissions) AS g (ticket text, participant text, status text)
        ON CONFLICT (study_id, ticket)
        DO UPDATE SET participant = excluded.participant, status = excluded.status, problem = NULL
        WHERE (u.participant, u.status) <> (excluded.participant, excluded.status)
          -- Two lanes read the platform, and the one that read first may write last.
          AND u.status <> 'approved' AND excluded.status <> 'reserved';
    IF NOT FOUND THEN
        RETURN;
    END IF;
    WITH gone AS (
        UPDATE sitting t SET ended = 'withdrawn' FROM worker w
         WHERE w.id = t.worker_id AND w.study_id = _study AND t.completed_at IS NULL AND t.ended IS NULL
           AND (submission_of(_study, w.external_id)).status = 'withdrawn'
        RETURNING t.worker_id)
    UPDATE task SET lease_until = now() WHERE worker_id IN (SELECT worker_id FROM gone);
    PERFORM announce(_study);
END $$;

CREATE FUNCTION can_reopen(s study) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT reopens FROM paid_platforms() WHERE name = s.crowd ->> 'platform'
$$;

-- The state that a study's posting should follow. Nobody is recruited to wait for a renderer that is not there. Where
-- closing is final, it is done only to free the funds of places that will stay empty.
CREATE FUNCTION posting_state(s study) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT CASE
        WHEN s.state = 'running' AND is_rendered(s) AND NOT renderer_is_connected(s.id) THEN 'paused'
        WHEN s.state = 'finished' AND NOT can_reopen(s) AND NOT p.stopped
             AND p.wanted <= places_taken(s.id) + leases(s.id) + (
                 SELECT count(*) FROM worker w JOIN sitting t ON t.worker_id = w.id
                  WHERE w.study_id = s.id AND t.completed_at > now() - interval '1 hour'
                    AND (submission_of(s.id, w.external_id)).ticket IS NULL) THEN 'paused'
        ELSE s.state END
      FROM posting p WHERE p.study_id = s.id
$$;

-- Record the platform's status and number of places, follow what a person did there, and return posting_state.
CREATE FUNCTION record_status(_study bigint, _status text, _places integer) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    s       study := lock_study(_study);
    p       posting := (SELECT x FROM posting x WHERE study_id = _study);
    arrived boolean;
BEGIN
    UPDATE ledger_entry SET state = 'done'
     WHERE study_id = _study AND state = 'sent' AND places <= _places AND _status NOT IN ('planned', 'drafted');
    arrived := FOUND;
    UPDATE ledger_entry SET state = 'refused'
     WHERE study_id = _study AND state = 'sent' AND places IS NOT NULL AND s.state = 'finished';
    IF arrived OR FOUND OR _status <> p.status OR p.pausing THEN
        UPDATE posting SET status = _status, pausing = false WHERE study_id = _study;
        PERFORM announce(_study);
    END IF;

    IF s.state = 'running' AND p.status = 'live' AND _status = 'paused' AND NOT p.pausing THEN
        PERFORM enter_state(_study, 'paused');
    ELSIF s.state = 'running' AND p.status = 'closed' AND _status = 'closed' AND NOT arrived AND _places >= p.wanted THEN
        PERFORM replace_or_finish(s, p);
    END IF;
    RETURN posting_state(find_study(_study));
END $$;

-- The posting has closed with answers still to come. If its places were used up, by sittings that ended early, buy
-- spare ones. If there are none, or a person stopped it, this is the end.
CREATE FUNCTION replace_or_finish(s study, p posting) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    used integer := places_taken(s.id);
BEGIN
    IF leases(s.id) > 0 OR EXISTS (SELECT FROM submission WHERE study_id = s.id AND status IN ('reserved', 'working')) THEN
        RETURN;
    ELSIF used >= p.wanted AND p.wanted < p.allowed THEN
        UPDATE posting
           SET wanted = least(allowed, wanted + ceil((s.budget - s.spent) / (s.crowd ->> 'tasks_per_worker')::numeric))
         WHERE study_id = s.id;
    ELSE
        PERFORM enter_state(s.id, 'finished');
    END IF;
END $$;

-- Note that the engine is about to pause or close the posting. Returns false if the study has moved on meanwhile.
CREATE FUNCTION begin_halt(_study bigint, _closing boolean) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    IF _closing AND (lock_study(_study)).state <> 'finished' THEN
        RETURN false;
    END IF;
    UPDATE posting SET pausing = true, stopped = stopped OR _closing WHERE study_id = _study;
    RETURN true;
END $$;

-- Enter `_places` in all, costing `_cost` in all, in the ledger. The engine buys them only if this returns true.
CREATE FUNCTION commit_places(_study bigint, _places integer, _cost bigint) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study(_study);
    p posting := (SELECT x FROM posting x WHERE study_id = _study);
BEGIN
    IF s.state <> 'running' OR _places > p.wanted THEN
        RETURN false;
    ELSIF _cost > p.places_cap THEN
        PERFORM refuse(422, format('The platform now asks %s %s for %s places, which is more than the confirmed %s. '
                                   'Nothing more is bought unless you confirm a new quote, by adding answers.',
                                   round(_cost / 100.0, 2), p.currency, _places, round(p.places_cap / 100.0, 2)));
    END IF;
    -- An earlier try that has not shown up is part of this one.
    DELETE FROM ledger_entry WHERE study_id = _study AND state = 'sent' AND places IS NOT NULL;
    INSERT INTO ledger_entry (study_id, amount, state, places)
    VALUES (_study, _cost - (committed_places(_study)).cost, 'sent', _places);
    RETURN true;
END $$;

-- Those who finished here and have submitted there. A refused approval is tried again only after the others.
CREATE FUNCTION due_approvals(_study bigint) RETURNS json LANGUAGE sql AS $$
    SELECT to_json(ARRAY(
        SELECT json_build_object('ticket', p.ticket, 'participant', p.participant)
          FROM find_study(_study) s, payments(s) p
         WHERE p.state = 'due' AND p.status = 'submitted' ORDER BY p.problem IS NOT NULL))
$$;

CREATE FUNCTION refuse_approval(_study bigint, _ticket text, _problem text) RETURNS void LANGUAGE sql AS $$
    UPDATE submission SET problem = _problem WHERE study_id = _study AND ticket = _ticket
$$;

-- Bonuses go one at a time, so that what appears on the platform can be put down to one of them. Null if there is none.
CREATE FUNCTION next_bonus(_study bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('entry', e.id, 'sent', e.state = 'sent', 'expected', e.expected, 'amount', q.bonus,
                             'total', e.amount, 'batch', q.price -> 'batch', 'recipients', recipients(q),
                             'overdue', e.created_at < now() - interval '1 hour')
      FROM ledger_entry e JOIN quote q ON q.id = e.quote_id
     WHERE e.study_id = _study AND e.state IN ('planned', 'sent') ORDER BY e.id LIMIT 1
$$;

-- Returns true, to one caller only, if the bonus was in the state `_from`.
CREATE FUNCTION move_bonus(_entry bigint, _from text, _to text, _expected bigint, _problem text) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    owner bigint;
BEGIN
    UPDATE ledger_entry
       SET state = _to, expected = coalesce(_expected, expected), problem = _problem,
           created_at = CASE _to WHEN 'sent' THEN now() ELSE created_at END
     WHERE id = _entry AND state = _from RETURNING study_id INTO owner;
    PERFORM announce(owner) WHERE owner IS NOT NULL;
    RETURN owner IS NOT NULL;
END $$;

-- End a round of work on a posting, and say whether to look again: 'soon', 'later' (a refusal takes a person to
-- mend), 'rarely' or 'never'. A person may yet act on the platform on what is left to them.
CREATE FUNCTION close_round(_study bigint, _problem text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study(_study);
BEGIN
    UPDATE posting SET problem = _problem WHERE study_id = _study AND problem IS DISTINCT FROM _problem;
    IF FOUND THEN
        PERFORM announce(_study);
    END IF;
    RETURN CASE WHEN NOT is_settled(s) THEN CASE WHEN _problem IS NULL THEN 'soon' ELSE 'later' END
                WHEN EXISTS (SELECT FROM submission WHERE study_id = _study AND status = 'submitted') THEN 'rarely'
                ELSE 'never' END;
END $$;
