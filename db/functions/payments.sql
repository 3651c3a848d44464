-- Who has been paid, and who is owed. Sittings and submissions are matched by the participant whom the platform names.

-- A participant may have several submissions. This is the one that says most.
CREATE FUNCTION submission_of(_study bigint, _participant text) RETURNS submission LANGUAGE sql STABLE AS $$
    SELECT * FROM submission WHERE study_id = _study AND participant = _participant
     ORDER BY array_position(ARRAY['approved', 'submitted', 'working', 'reserved', 'declined', 'withdrawn'], status)
     LIMIT 1
$$;

-- Null where payment is no business of ours.
CREATE FUNCTION payment_state(s study, _participant text, sit sitting) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    status text;
BEGIN
    IF s.crowd ->> 'platform' = 'sona' THEN
        RETURN CASE WHEN sit.completed_at IS NULL THEN 'working' WHEN sit.credited THEN 'paid'
                    WHEN NOT sit.credited THEN 'unpaid' ELSE 'due' END;
    ELSIF NOT is_paid(s) THEN
        RETURN NULL;
    END IF;
    status := (submission_of(s.id, _participant)).status;
    RETURN CASE WHEN status = 'approved' THEN 'paid'
                WHEN sit.completed_at IS NOT NULL THEN
                    CASE WHEN status IN ('withdrawn', 'declined') THEN 'unpaid' ELSE 'due' END
                WHEN status = 'submitted' THEN 'review'
                WHEN status IN ('withdrawn', 'declined') OR sit.worker_id IS NULL THEN NULL
                ELSE 'working' END;
END $$;

-- Everyone who has a sitting or a submission.
CREATE FUNCTION payments(s study)
RETURNS TABLE (participant text, state text, completed_at timestamptz, status text, ticket text, problem text)
LANGUAGE sql STABLE AS $$
    SELECT p.participant, payment_state(s, p.participant, t), t.completed_at, u.status, u.ticket,
           coalesce(u.problem, t.credit_problem)
      FROM (SELECT external_id FROM worker WHERE study_id = s.id
             UNION SELECT participant FROM submission WHERE study_id = s.id) p (participant)
      LEFT JOIN worker w ON w.study_id = s.id AND w.external_id = p.participant
      LEFT JOIN sitting t ON t.worker_id = w.id
      LEFT JOIN submission_of(s.id, p.participant) u ON true
$$;

-- Whether nothing is left for the engine to do or to wait for. What is left to the owner doesn't count.
CREATE FUNCTION is_settled(s study) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT NOT EXISTS (
        SELECT FROM posting p
         WHERE p.study_id = s.id
           AND (s.state <> 'finished' OR p.status = 'live' OR leases(s.id) > 0
                OR p.status = 'paused' AND (can_reopen(s) OR p.stopped OR p.wanted > places_taken(s.id))
                OR EXISTS (SELECT FROM ledger_entry WHERE study_id = s.id AND state IN ('planned', 'sent'))
                OR EXISTS (SELECT FROM payments(s)
                            WHERE status IN ('reserved', 'working')
                               OR state = 'due' AND problem IS NULL
                                  AND (status IS NOT NULL OR completed_at > now() - interval '1 day'))))
$$;

CREATE FUNCTION needing_attention(s study) RETURNS TABLE (worker text, reason text) LANGUAGE sql STABLE AS $$
    SELECT participant, reason FROM payments(s), LATERAL (SELECT CASE
        WHEN state = 'review' THEN 'Submitted on the platform without finishing here. Approve them or ask them to '
                                   'return it there.'
        WHEN state IN ('due', 'unpaid') AND problem IS NOT NULL THEN
            format('Finished here, but the platform refused to pay them: %s', problem)
        WHEN state = 'unpaid' AND EXISTS (
                SELECT FROM ledger_entry e JOIN quote q ON q.id = e.quote_id
                 WHERE e.study_id = s.id AND e.state <> 'refused' AND participant = ANY (q.workers)
                   AND q.bonus >= (SELECT reward FROM posting WHERE study_id = s.id)) THEN NULL
        WHEN state = 'unpaid' THEN 'Finished here, but their submission was returned, timed out or rejected on the '
                                   'platform, so they are unpaid. A bonus can make it up.'
        WHEN state = 'due' AND status IS DISTINCT FROM 'submitted'
             AND (s.state = 'finished' OR completed_at < now() - interval '10 minutes') THEN
            'Finished here, but the platform does not show it yet. They are paid once it does.'
        END) r (reason)
     WHERE reason IS NOT NULL
     UNION ALL
    SELECT unnest(q.workers), CASE e.state
        WHEN 'unclear' THEN coalesce(e.problem, 'A bonus was sent but has not appeared on the platform.')
                            || ' It will not be sent again: look there before you send another.'
        ELSE format('The platform refused a bonus: %s', e.problem) END
      FROM ledger_entry e JOIN quote q ON q.id = e.quote_id
     WHERE e.study_id = s.id AND e.state IN ('unclear', 'refused')
$$;

CREATE FUNCTION places_taken(_study bigint) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT count(*) FROM submission WHERE study_id = _study AND status <> 'withdrawn'
$$;

CREATE FUNCTION committed_places(_study bigint, OUT places integer, OUT cost bigint) LANGUAGE sql STABLE AS $$
    SELECT coalesce(max(places), 0), coalesce(sum(amount), 0)
      FROM ledger_entry WHERE study_id = _study AND places IS NOT NULL AND state <> 'refused'
$$;

CREATE FUNCTION show_ledger(_study bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object(
        'currency', p.currency, 'status', p.status, 'settled', is_settled(s),
        'cap', (SELECT coalesce(sum((price ->> 'total')::bigint), 0) FROM quote
                 WHERE study_id = s.id AND confirmed_at IS NOT NULL),
        'committed', (SELECT coalesce(sum(amount), 0) FROM ledger_entry WHERE study_id = s.id AND state <> 'refused'),
        'approved', (SELECT coalesce(p.reward * count(*), 0) FROM submission
                      WHERE study_id = s.id AND status = 'approved'),
        'places', (committed_places(s.id)).places,
        'places_taken', places_taken(s.id),
        'entries', ARRAY(
            SELECT json_build_object(
                       'at', e.created_at, 'kind', coalesce(q.kind, 'places'), 'amount', e.amount, 'state', e.state,
                       'detail', CASE WHEN q.id IS NULL THEN format('Places: %s in all', e.places)
                                      WHEN cardinality(q.workers) = 1 THEN 'Bonus for one worker'
                                      ELSE format('Bonus for %s workers', cardinality(q.workers)) END)
              FROM ledger_entry e LEFT JOIN quote q ON q.id = e.quote_id WHERE e.study_id = s.id ORDER BY e.id),
        'attention', ARRAY(SELECT to_json(a) FROM needing_attention(s) a WHERE has_platform(s)))
      FROM find_study(_study) s LEFT JOIN posting p ON p.study_id = s.id
$$;
