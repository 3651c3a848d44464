ALTER TABLE study
    ADD constraints    jsonb NOT NULL DEFAULT '[]',
    ADD start_from     jsonb NOT NULL DEFAULT '[]', -- ids of earlier studies, which may since have been deleted
    ADD audience       jsonb NOT NULL DEFAULT '{"questions": [], "by": null, "aim": "sample"}',
    ADD stop_early     boolean NOT NULL DEFAULT false,
    ADD seek_alternatives boolean NOT NULL DEFAULT false,
    ADD stopped_budget integer, -- the budget when the study stopped itself, which it does at most once
    ADD vote_of        bigint REFERENCES study ON DELETE SET NULL,
    ADD voted_design   json,
    ADD duel           float8[]; -- a vote's two designs in the unit cube: the start, and then the result
CREATE INDEX ON study (vote_of) WHERE vote_of IS NOT NULL;
CREATE INDEX study_relatives ON study (md5(jsonb_path_query_array(parameters, '$[*].name')::text), id);

ALTER TABLE worker ADD audience jsonb NOT NULL DEFAULT '{}'; -- {question: choice}

ALTER TABLE model ADD revision integer NOT NULL DEFAULT 0; -- rises with every fit, also of the same answers

-- A model of someone's taste other than the whole crowd's: a group's, a segment's or the owner's. Like `model`, it is
-- derived from the answers. The tastes of a family are published together.
CREATE TABLE taste (
    study_id bigint REFERENCES study ON DELETE CASCADE,
    key      text,
    family   text NOT NULL CONSTRAINT taste_family CHECK (family IN ('groups', 'audience', 'mine')),
    fitted   integer NOT NULL,
    facts    json NOT NULL, -- `best`, and what else its family shows
    saved    bytea,         -- null where `model` holds it
    PRIMARY KEY (study_id, key)
);
ALTER TABLE taste ALTER saved SET STORAGE EXTERNAL;

-- Who is in which taste group. The arrays go by worker.number, and are empty where the crowd agrees.
CREATE TABLE membership (
    study_id bigint PRIMARY KEY REFERENCES study ON DELETE CASCADE,
    revision integer NOT NULL, -- of the model behind it
    fitted   integer NOT NULL,
    group_of float8[] NOT NULL, -- from 1; 0 for none
    trust    float8[] NOT NULL,
    doubts   float8[] NOT NULL
);

-- The owner's answers, which never enter the crowd's model.
CREATE TABLE own_answer (
    study_id bigint REFERENCES study ON DELETE CASCADE,
    id       bigint GENERATED ALWAYS AS IDENTITY,
    type     text NOT NULL,
    points   float8[] NOT NULL,
    start    float8,
    value    float8 NOT NULL,
    PRIMARY KEY (study_id, id)
);

-- A study's model before any answer, once it has taken in the studies that it starts from. Those may then change or go.
CREATE TABLE inheritance (
    study_id bigint PRIMARY KEY REFERENCES study ON DELETE CASCADE,
    saved    bytea NOT NULL
);
