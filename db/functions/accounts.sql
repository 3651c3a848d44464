-- The owner's keys to the paid platforms.

-- A study that was confirmed against the fakes must never be published for real, nor the other way round.
CREATE FUNCTION set_platform_mode(_fake boolean) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT fake FROM instance) <> _fake
       AND (EXISTS (SELECT FROM account) OR EXISTS (SELECT FROM study s WHERE has_platform(s))) THEN
        PERFORM refuse(409, format('this data holds keys or studies of the %s platforms. %s CROWDTUNE_FAKE_PLATFORMS, '
                                   'or use another data folder',
                                   CASE WHEN _fake THEN 'real' ELSE 'fake' END,
                                   CASE WHEN _fake THEN 'Unset' ELSE 'Set' END));
    END IF;
    UPDATE instance SET fake = _fake;
END $$;

-- A designer learns only which platforms can be used, and in what currency.
CREATE FUNCTION list_platforms(_is_owner boolean, _fakes_url text) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('fake', fake, 'fakes_url', _fakes_url, 'platforms', ARRAY(
        SELECT json_build_object('platform', p.name, 'label', p.label, 'tried_live', false, 'has_key', a.id IS NOT NULL,
                                 'checking', coalesce(a.checking, false), 'currency', a.currency, 'balance', own.balance,
                                 'workspace', own.workspace, 'project', own.project, 'problem', own.problem)
          FROM paid_platforms() WITH ORDINALITY p LEFT JOIN account a ON a.platform = p.name
          LEFT JOIN account own ON own.id = a.id AND _is_owner ORDER BY p.ordinality))
      FROM instance
$$;

-- A null key keeps the stored one. A workspace or project that is left out is found afresh for a new key.
CREATE FUNCTION set_account(_platform text, _sealed text, _workspace text, _project text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    old account := (SELECT a FROM account a WHERE platform = _platform);
BEGIN
    IF _sealed IS NULL THEN
        IF old.id IS NULL THEN
            PERFORM refuse(422, 'key: is missing.');
        END IF;
        _project := coalesce(_project, CASE WHEN coalesce(_workspace, old.workspace) = old.workspace THEN old.project END);
        _workspace := coalesce(_workspace, old.workspace);
    END IF;
    -- A new row, so that a check of the old key that is still under way can't speak for this one.
    DELETE FROM account WHERE platform = _platform;
    INSERT INTO account (platform, sealed, workspace, project)
    VALUES (_platform, coalesce(_sealed, old.sealed), _workspace, _project) RETURNING * INTO old;
    PERFORM queue_job('account', old.id);
END $$;

CREATE FUNCTION delete_account(_platform text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM posting p JOIN study s ON s.id = p.study_id
                WHERE s.crowd ->> 'platform' = _platform AND NOT is_settled(s)) THEN
        PERFORM refuse(409, 'A study still needs this key to stop recruiting and pay its workers.');
    END IF;
    DELETE FROM account WHERE platform = _platform;
END $$;

CREATE FUNCTION load_account(_id bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('platform', platform, 'sealed', sealed, 'workspace', workspace, 'project', project)
      FROM account WHERE id = _id
$$;

-- `_found` is {workspace, project, currency, balance}, or null with a problem.
CREATE FUNCTION record_account(_id bigint, _found jsonb, _problem text) RETURNS void LANGUAGE sql AS $$
    UPDATE account
       SET checking = false, problem = _problem, workspace = coalesce(_found ->> 'workspace', workspace),
           project = coalesce(_found ->> 'project', project), currency = _found ->> 'currency',
           balance = (_found ->> 'balance')::bigint
     WHERE id = _id
$$;
