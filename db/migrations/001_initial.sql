-- Secrets that stand for the owner, stored as hashes.
CREATE TABLE credential (
    hash       bytea PRIMARY KEY,
    kind       text NOT NULL CONSTRAINT credential_kind CHECK (kind IN ('key', 'link', 'session')),
    expires_at timestamptz NOT NULL
);

CREATE TABLE asset (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind       text NOT NULL CONSTRAINT asset_kind CHECK (kind IN ('image', 'model')),
    ready      boolean NOT NULL DEFAULT false,
    problem    text,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE study (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name        text NOT NULL,
    mode        text NOT NULL CONSTRAINT study_mode CHECK (mode IN ('optimize', 'map')),
    method      text NOT NULL CONSTRAINT study_method CHECK (method IN ('adaptive', 'classic')),
    seed        bigint NOT NULL,
    subject     jsonb NOT NULL,
    parameters  jsonb NOT NULL,
    fixed       jsonb NOT NULL,
    goal        jsonb NOT NULL,
    crowd       jsonb NOT NULL,
    budget      integer NOT NULL,
    state       text NOT NULL DEFAULT 'draft'
                CONSTRAINT study_state CHECK (state IN ('draft', 'running', 'paused', 'finished')),
    near_best   boolean NOT NULL DEFAULT false,
    join_token  text UNIQUE,
    spent       integer NOT NULL DEFAULT 0, -- answers that used the budget
    answers     integer NOT NULL DEFAULT 0, -- answers that count, imported ones included
    workers     integer NOT NULL DEFAULT 0, -- workers who gave any answer
    sittings    integer NOT NULL DEFAULT 0,
    round       integer NOT NULL DEFAULT 1, -- the open round of a classic optimization
    tasks_made  bigint NOT NULL DEFAULT 0,
    turned_away integer NOT NULL DEFAULT 0, -- requests that found no task since the stock was last filled
    created_at  timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT study_within_budget CHECK (spent BETWEEN 0 AND budget)
) WITH (fillfactor = 70);

CREATE TABLE study_asset (
    study_id bigint REFERENCES study ON DELETE CASCADE,
    asset_id bigint REFERENCES asset,
    PRIMARY KEY (study_id, asset_id)
);
CREATE INDEX ON study_asset (asset_id);

CREATE TABLE worker (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    study_id    bigint NOT NULL REFERENCES study ON DELETE CASCADE,
    external_id text NOT NULL, -- the API's `worker`
    name        text,
    number      integer,       -- from 1, in the order of first answers
    answers     integer NOT NULL DEFAULT 0,
    CONSTRAINT worker_once UNIQUE (study_id, external_id)
);

CREATE TABLE sitting (
    worker_id    bigint PRIMARY KEY REFERENCES worker ON DELETE CASCADE,
    secret       text NOT NULL UNIQUE,
    code         text NOT NULL,
    quota        integer,      -- null: no cap
    answered     integer NOT NULL DEFAULT 0,
    consented_at timestamptz,
    completed_at timestamptz,  -- when the code was first shown
    created_at   timestamptz NOT NULL DEFAULT now()
);

-- A task is in stock until a worker leases it, and is deleted when it is answered. While its lease runs it
-- holds one share of the budget. `points` are designs in the unit cube, row after row.
CREATE TABLE task (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    study_id    bigint NOT NULL REFERENCES study ON DELETE CASCADE,
    type        text NOT NULL CONSTRAINT task_type CHECK (type IN ('slider', 'pair')),
    points      float8[] NOT NULL,
    start       float8,
    round       integer,
    fitted      integer NOT NULL, -- answers behind the model that proposed it
    worker_id   bigint UNIQUE REFERENCES worker ON DELETE CASCADE,
    lease_until timestamptz,
    CONSTRAINT task_leased_to_someone CHECK ((worker_id IS NULL) = (lease_until IS NULL))
);
CREATE INDEX ON task (study_id, lease_until);

-- Answers are never changed. They are added under their study's row lock, so ids rise in commit order.
CREATE TABLE answer (
    study_id   bigint NOT NULL, -- its worker's
    id         bigint GENERATED ALWAYS AS IDENTITY,
    worker_id  bigint NOT NULL REFERENCES worker ON DELETE CASCADE,
    task_id    bigint,           -- null when imported
    type       text NOT NULL,
    points     float8[] NOT NULL,
    start      float8,
    round      integer,
    value      float8 NOT NULL,
    counted    boolean NOT NULL, -- false when its share of the budget had gone to someone else
    elapsed_ms integer,
    trace      float8[],         -- milliseconds and position, in turn
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (study_id, id),
    CONSTRAINT answer_once UNIQUE (worker_id, task_id),
    CONSTRAINT answer_in_range CHECK (type = 'slider' AND value BETWEEN 0 AND 1 AND start BETWEEN 0 AND 1
                                      OR type = 'pair' AND value IN (1, 2, 3, 4, 5))
);
CREATE INDEX ON answer (study_id, round) WHERE round IS NOT NULL;

-- A CSV file on its way in. Its rows wait in batches until the whole file has proved sound.
CREATE TABLE import (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    study_id   bigint NOT NULL REFERENCES study ON DELETE CASCADE,
    digest     bytea, -- of the file, once its answers are in
    created_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT import_once UNIQUE (study_id, digest)
);

CREATE TABLE import_batch (
    import_id bigint NOT NULL REFERENCES import ON DELETE CASCADE,
    id        bigint GENERATED ALWAYS AS IDENTITY,
    answers   json NOT NULL,
    points    float8[] NOT NULL,
    PRIMARY KEY (import_id, id)
);
ALTER TABLE import_batch ALTER answers SET STORAGE EXTERNAL, ALTER points SET STORAGE EXTERNAL;

-- What the engine derived from a study's answers. `saved` and `scales` are bo/'s bytes, and only a cache: those that
-- a later version can't read are made again.
CREATE TABLE model (
    study_id bigint PRIMARY KEY REFERENCES study ON DELETE CASCADE,
    fitted   integer NOT NULL,
    best     json NOT NULL,
    trust    float8[] NOT NULL, -- by worker.number
    saved    bytea NOT NULL,
    learned  integer NOT NULL DEFAULT 0, -- answers behind `scales` and `held_out`
    scales   bytea,
    held_out json
);
ALTER TABLE model ALTER saved SET STORAGE EXTERNAL;

CREATE TABLE snapshot (
    study_id bigint REFERENCES study ON DELETE CASCADE,
    fitted   integer,
    best     json NOT NULL,
    PRIMARY KEY (study_id, fitted)
);

CREATE TABLE favourite (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    study_id bigint NOT NULL REFERENCES study ON DELETE CASCADE,
    name     text NOT NULL,
    design   json NOT NULL
);
CREATE INDEX ON favourite (study_id);

-- A photo with one look applied, kept for a while after it was asked for.
CREATE TABLE export (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    study_id     bigint NOT NULL REFERENCES study ON DELETE CASCADE,
    asset_id     bigint NOT NULL REFERENCES asset ON DELETE CASCADE,
    format       text NOT NULL,
    look         jsonb NOT NULL,
    problem      text,
    awaited      boolean NOT NULL DEFAULT false, -- someone polls for it as "the best design"
    requested_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT export_once UNIQUE (study_id, asset_id, format, look)
);

CREATE TABLE file (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    asset_id   bigint REFERENCES asset ON DELETE CASCADE,
    export_id  bigint UNIQUE REFERENCES export ON DELETE CASCADE,
    role       text NOT NULL CONSTRAINT file_role CHECK (role IN ('original', 'preview', 'thumb', 'export')),
    media_type text NOT NULL,
    size       bigint NOT NULL,
    CONSTRAINT file_once UNIQUE (asset_id, role),
    CONSTRAINT file_has_one_owner CHECK (num_nonnulls(asset_id, export_id) = 1)
);

CREATE TABLE chunk (
    file_id  bigint REFERENCES file ON DELETE CASCADE,
    at_byte  bigint,
    data     bytea NOT NULL,
    PRIMARY KEY (file_id, at_byte)
);
ALTER TABLE chunk ALTER data SET STORAGE EXTERNAL;

-- `target` is the id of a study, an asset or an export, by kind. A job whose target is gone does nothing.
CREATE TABLE job (
    kind        text,
    target      bigint,
    due_at      timestamptz NOT NULL DEFAULT now(),
    holder      integer, -- the process id of the claiming engine's connection
    lease_until timestamptz,
    again       boolean NOT NULL DEFAULT false, -- queued once more while it ran
    attempts    integer NOT NULL DEFAULT 0,
    problem     text,
    PRIMARY KEY (kind, target)
);
INSERT INTO job (kind, target) VALUES ('sweep', 0);
