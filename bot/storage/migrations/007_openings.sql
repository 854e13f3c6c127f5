-- A process of an earlier release can go on using the database while this is applied.

-- The command whose answer shows a table or tournament just opened, in case its id is never heard.
CREATE TABLE openings (
    kind     TEXT NOT NULL,  -- 'table' or 'tournament'
    id       BIGINT NOT NULL,
    token    TEXT NOT NULL,  -- the interaction's, which Discord honours for 15 minutes
    given_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE INDEX openings_by_age ON openings (given_at);
