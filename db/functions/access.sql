-- Who may do what. A `_caller` is a member's id, or null for someone who has only a read-only link.

CREATE FUNCTION owner_id() RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
    SELECT 1::bigint
$$;

-- 'manage', 'view' or null. The owner manages every id, and learns later whether there is such a study.
CREATE FUNCTION study_access(_caller bigint, _study bigint) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF _caller = owner_id() THEN
        RETURN 'manage';
    END IF;
    RETURN coalesce((SELECT 'manage' FROM study WHERE id = _study AND author_id = _caller),
                    (SELECT access FROM share WHERE member_id = _caller AND study_id = _study));
END $$;

-- A study that is hidden from the caller is refused in the same words as one that doesn't exist.
CREATE FUNCTION expect_level(_access text, _study bigint, _level text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF _access IS NULL THEN
        PERFORM refuse(404, format('There is no study %s.', _study));
    ELSIF _access = 'view' AND _level <> 'view' THEN
        PERFORM refuse(403, format('Study %s is shared with you to view, not to manage.', _study));
    END IF;
END $$;

-- `_level` is 'view' or 'manage'.
CREATE FUNCTION expect_access(_caller bigint, _study bigint, _level text) RETURNS void LANGUAGE sql AS $$
    SELECT expect_level(study_access(_caller, _study), _study, _level)
$$;

-- An upload is its author's, and is shared along with each study that uses it.
CREATE FUNCTION has_asset(_caller bigint, _asset bigint, _level text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF _caller = owner_id() THEN
        RETURN true;
    END IF;
    RETURN EXISTS (SELECT FROM asset WHERE id = _asset AND author_id = _caller)
           OR EXISTS (SELECT FROM study_asset
                       WHERE asset_id = _asset AND study_access(_caller, study_id) IN ('manage', _level));
END $$;

-- Whether this is the hash of a credential of this kind, whose member manages the study.
CREATE FUNCTION is_manager(_hash bytea, _kind text, _study bigint) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN _hash IS NOT NULL
           AND EXISTS (SELECT FROM credential WHERE hash = _hash AND kind = _kind AND expires_at > now()
                                                AND study_access(member_id, _study) = 'manage');
END $$;

-- The studies that some read-only links open. `_links` holds their hashes end to end.
CREATE FUNCTION linked_studies(_links bytea) RETURNS bigint[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(SELECT study_id FROM credential
                  WHERE hash = ANY (ARRAY(SELECT substr(_links, i, 32) FROM generate_series(1, length(_links), 32) i))
                    AND kind = 'view');
END $$;

-- Check a request against its route's level (web/routes.h), for the study or asset `_target`. `_hash` is of an API key
-- or of a session, as `_by_key` says. Returns the members of `struct caller`.
CREATE FUNCTION authenticate(_hash bytea, _by_key boolean, _links bytea, _level text, _target bigint,
                             OUT member bigint, OUT key bigint, OUT is_owner boolean, OUT manages boolean)
LANGUAGE plpgsql AS $$
DECLARE
    c      record;
    linked bigint[];
    access text;
BEGIN
    SELECT kind, member_id, CASE WHEN _by_key THEN id ELSE parent_id END AS key INTO c FROM credential
     WHERE hash = _hash AND expires_at > now()
       AND CASE WHEN _by_key THEN kind IN ('key', 'metrics') ELSE kind = 'session' END;
    IF c.kind = 'metrics' THEN
        PERFORM refuse(403, 'This API key can only read /metrics.') WHERE _level <> 'metrics';
        RETURN;
    END IF;
    member := c.member_id;
    key := c.key;
    is_owner := member = owner_id();
    manages := is_owner;
    IF is_owner THEN
        RETURN;
    END IF;

    linked := CASE WHEN _level IN ('asset', 'view', 'manage', 'spend') THEN linked_studies(_links) ELSE '{}' END;
    IF member IS NULL AND linked = '{}' THEN
        PERFORM refuse(401, CASE WHEN _by_key THEN 'The API key is not valid.'
                                 ELSE 'This browser''s sign-in or read-only link has ended. Sign in again.' END);
    ELSIF _level IN ('owner', 'metrics') THEN
        PERFORM refuse(403, 'Only the owner can do this.');
    ELSIF _level = 'asset' THEN
        PERFORM refuse(404, format('There is no asset %s.', _target))
          WHERE NOT has_asset(member, _target, 'view')
            AND NOT EXISTS (SELECT FROM study_asset WHERE asset_id = _target AND study_id = ANY (linked));
    ELSIF _level <> 'member' THEN
        access := coalesce(study_access(member, _target), CASE WHEN _target = ANY (linked) THEN 'view' END);
        IF member IS NULL AND access IS NULL THEN
            PERFORM refuse(401, 'This browser has no read-only link to this study. Sign in, or ask for one.');
        END IF;
        PERFORM expect_level(access, _target, _level);
        IF _level = 'spend' AND is_paid(find_study(_target)) THEN
            PERFORM expect_spender(member);
        END IF;
        manages := access = 'manage';
    END IF;
END $$;
