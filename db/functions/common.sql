-- The files in this folder make up the schema `crowdtune`, which is built anew whenever one of them changes.
-- Whoever locks both a study and one of its jobs locks the study first.

-- Refuse a request. The web service turns the SQLSTATE CTnnn into HTTP status nnn.
CREATE FUNCTION refuse(status integer, detail text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION USING ERRCODE = 'CT' || status, MESSAGE = detail;
END $$;

CREATE FUNCTION health() RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('status', 'ok', 'instance', id) FROM instance
$$;

-- 122 random bits, as 32 hexadecimal digits.
CREATE FUNCTION new_secret() RETURNS text LANGUAGE sql AS $$
    SELECT replace(gen_random_uuid()::text, '-', '')
$$;

CREATE FUNCTION new_code() RETURNS text LANGUAGE sql AS $$
    SELECT upper(left(new_secret(), 8))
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
DECLARE
    s study;
BEGIN
    SELECT * INTO s FROM study WHERE id = _id FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        PERFORM refuse(404, format('There is no study %s.', _id));
    END IF;
    RETURN s;
END $$;

-- Tell the pages that watch a study to fetch it again.
CREATE FUNCTION announce(_study bigint) RETURNS void LANGUAGE sql AS $$
    SELECT pg_notify('study', _study::text)
$$;

CREATE FUNCTION is_rehearsal(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT s.crowd ->> 'platform' = 'rehearsal'
$$;

-- The fake platforms send simulated workers too.
CREATE FUNCTION is_simulated(s study) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN is_rehearsal(s) OR has_platform(s) AND (SELECT fake FROM instance);
END $$;

CREATE FUNCTION paid_platforms() RETURNS TABLE (name text, label text, reopens boolean) LANGUAGE sql IMMUTABLE AS $$
    VALUES ('prolific', 'Prolific', true), ('connect', 'CloudResearch Connect', false)
$$;

-- Whether crowdtune pays this study's workers. Only such a crowd has `minutes`.
CREATE FUNCTION is_paid(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT s.crowd ? 'minutes'
$$;

-- Whether its workers come from a platform, paid through crowdtune or not.
CREATE FUNCTION has_platform(s study) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT s.crowd ? 'worker_parameter'
$$;

-- An array of rows of `_width` numbers each.
CREATE FUNCTION rows_json(_numbers float8[], _width integer) RETURNS json LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    RETURN to_json(ARRAY(SELECT _numbers[i:i + _width - 1] FROM generate_series(1, cardinality(_numbers), _width) i));
END $$;

-- Two objects that are not empty, as one. jsonb's || would convert every number, which is slow for a slider's.
CREATE FUNCTION joined(_first json, _second json) RETURNS json LANGUAGE sql IMMUTABLE AS $$
    SELECT (left(_first::text, -1) || ', ' || substr(_second::text, 2))::json
$$;

CREATE FUNCTION pseudonym(_simulated boolean, _number integer) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN _simulated THEN 'simulated-' ELSE 'worker-' END || _number::text
$$;
