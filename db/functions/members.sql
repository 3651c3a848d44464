-- The team: inviting and removing designers, and their passwords, which web/password.c hashes.

CREATE FUNCTION find_member(_id bigint) RETURNS member LANGUAGE plpgsql AS $$
DECLARE
    m member;
BEGIN
    SELECT * INTO m FROM member WHERE id = _id FOR KEY SHARE;
    IF NOT FOUND THEN
        PERFORM refuse(404, format('There is no member %s.', _id));
    END IF;
    RETURN m;
END $$;

CREATE FUNCTION member_json(m member) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT json_build_object('id', m.id::text, 'name', m.name, 'owner', m.id = owner_id(),
                             'has_password', m.password IS NOT NULL, 'allowances', allowances_json(m.id))
$$;

CREATE FUNCTION show_member(_id bigint) RETURNS json LANGUAGE sql AS $$
    SELECT member_json(m) FROM member m WHERE id = _id
$$;

-- A designer learns only whom they can share with.
CREATE FUNCTION list_members(_caller bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('members', ARRAY(
        SELECT CASE WHEN _caller = owner_id() THEN member_json(m)
                    ELSE json_build_object('id', id::text, 'name', name, 'owner', id = owner_id()) END
          FROM member m ORDER BY id))
$$;

-- A member has one invitation at most. A later one lets them choose a new password.
CREATE FUNCTION invite_again(_member bigint, _parent bigint, _hash bytea) RETURNS json LANGUAGE sql AS $$
    SELECT find_member(_member);
    DELETE FROM credential WHERE member_id = _member AND kind = 'invitation';
    INSERT INTO credential (hash, kind, expires_at, member_id, parent_id)
    VALUES (_hash, 'invitation', now() + interval '7 days', _member, _parent);
    SELECT show_member(_member);
$$;

CREATE FUNCTION invite_member(_name text, _parent bigint, _hash bytea) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
    invited bigint;
BEGIN
    INSERT INTO member (name) VALUES (_name) ON CONFLICT DO NOTHING RETURNING id INTO invited;
    IF NOT FOUND THEN
        PERFORM refuse(409, format('name: there is a member called "%s" already.', _name));
    END IF;
    RETURN invite_again(invited, _parent, _hash);
END $$;

-- Their keys, sessions and links end with them. Their studies and uploads pass to the owner.
CREATE FUNCTION remove_member(_member bigint) RETURNS void LANGUAGE sql AS $$
    SELECT refuse(409, 'The owner can''t be removed.') WHERE (find_member(_member)).id = owner_id();
    DELETE FROM member WHERE id = _member;
$$;

CREATE FUNCTION invited_member(_invitation bytea) RETURNS member LANGUAGE plpgsql AS $$
DECLARE
    m member;
BEGIN
    SELECT x.* INTO m FROM credential c JOIN member x ON x.id = c.member_id
     WHERE c.hash = _invitation AND c.kind = 'invitation' AND c.expires_at > now() FOR UPDATE OF c;
    IF NOT FOUND THEN
        PERFORM refuse(401, 'This invitation has been used or has expired. Ask the owner for a new one.');
    END IF;
    RETURN m;
END $$;

CREATE FUNCTION show_invitation(_invitation bytea) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('name', name) FROM invited_member(_invitation)
$$;

-- Count a try at a password before it is hashed, or forgive one that was right.
CREATE FUNCTION count_signin(_name text, _address text, _forgive boolean) RETURNS void LANGUAGE sql AS $$
    SELECT CASE WHEN _forgive THEN forgive_attempt(kind, key) ELSE count_attempt(kind, key) END
      FROM (VALUES ('signin', _address), ('guess', _address || ' ' || lower(_name)), ('name', lower(_name))) b (kind, key)
$$;

-- These three return the member's name, and the hash to hold their password against, if there is one.
CREATE FUNCTION begin_signin(_name text, _address text) RETURNS TABLE (name text, password text) LANGUAGE sql AS $$
    SELECT count_signin(_name, _address, false);
    SELECT _name, (SELECT password FROM member WHERE lower(name) = lower(_name));
$$;

CREATE FUNCTION begin_password_change(_caller bigint, _address text) RETURNS TABLE (name text, password text)
LANGUAGE sql AS $$
    SELECT begin_signin(name, _address) FROM member WHERE id = _caller
$$;

CREATE FUNCTION begin_acceptance(_invitation bytea, _address text) RETURNS TABLE (name text, password text)
LANGUAGE sql AS $$
    SELECT count_attempt('signin', _address) FROM invited_member(_invitation);
    SELECT name, NULL FROM invited_member(_invitation);
$$;

-- The member whose password proved to match `_password`, unless it changed meanwhile.
CREATE FUNCTION proven_member(_name text, _password text, _address text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    proven bigint;
BEGIN
    SELECT id INTO proven FROM member WHERE lower(name) = lower(_name) AND password IS NOT DISTINCT FROM _password
       FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        PERFORM refuse(409, 'The password has just been changed. Try again.');
    END IF;
    PERFORM count_signin(_name, _address, true);
    RETURN proven;
END $$;

CREATE FUNCTION finish_signin(_name text, _password text, _address text, _session bytea, _seconds integer) RETURNS void
LANGUAGE sql AS $$
    SELECT add_session(_session, _seconds, proven_member(_name, _password, _address), NULL)
$$;

-- A new password signs out every browser but `_session`'s.
CREATE FUNCTION set_password(_member bigint, _password text, _session bytea) RETURNS void LANGUAGE sql AS $$
    UPDATE member SET password = _password WHERE id = _member;
    DELETE FROM credential
     WHERE member_id = _member AND kind IN ('session', 'link', 'invitation') AND hash IS DISTINCT FROM _session;
$$;

CREATE FUNCTION finish_password_change(_name text, _old text, _address text, _new text, _session bytea) RETURNS void
LANGUAGE sql AS $$
    SELECT set_password(proven_member(_name, _old, _address), _new, _session)
$$;

CREATE FUNCTION finish_acceptance(_invitation bytea, _address text, _password text, _session bytea, _seconds integer)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    invited bigint := (invited_member(_invitation)).id;
BEGIN
    PERFORM set_password(invited, _password, NULL);
    PERFORM add_session(_session, _seconds, invited, NULL), forgive_attempt('signin', _address);
END $$;
