-- The first member is the owner, to whom everything made so far belongs.
CREATE TABLE member (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name     text NOT NULL,
    password text -- libsodium's hash string; null until one is chosen
);
CREATE UNIQUE INDEX member_name_once ON member (lower(name));
INSERT INTO member (name) VALUES ('owner');

ALTER TABLE credential
    ADD id         bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    ADD member_id  bigint NOT NULL DEFAULT 1 REFERENCES member ON DELETE CASCADE,
    ADD parent_id  bigint REFERENCES credential (id) ON DELETE CASCADE, -- the key that it was made with
    ADD study_id   bigint REFERENCES study ON DELETE CASCADE,           -- of a read-only link
    ADD name       text,
    ADD holders    text[], -- the data folders whose owner.key this is
    ADD created_at timestamptz NOT NULL DEFAULT now(),
    DROP CONSTRAINT credential_kind,
    ADD CONSTRAINT credential_kind
        CHECK (kind IN ('key', 'metrics', 'revoked', 'link', 'invitation', 'session', 'view')),
    ADD CONSTRAINT credential_views_a_study CHECK ((kind = 'view') = (study_id IS NOT NULL));
CREATE INDEX ON credential (member_id, kind);
CREATE INDEX ON credential (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX ON credential (study_id) WHERE study_id IS NOT NULL;
UPDATE credential SET name = 'owner.key', holders = ARRAY[''] WHERE kind = 'key';

-- What a member who is removed has made passes to the owner.
ALTER TABLE study
    ADD author_id   bigint NOT NULL DEFAULT 1 REFERENCES member ON DELETE SET DEFAULT,
    ADD join_closed boolean NOT NULL DEFAULT false;
CREATE INDEX ON study (author_id, id);

ALTER TABLE asset ADD author_id bigint NOT NULL DEFAULT 1 REFERENCES member ON DELETE SET DEFAULT;
CREATE INDEX ON asset (author_id) WHERE author_id <> 1;

CREATE TABLE share (
    member_id bigint REFERENCES member ON DELETE CASCADE,
    study_id  bigint REFERENCES study ON DELETE CASCADE,
    access    text NOT NULL CONSTRAINT share_access CHECK (access IN ('view', 'manage')),
    PRIMARY KEY (member_id, study_id)
);
CREATE INDEX ON share (study_id);

-- A designer's right to spend, in minor units. `spent` is kept here, since quotes go when their study is deleted.
CREATE TABLE allowance (
    member_id bigint REFERENCES member ON DELETE CASCADE,
    currency  text,
    most      bigint NOT NULL,
    spent     bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (member_id, currency)
);

-- The rate limits' buckets. A crash may forget them, which spares each attempt a write to disk.
CREATE UNLOGGED TABLE rate_bucket (
    kind    text,
    slot    integer,
    full_at timestamptz NOT NULL, -- when every attempt so far will have been forgiven
    PRIMARY KEY (kind, slot)
) WITH (fillfactor = 70);
ALTER TABLE instance ADD rate_salt uuid NOT NULL DEFAULT gen_random_uuid();
