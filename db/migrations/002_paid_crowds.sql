CREATE TABLE instance (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    id       uuid NOT NULL DEFAULT gen_random_uuid(), -- tells this service from any other at a public URL
    fake     boolean NOT NULL DEFAULT false           -- whether its keys and paid studies are the fake platforms'
);
INSERT INTO instance DEFAULT VALUES;

ALTER TABLE worker
    ADD excluded boolean NOT NULL DEFAULT false,
    ADD vouched  boolean NOT NULL DEFAULT false; -- the owner, or someone whom the owner restored: never sent away

ALTER TABLE sitting
    ALTER code DROP NOT NULL,
    ADD arrival        jsonb,   -- what a link platform sent along, for its completion rule
    ADD mirrored       bigint[] NOT NULL DEFAULT '{}', -- tasks that were given again turned around, and their mirrors
    ADD colour_vision  boolean,
    ADD ended          text CONSTRAINT sitting_ended CHECK (ended IN ('careless', 'colour_vision', 'withdrawn')),
    ADD credited       boolean, -- by a link platform's completion rule; null until it has run
    ADD credit_problem text;

ALTER TABLE model ADD doubts float8[] NOT NULL DEFAULT '{}'; -- bo_doubt bits, by worker.number

CREATE TABLE account (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    platform  text NOT NULL UNIQUE,
    sealed    text NOT NULL, -- the key, which only the holder of secret.key can open
    workspace text,
    project   text,
    currency  text,
    balance   bigint,
    checking  boolean NOT NULL DEFAULT true,
    problem   text
);

-- All amounts are in minor units. A quote that the owner has confirmed raises the study's cap by its total.
CREATE TABLE quote (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    study_id     bigint NOT NULL REFERENCES study ON DELETE CASCADE,
    kind         text NOT NULL CONSTRAINT quote_kind CHECK (kind IN ('places', 'bonus')),
    basis        text NOT NULL, -- what was true of the study when it was asked for
    answers      integer,
    map          boolean NOT NULL DEFAULT false,
    places       integer,
    spare_places integer,
    bonus        bigint,        -- for each of `workers`
    workers      text[],
    price        jsonb,         -- the engine's: total, expected, currency, reward, balance and so on
    problem      text,
    confirmed_at timestamptz,
    created_at   timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON quote (study_id);

-- A study's counterpart on a paid platform. It exists from the first confirmed quote.
CREATE TABLE posting (
    study_id      bigint PRIMARY KEY REFERENCES study ON DELETE CASCADE,
    internal_name text NOT NULL UNIQUE, -- finds a draft again whose creation had an unclear outcome
    code          text NOT NULL,
    currency      text NOT NULL,
    reward        bigint NOT NULL,
    workspace     text,
    project       text,
    remote_id     text,
    redirect      text,
    status        text NOT NULL DEFAULT 'planned' -- as last seen
                  CONSTRAINT posting_status CHECK (status IN ('planned', 'drafted', 'live', 'paused', 'closed')),
    pausing       boolean NOT NULL DEFAULT false, -- the pause that is next seen will be ours
    stopped       boolean NOT NULL DEFAULT false, -- we have asked the platform to close it
    wanted        integer NOT NULL,
    allowed       integer NOT NULL, -- places that the owner has confirmed, spare ones included
    places_cap    bigint NOT NULL,  -- and the most that they may cost
    problem       text,
    CONSTRAINT posting_within_allowance CHECK (wanted <= allowed)
);

-- An entry is committed before the call that spends its amount.
CREATE TABLE ledger_entry (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    study_id   bigint NOT NULL REFERENCES posting ON DELETE CASCADE,
    amount     bigint NOT NULL,
    state      text NOT NULL
               CONSTRAINT ledger_state CHECK (state IN ('planned', 'sent', 'done', 'unclear', 'refused')),
    places     integer, -- the new total, for places
    quote_id   bigint UNIQUE REFERENCES quote ON DELETE CASCADE, -- for a bonus
    expected   bigint,  -- what the platform will show in bonuses to its workers once this one has arrived
    problem    text,
    created_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT ledger_one_kind CHECK (num_nonnulls(places, quote_id) = 1)
);
CREATE INDEX ON ledger_entry (study_id);

-- The platform's record of one place, as last seen. `ticket` is its id there.
CREATE TABLE submission (
    study_id    bigint REFERENCES posting ON DELETE CASCADE,
    ticket      text,
    participant text NOT NULL,
    status      text NOT NULL CONSTRAINT submission_status
                CHECK (status IN ('reserved', 'working', 'submitted', 'approved', 'withdrawn', 'declined')),
    problem     text, -- why approving it was refused
    PRIMARY KEY (study_id, ticket)
);
CREATE INDEX ON submission (study_id, participant);

-- Someone who came with a ticket that the platform has yet to be asked about.
CREATE TABLE arrival (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    study_id   bigint NOT NULL REFERENCES posting ON DELETE CASCADE,
    ticket     text NOT NULL,
    claimant   text NOT NULL,
    checked_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT arrival_once UNIQUE (study_id, ticket, claimant)
);
