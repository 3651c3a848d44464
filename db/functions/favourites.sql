CREATE FUNCTION favourite_json(f favourite) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT json_build_object('id', f.id::text, 'name', f.name, 'design', f.design)
$$;

CREATE FUNCTION list_favourites(_study bigint) RETURNS json LANGUAGE sql AS $$
    SELECT json_build_object('favourites',
                             ARRAY(SELECT favourite_json(f) FROM favourite f WHERE study_id = s.id ORDER BY f.id))
      FROM find_study(_study) s
$$;

CREATE FUNCTION add_favourite(_study bigint, _name text, _design json) RETURNS json LANGUAGE sql AS $$
    INSERT INTO favourite AS f (study_id, name, design) SELECT id, _name, _design FROM find_study(_study)
    RETURNING favourite_json(f)
$$;

CREATE FUNCTION delete_favourite(_study bigint, _id bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM favourite WHERE study_id = _study AND id = _id;
    IF NOT FOUND THEN
        PERFORM refuse(404, format('Study %s has no favourite %s.', _study, _id));
    END IF;
END $$;
