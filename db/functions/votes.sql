-- The end of a search: the automatic stop, and the blind vote of its result against the designer's start. A vote is a
-- study of its own, so it has its own link or quote, and its answers leave the result as it is.

CREATE FUNCTION may_stop_early(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT s.stop_early AND s.stopped_budget IS NULL AND s.state = 'running' AND s.mode = 'optimize' AND s.spent > 0
$$;

CREATE FUNCTION stop_study_early(_id bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF may_stop_early(lock_study(_id)) THEN
        UPDATE study SET stopped_budget = budget WHERE id = _id;
        PERFORM enter_state(_id, 'finished');
    END IF;
END $$;

-- Wilson's 90% interval for a share. A tie is half a vote for each side, and adds no spread.
CREATE FUNCTION share_interval(_for bigint, _against bigint, _ties bigint, OUT share float8, OUT low float8,
                               OUT high float8) LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(won / nullif(n, 0), 0.5), greatest(0, middle - reach), least(1, middle + reach)
      FROM (VALUES (1.6448536269514722::float8, _for + _ties / 2.0::float8, _for + _against + _ties)) given (z, won, n),
           LATERAL (SELECT (won + z * z / 2) / (n + z * z) AS middle,
                           z * sqrt(won * (n - won) / greatest(n, 1) - _ties / 4.0 + z * z / 4) / (n + z * z) AS reach) w
$$;

-- One person has one vote.
CREATE FUNCTION tally(v study) RETURNS json LANGUAGE sql STABLE AS $$
    WITH ballot AS (
        SELECT sign(sum(sign(a.value - 3) * CASE WHEN a.points = v.duel THEN 1 ELSE -1 END)) AS side
          FROM answer a JOIN worker w ON w.id = a.worker_id AND NOT w.excluded
         WHERE a.study_id = v.id AND a.counted AND a.task_id IS NOT NULL GROUP BY a.worker_id
    ), counted AS (
        SELECT count(*) AS voters, count(*) FILTER (WHERE side > 0) AS for_result,
               count(*) FILTER (WHERE side < 0) AS for_start, count(*) FILTER (WHERE side = 0) AS ties FROM ballot)
    SELECT json_build_object(
        'study', v.id::text, 'state', v.state, 'simulated', is_simulated(v), 'design', v.voted_design,
        'voters', voters, 'for_result', for_result, 'for_start', for_start, 'ties', ties,
        'share', share, 'low', low, 'high', high)
      FROM counted, share_interval(for_result, for_start, ties)
$$;

-- A vote's own tally, or that of the latest vote on a study.
CREATE FUNCTION vote_json(s study) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN CASE WHEN s.duel IS NOT NULL THEN tally(s)
                ELSE (SELECT tally(v) FROM study v WHERE id = (SELECT max(id) FROM study WHERE vote_of = s.id)) END;
END $$;

CREATE FUNCTION expect_same_vote(s study, _spec jsonb) RETURNS void LANGUAGE sql AS $$
    SELECT refuse(409, 'A vote keeps its two designs, and gives each person one task.')
     WHERE s.duel IS NOT NULL
       AND (_spec -> 'subject', _spec -> 'parameters', _spec -> 'fixed', _spec ->> 'mode', _spec -> 'crowd' -> 'tasks_per_worker')
           <> (s.subject, s.parameters, s.fixed, 'map', '1')
$$;

CREATE FUNCTION vote_source(_id bigint) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s study := find_study(_id);
    m record;
BEGIN
    SELECT best, fitted INTO m FROM model WHERE study_id = _id;
    IF m.best IS NULL OR s.duel IS NOT NULL THEN
        PERFORM refuse(409, 'Only a study with a result can put it to a vote.');
    END IF;
    RETURN json_build_object('spec', study_spec(_id), 'best', m.best,
                             'is_due', s.state <> 'running' AND m.fitted < s.answers AND study_problem(s) IS NULL);
END $$;

-- It belongs to the same people as the study. That of a rendered subject takes its two pictures along, and so needs no
-- renderer of its own. Null while they are being rendered.
CREATE FUNCTION create_vote(_caller bigint, _of bigint, _spec jsonb, _assets json, _duel float8[], _design json)
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s       study := find_study(_of);
    created bigint;
    n       integer := cardinality(_duel) / 2;
BEGIN
    PERFORM refuse(409, 'The result is still the start, so there is nothing to vote on.') WHERE _duel[:n] = _duel[n + 1:];
    IF is_rendered(s) AND _spec -> 'crowd' ->> 'platform' <> 'rehearsal'
       AND num_nulls((find_picture(_of, _duel[:n])).id, (find_picture(_of, _duel[n + 1:])).id) > 0 THEN
        RETURN NULL;
    END IF;
    created := create_study(_caller, _spec, _assets) ->> 'id';
    PERFORM copy_frame(_of, created, _duel[:n]), copy_frame(_of, created, _duel[n + 1:]) WHERE is_rendered(s);
    UPDATE study SET vote_of = _of, duel = _duel, voted_design = _design, author_id = s.author_id
     WHERE id = created;
    INSERT INTO share (member_id, study_id, access) SELECT member_id, created, access FROM share WHERE study_id = _of;
    PERFORM announce(_of);
    RETURN show_study(created);
END $$;
