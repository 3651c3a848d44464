-- The lines of a study's archive. docs/running.md describes the format, and web/archive_records.c reads it.

-- A platform's part of a crowd holds secrets and money, and means nothing elsewhere. What was simulated stays so.
CREATE FUNCTION portable_crowd(s study) RETURNS jsonb LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'platform', CASE WHEN is_simulated(s) THEN 'rehearsal' WHEN has_platform(s) THEN 'link' ELSE s.crowd ->> 'platform' END,
        'tasks_per_worker', s.crowd -> 'tasks_per_worker', 'allow_more', s.crowd -> 'allow_more',
        'colour_check', s.crowd -> 'colour_check')
$$;

CREATE FUNCTION study_record(s study) RETURNS text LANGUAGE sql AS $$
    SELECT jsonb_build_object(
        'record', 'study', 'spec', study_spec(s.id)::jsonb - 'start_from' || jsonb_build_object('crowd', portable_crowd(s)),
        'state', CASE s.state WHEN 'running' THEN 'paused' ELSE s.state END, 'near_best', s.near_best, 'spent', s.spent,
        'workers', s.workers, 'round', s.round, 'tasks_made', s.tasks_made, 'stopped_budget', s.stopped_budget,
        'started_from', jsonb_array_length(s.start_from),
        'duel', rows_json(s.duel, jsonb_array_length(s.parameters)), 'voted_design', s.voted_design)::text
$$;

-- The archive's parts, in order. Each is a `head` line, if it has one, and then the records of one kind that belong to
-- `target`, up to the key `last`. One query fixes those keys, so a study that runs on is exported as it was now.
CREATE FUNCTION plan_archive(_caller bigint, _study bigint, _most_studies integer)
RETURNS TABLE (name text, simulated boolean, parts json) LANGUAGE sql AS $$
    SELECT refuse(409, 'One of the study''s uploads can''t be used: ' || a.problem)
      FROM study_asset u JOIN asset a ON a.id = u.asset_id WHERE u.study_id = _study AND a.problem IS NOT NULL;
    WITH studies AS MATERIALIZED (
        SELECT x AS s FROM study x
         WHERE id = _study OR vote_of = _study AND study_access(_caller, id) = 'manage'
         ORDER BY id = _study DESC, id DESC LIMIT _most_studies
    ), parts (study, place, head, record, target, last) AS (
        SELECT 0, f.id, json_build_object('record', 'asset', 'id', a.id::text, 'kind', a.kind, 'size', f.size)::text,
               'chunk', f.id, f.size
          FROM asset a JOIN file f ON f.asset_id = a.id AND f.role = 'original'
         WHERE a.id IN (SELECT asset_id FROM studies JOIN study_asset ON study_id = (s).id)
         UNION ALL
        SELECT (s).id, p.place, CASE p.place WHEN 1 THEN study_record(s) END, p.record, (s).id, p.last
          FROM studies, LATERAL (VALUES (1, 'worker', (s).workers),
                                        (2, 'answer', coalesce((SELECT max(id) FROM answer WHERE study_id = (s).id), 0)),
                                        (3, 'snapshot', (s).answers), (4, 'favourite', NULL), (5, 'own_answer', NULL))
                                p (place, record, last))
    SELECT s.name, is_simulated(s),
           (SELECT json_agg(json_build_object('head', head, 'record', record, 'target', target, 'last', coalesce(last, 0))
                            ORDER BY study, place) FROM parts)
      FROM find_study(_study) s;
$$;

-- About a megabyte of one part's records, after the key `_after`. None once it has ended.
CREATE FUNCTION archive_lines(_record text, _target bigint, _after bigint, _last bigint, _real_ids boolean)
RETURNS TABLE (key bigint, line text) LANGUAGE plpgsql AS $$
DECLARE
    s         study := CASE WHEN _record <> 'chunk' THEN find_study(_target) END;
    n         integer := jsonb_array_length(s.parameters);
    simulated boolean := is_simulated(s);
    records   refcursor;
    room      integer := 1 << 20;
BEGIN
    CASE _record
    WHEN 'chunk' THEN
        -- The key is the last byte that has been sent.
        OPEN records FOR
        SELECT _after + length(data), format('{"record":"chunk","data":"%s"}', replace(encode(data, 'base64'), E'\n', ''))
          FROM (SELECT read_chunk(_target, _after + 1) AS data WHERE _after + 1 < _last) c;
    WHEN 'worker' THEN
        OPEN records FOR
        SELECT number, json_strip_nulls(json_build_object(
                   'record', _record, 'number', number, 'name', CASE WHEN _real_ids THEN name END,
                   'worker', CASE WHEN _real_ids THEN external_id ELSE pseudonym(simulated, number) END,
                   'excluded', excluded, 'vouched', vouched, 'audience', audience))
          FROM worker WHERE study_id = _target AND number > _after AND number <= _last ORDER BY number;
    WHEN 'answer' THEN
        OPEN records FOR
        SELECT a.id, json_strip_nulls(json_build_object(
                   'record', _record, 'worker', (SELECT number FROM worker WHERE id = a.worker_id), 'type', type,
                   'points', rows_json(points, n), 'start', start, 'value', value, 'round', round, 'counted', counted,
                   'imported', task_id IS NULL, 'elapsed_ms', elapsed_ms, 'trace', rows_json(trace, 2),
                   'at', round(extract(epoch FROM created_at), 3)))
          FROM answer a WHERE study_id = _target AND a.id > _after AND a.id <= _last ORDER BY a.id;
    WHEN 'snapshot' THEN
        OPEN records FOR
        SELECT fitted, jsonb_build_object('record', _record, 'answers', fitted, 'design', best)
          FROM snapshot WHERE study_id = _target AND fitted > _after AND fitted <= _last ORDER BY fitted;
    WHEN 'favourite' THEN
        OPEN records FOR
        SELECT id, jsonb_build_object('record', _record, 'name', name, 'design', design)
          FROM favourite WHERE study_id = _target AND id > _after ORDER BY id;
    WHEN 'own_answer' THEN
        OPEN records FOR
        SELECT id, json_strip_nulls(json_build_object('record', _record, 'type', type, 'points', rows_json(points, n),
                                                      'start', start, 'value', value))
          FROM own_answer WHERE study_id = _target AND id > _after ORDER BY id;
    END CASE;
    WHILE room > 0 LOOP
        FETCH records INTO key, line;
        EXIT WHEN NOT FOUND;
        room := room - octet_length(line);
        RETURN NEXT;
    END LOOP;
    CLOSE records;
END $$;
