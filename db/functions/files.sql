-- Uploads, their previews and exports, all stored as files of chunks.

-- A file to send. `id` is null until it is ready.
CREATE TYPE download AS (id bigint, media_type text, size bigint);

CREATE FUNCTION add_file(_asset bigint, _export bigint, _role text, _media_type text, _size bigint)
RETURNS bigint LANGUAGE sql AS $$
    DELETE FROM file WHERE role = _role AND (asset_id = _asset OR export_id = _export);
    INSERT INTO file (asset_id, export_id, role, media_type, size) VALUES (_asset, _export, _role, _media_type, _size)
    RETURNING id;
$$;

CREATE FUNCTION write_chunk(_file bigint, _at bigint, _data bytea) RETURNS void LANGUAGE sql AS $$
    INSERT INTO chunk VALUES (_file, _at, _data)
$$;

CREATE FUNCTION read_chunk(_file bigint, _at bigint) RETURNS bytea LANGUAGE plpgsql AS $$
DECLARE
    found_data bytea := (SELECT data FROM chunk WHERE file_id = _file AND at_byte = _at);
BEGIN
    IF found_data IS NULL THEN
        PERFORM refuse(404, 'The file was deleted.');
    END IF;
    RETURN found_data;
END $$;

-- Returns the id of the file to write the upload to.
CREATE FUNCTION begin_upload(_kind text, _size bigint, _frame bigint, _caller bigint DEFAULT NULL) RETURNS bigint
LANGUAGE sql AS $$
    WITH a AS (INSERT INTO asset (kind, frame_id, author_id) VALUES (_kind, _frame, coalesce(_caller, owner_id())) RETURNING id)
    INSERT INTO file (asset_id, role, media_type, size) SELECT id, 'original', 'application/octet-stream', _size FROM a
    RETURNING id
$$;

CREATE FUNCTION finish_upload(_file bigint) RETURNS json LANGUAGE sql AS $$
    UPDATE frame SET state = 'uploaded'
     WHERE id = (SELECT a.frame_id FROM file f JOIN asset a ON a.id = f.asset_id WHERE f.id = _file);
    SELECT queue_job('preview', asset_id) FROM file WHERE id = _file;
    SELECT json_build_object('id', a.id::text, 'kind', a.kind) FROM file f JOIN asset a ON a.id = f.asset_id
     WHERE f.id = _file;
$$;

CREATE FUNCTION load_original(_asset bigint) RETURNS TABLE (kind text, file bigint, size bigint)
LANGUAGE sql AS $$
    SELECT a.kind, f.id, f.size FROM asset a JOIN file f ON f.asset_id = a.id AND f.role = 'original'
     WHERE a.id = _asset
$$;

-- An upload that can't be used keeps only the reason, and a frame only its preview.
CREATE FUNCTION settle_asset(_asset bigint, _problem text) RETURNS void LANGUAGE sql AS $$
    SELECT settle_frame(frame_id, _problem) FROM asset WHERE id = _asset AND frame_id IS NOT NULL;
    UPDATE asset SET ready = _problem IS NULL, problem = _problem WHERE id = _asset;
    DELETE FROM file WHERE asset_id = _asset
       AND (_problem IS NOT NULL OR role = 'original' AND (SELECT kind FROM asset WHERE id = _asset) = 'frame');
    SELECT announce(study_id) FROM study_asset WHERE asset_id = _asset;
$$;

-- Nobody should poll without end for a file whose job keeps failing.
CREATE FUNCTION expect_job(_kind text, _target bigint) RETURNS void LANGUAGE sql AS $$
    SELECT refuse(500, problem) FROM job WHERE kind = _kind AND target = _target AND problem IS NOT NULL AND attempts > 3
$$;

-- Workers never get an original image, which holds its metadata. A model has been checked, and is sent as it is.
CREATE FUNCTION find_preview(_asset bigint, _role text) RETURNS download LANGUAGE plpgsql AS $$
DECLARE
    a asset;
BEGIN
    SELECT * INTO a FROM asset WHERE id = _asset;
    IF NOT FOUND THEN
        PERFORM refuse(404, format('There is no asset %s.', _asset));
    ELSIF a.problem IS NOT NULL THEN
        PERFORM refuse(422, a.problem);
    ELSIF NOT a.ready THEN
        PERFORM expect_job('preview', _asset);
    END IF;
    RETURN (SELECT (id, media_type, size)::download FROM file
             WHERE asset_id = _asset AND a.ready AND role = CASE a.kind WHEN 'model' THEN 'original' ELSE _role END);
END $$;

CREATE FUNCTION find_sitting_preview(_secret text, _asset bigint) RETURNS download LANGUAGE plpgsql AS $$
DECLARE
    own bigint := sitting_study(_secret);
BEGIN
    IF NOT EXISTS (SELECT FROM study_asset WHERE study_id = own AND asset_id = _asset)
       AND NOT EXISTS (SELECT FROM sitting JOIN task t USING (worker_id) JOIN asset a ON a.frame_id = ANY (t.frames)
                        WHERE secret = _secret AND a.id = _asset) THEN
        PERFORM refuse(404, format('asset: this sitting''s study has no asset %s.', _asset));
    END IF;
    RETURN find_preview(_asset, 'preview');
END $$;

-- Find or queue an export. A caller who polls for the best design of a running study (`_follow`) is held to the
-- export that they first caused until they have had it, or it would always be overtaken by the next answer.
CREATE FUNCTION find_export(_study bigint, _asset bigint, _format text, _look jsonb, _follow boolean)
RETURNS download LANGUAGE plpgsql AS $$
DECLARE
    e     export;
    ready download;
BEGIN
    IF (find_preview(_asset, 'preview')).id IS NULL THEN
        RETURN NULL;
    END IF;
    SELECT * INTO e FROM export
     WHERE study_id = _study AND asset_id = _asset AND format = _format AND _follow AND awaited
       AND requested_at > now() - interval '30 seconds';
    INSERT INTO export (study_id, asset_id, format, look) VALUES (_study, _asset, _format, coalesce(e.look, _look))
        ON CONFLICT ON CONSTRAINT export_once DO UPDATE SET requested_at = now()
        RETURNING * INTO e;
    IF e.problem IS NOT NULL THEN
        PERFORM refuse(422, e.problem);
    END IF;
    SELECT id, media_type, size INTO ready FROM file WHERE export_id = e.id;
    UPDATE export SET awaited = _follow AND ready.id IS NULL WHERE id = e.id;
    IF ready.id IS NULL THEN
        PERFORM queue_job('export', e.id), expect_job('export', e.id);
    END IF;
    RETURN ready;
END $$;

-- No row once the export is done or gone.
CREATE FUNCTION load_export(_id bigint)
RETURNS TABLE (asset bigint, format text, look json, simulated boolean) LANGUAGE sql AS $$
    SELECT e.asset_id, e.format, e.look::json, is_simulated(s) FROM export e JOIN study s ON s.id = e.study_id
     WHERE e.id = _id AND e.problem IS NULL AND NOT EXISTS (SELECT FROM file WHERE export_id = _id)
$$;

CREATE FUNCTION fail_export(_id bigint, _problem text) RETURNS void LANGUAGE sql AS $$
    UPDATE export SET problem = _problem WHERE id = _id
$$;
