-- Who besides its author gets at a study: colleagues, holders of a read-only link, and workers by its join link.

CREATE FUNCTION show_sharing(_study bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object(
        'author', s.author_id::text,
        'members', ARRAY(SELECT json_build_object('id', m.id::text, 'name', m.name, 'access', h.access)
                           FROM share h JOIN member m ON m.id = h.member_id WHERE h.study_id = s.id ORDER BY m.id),
        'links', ARRAY(SELECT json_build_object('id', c.id::text, 'name', c.name, 'by', m.name, 'created_at', c.created_at)
                         FROM credential c JOIN member m ON m.id = c.member_id WHERE c.study_id = s.id ORDER BY c.id))
      FROM find_study(_study) s
$$;

-- A null `_access` stops sharing. The study's votes show the same design, so they follow it. Whoever no longer manages
-- a study loses the links that they made to it.
CREATE FUNCTION share_study(_study bigint, _member bigint, _access text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s      study := lock_study(_study);
    shared bigint[] := _study || ARRAY(SELECT id FROM study WHERE vote_of = _study);
BEGIN
    IF (find_member(_member)).id IN (s.author_id, owner_id()) THEN
        PERFORM refuse(409, 'A study''s author and the owner always manage it.');
    END IF;
    DELETE FROM share WHERE member_id = _member AND study_id = ANY (shared);
    INSERT INTO share SELECT _member, unnest(shared), _access WHERE _access IS NOT NULL;
    DELETE FROM credential WHERE study_id = ANY (shared) AND member_id = _member AND _access IS DISTINCT FROM 'manage';
    PERFORM disinherit(_member, _study) WHERE _access IS NULL;
    PERFORM announce(id) FROM unnest(shared) id;
    RETURN show_sharing(_study);
END $$;

CREATE FUNCTION add_view_link(_caller bigint, _parent bigint, _study bigint, _hash bytea, _name text) RETURNS json
LANGUAGE sql AS $$
    SELECT expect_access(_caller, id, 'manage') FROM lock_study(_study);
    SELECT refuse(409, 'The study has 100 read-only links, which is the limit. Revoke one first.')
      FROM credential WHERE study_id = _study HAVING count(*) >= 100;
    INSERT INTO credential (hash, kind, expires_at, member_id, parent_id, study_id, name)
    VALUES (_hash, 'view', 'infinity', _caller, _parent, _study, _name)
    RETURNING json_build_object('id', id::text, 'name', name);
$$;

CREATE FUNCTION revoke_view_link(_study bigint, _id bigint) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM credential WHERE id = _id AND study_id = _study;
    IF NOT FOUND THEN
        PERFORM refuse(404, format('Study %s has no read-only link %s.', _study, _id));
    END IF;
    PERFORM announce(_study);
    RETURN show_sharing(_study);
END $$;

CREATE FUNCTION open_view_link(_hash bytea) RETURNS json LANGUAGE sql AS $$
    SELECT refuse(401, 'This read-only link has been revoked, or is mistyped. Ask for a new one.')
     WHERE linked_studies(_hash) = '{}';
    SELECT json_build_object('study', (linked_studies(_hash))[1]::text);
$$;

-- `_action` is 'close', 'open' or 'replace'. Workers who have a sitting go on.
CREATE FUNCTION change_join_link(_study bigint, _action text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    s study := lock_study(_study);
BEGIN
    IF s.join_token IS NULL THEN
        PERFORM refuse(409, 'A study has no join link until it starts.');
    ELSIF is_paid(s) THEN
        PERFORM refuse(409, 'The platform sends paid workers to this link, so it must stay as it is. Pause the study instead.');
    END IF;
    UPDATE study SET join_closed = _action = 'close',
                     join_token = CASE _action WHEN 'replace' THEN new_secret() ELSE join_token END
     WHERE id = _study;
    PERFORM announce(_study);
    RETURN show_study(_study);
END $$;
