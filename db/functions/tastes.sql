-- Tastes other than the whole crowd's, and the groups that hold them.

-- Replace a family's tastes. The engine adds the new ones in the same transaction.
CREATE FUNCTION clear_tastes(_study bigint, _family text) RETURNS void LANGUAGE sql AS $$
    SELECT lock_study(_study);
    DELETE FROM taste WHERE study_id = _study AND family = _family;
    SELECT announce(_study);
$$;

CREATE FUNCTION add_taste(_study bigint, _family text, _key text, _fitted integer, _facts json, _saved bytea)
RETURNS void LANGUAGE sql AS $$
    INSERT INTO taste (study_id, family, key, fitted, facts, saved) VALUES (_study, _family, _key, _fitted, _facts, _saved)
$$;

-- The saved model of a taste, or null where that is the crowd's. Without a key, it is the taste that the study aims at.
CREATE FUNCTION saved_taste(s study, _key text) RETURNS bytea LANGUAGE plpgsql AS $$
DECLARE
    found_saved bytea;
BEGIN
    IF _key = 'crowd' OR _key IS NULL AND s.audience ->> 'aim' = 'sample' THEN
        RETURN NULL;
    END IF;
    SELECT saved INTO found_saved FROM taste WHERE study_id = s.id AND key = coalesce(_key, 'audience');
    IF NOT FOUND AND _key IS NOT NULL THEN
        PERFORM refuse(404, format('taste: study %s has no taste named "%s". Groups come and go with the answers.',
                                   s.id, left(_key, 40)));
    END IF;
    RETURN found_saved;
END $$;

-- The revision of a model whose groups have yet to be looked for; else null.
CREATE FUNCTION ungrouped_revision(_study bigint) RETURNS integer LANGUAGE sql STABLE AS $$
    SELECT m.revision FROM model m LEFT JOIN membership g USING (study_id)
     WHERE m.study_id = _study AND m.revision IS DISTINCT FROM g.revision
$$;

CREATE FUNCTION publish_membership(_study bigint, _revision integer, _fitted integer, _group_of float8[],
                                   _trust float8[], _doubts float8[]) RETURNS void LANGUAGE sql AS $$
    DELETE FROM membership WHERE study_id = _study;
    INSERT INTO membership (study_id, revision, fitted, group_of, trust, doubts)
    VALUES (_study, _revision, _fitted, _group_of, _trust, _doubts);
$$;

-- Groups are looked for when someone asks, and after slow learning, so a study that nobody watches pays little for them.
CREATE FUNCTION show_groups(_id bigint, _with_workers boolean) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s study := find_study(_id);
    g record;
BEGIN
    PERFORM queue_job('groups', _id) WHERE ungrouped_revision(_id) IS NOT NULL;
    SELECT fitted, group_of || '{}'::float8[] AS group_of INTO g FROM membership WHERE study_id = _id;
    RETURN json_build_object(
        'fitted', coalesce(g.fitted, 0),
        'groups', ARRAY(
            SELECT json_build_object('taste', key, 'share', facts -> 'share', 'best', facts -> 'best', 'workers', ARRAY(
                       SELECT external_id FROM worker
                        WHERE _with_workers AND study_id = _id AND number IS NOT NULL AND NOT excluded
                          AND (g.group_of = '{}' OR key = 'group-' || g.group_of[number]) ORDER BY number))
              FROM taste WHERE study_id = _id AND key LIKE 'group-%' ORDER BY key),
        'compromise', (SELECT json_build_object('taste', key, 'best', facts -> 'best') FROM taste
                        WHERE study_id = _id AND key = 'compromise'));
END $$;

-- The parts that a taste is made of: the segments of an audience that is aimed at, or else the crowd's groups, with how
-- many `people` their sizes were estimated from. No rows for a crowd that agrees, or for one part of it.
CREATE FUNCTION taste_parts(_id bigint, _key text) RETURNS TABLE (weight float8, people bigint, saved bytea)
LANGUAGE plpgsql AS $$
DECLARE
    s study := find_study(_id);
BEGIN
    IF _key IS NULL AND s.audience ->> 'aim' <> 'sample' THEN
        RETURN QUERY SELECT (facts ->> 'weight')::float8, NULL::bigint, t.saved FROM taste t
                      WHERE study_id = _id AND key LIKE 'segment-%';
    ELSIF coalesce(_key, 'crowd') IN ('crowd', 'compromise') THEN
        PERFORM queue_job('groups', _id) WHERE ungrouped_revision(_id) IS NOT NULL;
        RETURN QUERY SELECT (facts ->> 'share')::float8,
                            (SELECT count(*) FROM membership g, unnest(g.group_of) place WHERE g.study_id = _id AND place > 0),
                            t.saved
                       FROM taste t WHERE study_id = _id AND key LIKE 'group-%' AND t.saved IS NOT NULL;
    END IF;
END $$;

-- A worker's trust within their taste group. Null for one who is in none.
CREATE FUNCTION trust_in_group(_worker bigint) RETURNS float8 LANGUAGE sql STABLE AS $$
    SELECT g.trust[w.number] FROM worker w JOIN membership g USING (study_id)
     WHERE w.id = _worker AND g.group_of[w.number] > 0
$$;
