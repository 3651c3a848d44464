-- The files in this folder make up the schema `crowdtune`, which is built anew whenever one of them changes.
-- Whoever locks both a study and one of its jobs locks the study first.

-- Refuse a request. The web service turns the SQLSTATE CTnnn into HTTP status nnn.
CREATE FUNCTION refuse(status integer, detail text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION USING ERRCODE = 'CT' || status, MESSAGE = detail;
END $$;

CREATE FUNCTION health() RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('status', 'ok')
$$;

-- 122 random bits, as 32 hexadecimal digits.
CREATE FUNCTION new_secret() RETURNS text LANGUAGE sql AS $$
    SELECT replace(gen_random_uuid()::text, '-', '')
$$;

CREATE FUNCTION find_study(_id bigint) RETURNS study LANGUAGE plpgsql AS $$
DECLARE
    s study;
BEGIN
    SELECT * INTO s FROM study WHERE id = _id;
    IF NOT FOUND THEN
        PERFORM refuse(404, format('There is no study %s.', _id));
    END IF;
    RETURN s;
END $$;

-- Everything that changes a study's tasks, answers or budget holds this lock.
CREATE FUNCTION lock_study(_id bigint) RETURNS study LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM study WHERE id = _id FOR NO KEY UPDATE;
    RETURN find_study(_id);
END $$;

-- Tell the pages that watch a study to fetch it again.
CREATE FUNCTION announce(_study bigint) RETURNS void LANGUAGE sql AS $$
    SELECT pg_notify('study', _study::text)
$$;

CREATE FUNCTION is_simulated(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT s.crowd ->> 'platform' = 'rehearsal'
$$;

CREATE FUNCTION pseudonym(_simulated boolean, _number integer) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN _simulated THEN 'simulated-' ELSE 'worker-' END || _number::text
$$;
