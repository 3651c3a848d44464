-- Erasing a worker: who they are, what they answered, and what was derived from that.

-- Their id is the only way to pay them.
CREATE FUNCTION expect_paid_up(s study, w worker, _forget_owed boolean) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    state text := (SELECT payment_state(s, w.external_id, t) FROM sitting t WHERE worker_id = w.id);
BEGIN
    IF EXISTS (SELECT FROM submission
                WHERE study_id = s.id AND participant = w.external_id AND status IN ('reserved', 'working', 'submitted')) THEN
        PERFORM refuse(409, 'This worker''s place on the platform is still open. Erase them once they have been paid, '
                            'or have returned it.');
    ELSIF EXISTS (SELECT FROM ledger_entry e JOIN quote q ON q.id = e.quote_id
                   WHERE e.study_id = s.id AND e.state IN ('planned', 'sent') AND w.external_id = ANY (q.workers)) THEN
        PERFORM refuse(409, 'A bonus is on its way to this worker. Erase them once it has arrived.');
    ELSIF NOT _forget_owed
          AND (state = 'due' OR state = 'unpaid' AND w.external_id IN (SELECT a.worker FROM needing_attention(s) a)) THEN
        PERFORM refuse(409, format('This worker has finished and is unpaid, and can''t be paid once erased. Pay them first. '
                                   'If that was settled in another way, run “crowdtune erase %s %s --forget-owed”.',
                                   s.id, coalesce(w.number::text, '--by-id ID')));
    END IF;
END $$;

-- The ledger keeps its amounts and places, under a name that is nobody's.
CREATE FUNCTION unname_payments(w worker, _alias text) RETURNS void LANGUAGE sql AS $$
    DELETE FROM arrival WHERE study_id = w.study_id AND claimant = w.external_id;
    DELETE FROM quote WHERE study_id = w.study_id AND confirmed_at IS NULL AND w.external_id = ANY (workers);
    UPDATE quote SET workers = array_replace(workers, w.external_id, _alias)
     WHERE study_id = w.study_id AND w.external_id = ANY (workers);
    UPDATE submission SET participant = _alias, erased = true, problem = NULL
     WHERE study_id = w.study_id AND participant = w.external_id;
$$;

-- The platform names them again at every poll.
CREATE FUNCTION keep_unnamed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.participant := OLD.participant;
    RETURN CASE WHEN NEW IS DISTINCT FROM OLD THEN NEW END;
END $$;
CREATE TRIGGER keep_unnamed BEFORE UPDATE ON submission FOR EACH ROW WHEN (OLD.erased) EXECUTE FUNCTION keep_unnamed();

-- A classic round tells nothing until it has five answers. So the answers in one that has fallen short go on as
-- answers by themselves, as do those of the open round, and the search resumes after the last whole round.
CREATE FUNCTION dissolve_short_rounds(_study bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE answer SET round = NULL
     WHERE study_id = _study AND round IN (SELECT round FROM answer WHERE study_id = _study AND round IS NOT NULL
                                            GROUP BY round HAVING count(*) FILTER (WHERE counted) < 5);
    UPDATE task SET round = NULL WHERE study_id = _study;
    UPDATE study SET round = 1 + coalesce((SELECT max(round) FROM answer WHERE study_id = _study AND round IS NOT NULL), 0)
     WHERE id = _study;
$$;

CREATE FUNCTION discard_models(s study) RETURNS void LANGUAGE sql AS $$
    SELECT stop_model_jobs(s.id);
    DELETE FROM model WHERE study_id = s.id;
    DELETE FROM membership WHERE study_id = s.id;
    DELETE FROM taste WHERE study_id = s.id AND family <> 'mine';
    DELETE FROM task WHERE study_id = s.id AND lease_until IS NULL;
    SELECT queue_job('fit', s.id);
    SELECT queue_job('mine', s.id) FROM taste WHERE study_id = s.id AND key = 'mine';
$$;

-- Their share of the budget stays spent. The history is cut back to before their first answer.
CREATE FUNCTION erase(s study, w worker, _forget_owed boolean) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    theirs record;
BEGIN
    PERFORM expect_paid_up(s, w, _forget_owed);
    PERFORM unname_payments(w, 'erased-' || coalesce(w.number::text, 'visitor-' || new_code()));
    SELECT count(*) AS answers, min(id) AS first INTO theirs FROM answer WHERE worker_id = w.id AND counted;
    DELETE FROM snapshot
     WHERE study_id = s.id AND theirs.answers > 0
       AND fitted > (SELECT count(*) FROM answer WHERE study_id = s.id AND counted AND id < theirs.first);
    DELETE FROM worker WHERE id = w.id;
    IF w.number IS NOT NULL THEN
        UPDATE study SET answers = answers - theirs.answers, erased_workers = erased_workers + 1 WHERE id = s.id;
        PERFORM discard_models(s);
        PERFORM dissolve_short_rounds(s.id) WHERE s.method = 'classic';
        PERFORM queue_job('rehearse', s.id) WHERE is_rehearsal(s) AND s.state = 'running';
    END IF;
    PERFORM announce(s.id);
    PERFORM announce(s.vote_of) WHERE s.vote_of IS NOT NULL;
    RETURN list_workers(s.id);
END $$;

CREATE FUNCTION erase_worker(_study bigint, _number bigint, _forget_owed boolean) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s   study := lock_study(_study);
    who bigint := find_worker(_study, _number);
BEGIN
    RETURN erase(s, (SELECT w FROM worker w WHERE id = who), _forget_owed);
END $$;

-- Someone who gave no answer has no number, and one who only took a place on the platform is not even a worker.
CREATE FUNCTION erase_by_id(_study bigint, _worker text, _forget_owed boolean) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study(_study);
    w worker;
BEGIN
    SELECT * INTO w FROM worker WHERE study_id = _study AND external_id = _worker;
    IF NOT FOUND AND (submission_of(_study, _worker)).ticket IS NULL THEN
        PERFORM refuse(404, format('worker: study %s knows nobody with this id.', _study));
    END IF;
    w.study_id := _study;
    w.external_id := _worker;
    RETURN erase(s, w, _forget_owed);
END $$;
