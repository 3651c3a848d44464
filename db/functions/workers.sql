-- Workers as the owner sees them.

-- A study's workers, in the order in which they came. One who is in a taste group is judged within it.
CREATE FUNCTION worker_rows(_study bigint, _after bigint)
RETURNS TABLE (id bigint, worker text, number integer, pseudonym text, name text, answers integer, trust float8,
               doubts text[], excluded boolean, has_sitting boolean, completed boolean, code text, ended text, payment text,
               "group" integer, audience jsonb)
LANGUAGE plpgsql AS $$
DECLARE
    s study := find_study(_study);
    m record;
    g record;
BEGIN
    -- Concatenating reads the arrays into memory once, rather than once for each worker.
    SELECT x.trust || '{}'::float8[] AS trust, x.doubts || '{}'::float8[] AS doubts INTO m
      FROM model x WHERE study_id = _study;
    SELECT x.group_of || '{}'::float8[] AS group_of, x.trust || '{}'::float8[] AS trust,
           x.doubts || '{}'::float8[] AS doubts INTO g FROM membership x WHERE study_id = _study;
    RETURN QUERY
    SELECT w.id, w.external_id, w.number, pseudonym(is_simulated(s), w.number), w.name, w.answers,
           CASE WHEN place IS NULL THEN m.trust[w.number] ELSE g.trust[w.number] END,
           doubt_names(CASE WHEN place IS NULL THEN m.doubts[w.number] ELSE g.doubts[w.number] END::integer),
           w.excluded, t.worker_id IS NOT NULL, t.completed_at IS NOT NULL,
           CASE WHEN t.completed_at IS NOT NULL THEN t.code END, t.ended, payment_state(s, w.external_id, t),
           place::integer, w.audience
      FROM worker w LEFT JOIN sitting t ON t.worker_id = w.id, nullif(g.group_of[w.number], 0) place
     WHERE w.study_id = _study AND w.id > _after ORDER BY w.id;
END $$;

CREATE FUNCTION list_workers(_study bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('workers', ARRAY(
        SELECT to_jsonb(w) - '{id,has_sitting,completed}'::text[] FROM worker_rows(_study, 0) w
         WHERE w.number IS NOT NULL ORDER BY w.number))
$$;

-- After `id`, the columns of sittings.csv, as text.
CREATE FUNCTION export_sittings(_study bigint, _after bigint, _limit integer)
RETURNS TABLE (id bigint, worker text, name text, code text, tasks text, completed text, trust text, "check" text,
               payment text, "group" text, audience text) LANGUAGE sql AS $$
    SELECT id, worker, name, code, answers::text, completed::integer::text, round(trust::numeric, 3)::text,
           CASE WHEN excluded THEN 'excluded' WHEN ended IS NOT NULL THEN ended WHEN trust < 0.5 THEN 'doubtful'
                WHEN trust IS NOT NULL THEN 'passed' END,
           payment, "group"::text,
           (SELECT string_agg(key || '=' || value, '; ') FROM jsonb_each_text(audience))
      FROM worker_rows(_study, _after) WHERE has_sitting LIMIT _limit
$$;
