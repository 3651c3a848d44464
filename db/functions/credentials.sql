CREATE FUNCTION set_owner_key(_hash bytea) RETURNS void LANGUAGE sql AS $$
    DELETE FROM credential WHERE kind = 'key' AND hash <> _hash;
    INSERT INTO credential VALUES (_hash, 'key', 'infinity') ON CONFLICT DO NOTHING;
$$;

CREATE FUNCTION add_signin_link(_hash bytea) RETURNS void LANGUAGE sql AS $$
    INSERT INTO credential VALUES (_hash, 'link', now() + interval '1 day')
$$;

CREATE FUNCTION is_owner(_hash bytea, _kind text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM credential WHERE hash = _hash AND kind = _kind AND expires_at > now());
END $$;

CREATE FUNCTION authenticate(_hash bytea, _kind text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF NOT is_owner(_hash, _kind) THEN
        PERFORM refuse(401, CASE _kind WHEN 'key' THEN 'The API key is not valid.'
                                       ELSE 'This browser''s sign-in has ended. Open a new sign-in link.' END);
    END IF;
END $$;

-- Trade a sign-in link, which works once, for a session.
CREATE FUNCTION open_session(_link bytea, _session bytea, _seconds integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM credential WHERE hash = _link AND kind = 'link' AND expires_at > now();
    IF NOT FOUND THEN
        PERFORM refuse(401, 'This sign-in link has been used or has expired. `crowdtune signin` prints a new one.');
    END IF;
    INSERT INTO credential VALUES (_session, 'session', now() + make_interval(secs => _seconds));
END $$;

CREATE FUNCTION close_session(_session bytea) RETURNS void LANGUAGE sql AS $$
    DELETE FROM credential WHERE hash = _session AND kind = 'session'
$$;
