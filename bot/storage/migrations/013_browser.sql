-- A link from Open in browser. It is deleted as it is used. Only a digest of its secret is kept.
CREATE TABLE links (
    digest     TEXT PRIMARY KEY,
    user_id    BIGINT NOT NULL,
    name       TEXT NOT NULL,
    handle     TEXT NOT NULL,
    language   TEXT NOT NULL,
    guild_id   BIGINT NOT NULL,  -- where it was asked for, or 0
    expires_at DOUBLE PRECISION NOT NULL,
    watches    BIGINT REFERENCES matches ON DELETE CASCADE  -- NULL for a player's link
);
CREATE INDEX links_by_user ON links (user_id);

-- A browser that has used a link. All but its digest comes from the latest link that it used.
CREATE TABLE sessions (
    digest     TEXT PRIMARY KEY,
    user_id    BIGINT NOT NULL,
    name       TEXT NOT NULL,
    handle     TEXT NOT NULL,
    language   TEXT NOT NULL,
    guild_id   BIGINT NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);

-- The tables that a session may watch, although its person has no seat there.
CREATE TABLE watched (
    session  TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (session, match_id)
);
CREATE INDEX watched_by_match ON watched (match_id);

-- Who is playing on the page, at a table or in a tournament. Their page keeps renewing the row.
CREATE TABLE presence (
    kind       TEXT NOT NULL,
    subject    BIGINT NOT NULL,
    user_id    BIGINT NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (kind, subject, user_id)
);
