ALTER TABLE study ADD origins jsonb NOT NULL DEFAULT '[]'; -- of other sites whose pages may show its tasks

-- One design of a rendered subject, which a program on the designer's machine draws.
CREATE TABLE frame (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    study_id      bigint NOT NULL REFERENCES study ON DELETE CASCADE,
    key           text NOT NULL,     -- of `point`, so that a design is rendered once
    point         float8[] NOT NULL, -- in the unit cube
    keep          boolean NOT NULL DEFAULT false, -- the start, or once the best: shown also without a renderer
    asked_at      timestamptz,       -- by the owner's page
    claimed_until timestamptz,
    state         text NOT NULL DEFAULT 'wanted'
                  CONSTRAINT frame_state CHECK (state IN ('wanted', 'uploaded', 'ready', 'failed')),
    problem       text,
    used_at       timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT frame_once UNIQUE (study_id, key)
);
CREATE INDEX ON frame (study_id) WHERE state <> 'ready';

ALTER TABLE asset
    ADD frame_id bigint UNIQUE REFERENCES frame ON DELETE CASCADE,
    DROP CONSTRAINT asset_kind,
    ADD CONSTRAINT asset_kind CHECK (kind IN ('image', 'model', 'frame'));

ALTER TABLE task
    ADD frames    bigint[], -- one for each design, and then the start's
    ADD rendering boolean NOT NULL DEFAULT false,
    ADD ready     boolean NOT NULL DEFAULT true;

CREATE TABLE renderer (
    study_id    bigint PRIMARY KEY REFERENCES study ON DELETE CASCADE,
    start_frame bigint,
    seen_at     timestamptz,
    failures    integer NOT NULL DEFAULT 0, -- in a row
    problem     text
);
