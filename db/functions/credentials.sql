-- API keys, sessions, and links that sign a browser in. A `_parent` is the API key behind the request, if there is
-- one: whatever is made with a key ends when the key does.

-- Each data folder that serves this database has one owner.key. A key ends when any folder that held it gets another,
-- and one that was revoked stays so.
CREATE FUNCTION set_owner_key(_hash bytea, _holder text DEFAULT '') RETURNS void LANGUAGE sql AS $$
    DELETE FROM credential WHERE member_id = owner_id() AND kind = 'key' AND _holder = ANY (holders) AND hash <> _hash;
    INSERT INTO credential AS c (hash, kind, expires_at, name, holders)
    VALUES (_hash, 'key', 'infinity', 'owner.key', ARRAY[_holder])
        ON CONFLICT (hash) DO UPDATE SET holders = array_remove(c.holders, _holder) || _holder;
$$;

CREATE FUNCTION list_keys(_caller bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('keys', ARRAY(
        SELECT json_build_object('id', id::text, 'name', name, 'scope', CASE kind WHEN 'key' THEN 'all' ELSE kind END,
                                 'created_at', created_at)
          FROM credential WHERE member_id = _caller AND kind IN ('key', 'metrics') ORDER BY id))
$$;

CREATE FUNCTION add_key(_caller bigint, _parent bigint, _hash bytea, _name text, _scope text) RETURNS json
LANGUAGE sql AS $$
    SELECT refuse(403, 'scope: only the owner can make a key for metrics.') WHERE _scope = 'metrics' AND _caller <> owner_id();
    SELECT refuse(409, 'You have 100 API keys, which is the limit. Revoke one first.')
      FROM credential WHERE member_id = _caller AND kind IN ('key', 'metrics') HAVING count(*) >= 100;
    INSERT INTO credential (hash, kind, expires_at, member_id, parent_id, name)
    VALUES (_hash, CASE _scope WHEN 'all' THEN 'key' ELSE _scope END, 'infinity', _caller, _parent, _name)
    RETURNING json_build_object('id', id::text, 'name', name, 'scope', _scope, 'created_at', created_at);
$$;

CREATE FUNCTION revoke_key(_caller bigint, _id bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    c credential;
BEGIN
    DELETE FROM credential WHERE id = _id AND member_id = _caller AND kind IN ('key', 'metrics') RETURNING * INTO c;
    IF NOT FOUND THEN
        PERFORM refuse(404, format('You have no API key %s.', _id));
    END IF;
    INSERT INTO credential (hash, kind, expires_at) SELECT c.hash, 'revoked', 'infinity' WHERE c.holders IS NOT NULL;
END $$;

CREATE FUNCTION add_signin_link(_hash bytea, _member bigint DEFAULT NULL, _parent bigint DEFAULT NULL) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO credential (hash, kind, expires_at, member_id, parent_id)
    VALUES (_hash, 'link', now() + interval '1 day', coalesce(_member, owner_id()), _parent)
$$;

CREATE FUNCTION add_session(_session bytea, _seconds integer, _member bigint, _parent bigint) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO credential (hash, kind, expires_at, member_id, parent_id)
    VALUES (_session, 'session', now() + make_interval(secs => _seconds), _member, _parent)
$$;

-- Trade a sign-in link, which works once, for a session.
CREATE FUNCTION open_session(_link bytea, _session bytea, _seconds integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    c credential;
BEGIN
    DELETE FROM credential WHERE hash = _link AND kind = 'link' AND expires_at > now() RETURNING * INTO c;
    IF NOT FOUND THEN
        PERFORM refuse(401, 'This sign-in link has been used or has expired. `crowdtune signin` prints a new one.');
    END IF;
    PERFORM add_session(_session, _seconds, c.member_id, c.parent_id);
END $$;

CREATE FUNCTION close_session(_session bytea) RETURNS void LANGUAGE sql AS $$
    DELETE FROM credential WHERE hash = _session AND kind = 'session'
$$;
