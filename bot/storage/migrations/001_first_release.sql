-- Times are seconds since the Unix epoch. Yes and no are 1 and 0.
-- No statement here may hold a semicolon before its end: that is how they are told apart.

CREATE TABLE counters (name TEXT PRIMARY KEY, value BIGINT NOT NULL);
INSERT INTO counters VALUES ('matches', 0);

CREATE TABLE matches (
    id          BIGINT PRIMARY KEY,
    guild_id    BIGINT NOT NULL,
    channel_id  BIGINT NOT NULL,
    game        TEXT NOT NULL,
    rules       TEXT NOT NULL,  -- JSON, as are the next two
    table_rules TEXT NOT NULL,
    asked       TEXT NOT NULL,
    preset      TEXT,
    level       TEXT NOT NULL,
    practice    INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    requests    TEXT NOT NULL,  -- the latest interaction ids, apart by spaces
    turn_began  DOUBLE PRECISION NOT NULL,
    active_at   DOUBLE PRECISION NOT NULL,
    reminded    INTEGER NOT NULL,
    paused_at   DOUBLE PRECISION,
    no_access   INTEGER NOT NULL,
    ending      TEXT,           -- NULL while the table is open
    forfeit     INTEGER,
    ended_at    DOUBLE PRECISION
);
CREATE UNIQUE INDEX one_open_table_per_channel ON matches (channel_id) WHERE ending IS NULL;
CREATE INDEX open_tables ON matches (guild_id) WHERE ending IS NULL;
CREATE INDEX matches_by_channel ON matches (channel_id, id);
CREATE INDEX matches_by_guild ON matches (guild_id, id);

CREATE TABLE players (
    match_id   BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    seat       INTEGER,
    user_id    BIGINT,
    name       TEXT NOT NULL,
    computer   INTEGER NOT NULL,
    status     TEXT NOT NULL,
    host       INTEGER NOT NULL,
    from_deal  INTEGER NOT NULL,
    timeouts   INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
);
CREATE INDEX players_by_user ON players (user_id, match_id);

-- The log. Deals and moves count from 1, and their keys refuse a second writer.
CREATE TABLE deals (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    deal     INTEGER NOT NULL,
    dealer   INTEGER NOT NULL,
    deck     TEXT NOT NULL,
    PRIMARY KEY (match_id, deal)
);
CREATE TABLE moves (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    deal     INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    move     TEXT NOT NULL,
    PRIMARY KEY (match_id, deal, number)
);

CREATE TABLE scores (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    deal     INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    total    INTEGER NOT NULL,
    PRIMARY KEY (match_id, deal, seat)
);

-- A row for each person in each match that counts.
CREATE TABLE results (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id  BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    game     TEXT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    place    INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    deals    INTEGER NOT NULL,
    total    INTEGER NOT NULL,
    PRIMARY KEY (match_id, user_id)
);
CREATE INDEX results_by_user ON results (user_id, guild_id, game, won, deals, total);
CREATE INDEX wins_by_time ON results (guild_id, game, ended_at, user_id, won) WHERE won = 1;

CREATE TABLE ratings (
    guild_id BIGINT NOT NULL,
    game     TEXT NOT NULL,
    user_id  BIGINT NOT NULL,
    mu       DOUBLE PRECISION NOT NULL,
    sigma    DOUBLE PRECISION NOT NULL,
    matches  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
);

-- The messages that the bot keeps up to date for a match.
CREATE TABLE posts (
    match_id   BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    user_id    BIGINT NOT NULL,  -- 0 for a public message
    channel_id BIGINT,
    message_id BIGINT,
    deal       INTEGER NOT NULL, -- the one it is from, or for the table, the last with a posted result
    embeds     INTEGER NOT NULL, -- whether the bot may embed, and attach, in that channel
    files      INTEGER NOT NULL,
    PRIMARY KEY (match_id, kind, user_id)
);

CREATE TABLE house_rules (
    guild_id BIGINT NOT NULL,
    subject  TEXT NOT NULL,  -- a game's name, or 'table'
    rules    TEXT NOT NULL,  -- JSON
    PRIMARY KEY (guild_id, subject)
);

CREATE TABLE people (
    user_id      BIGINT PRIMARY KEY,
    preferences  TEXT NOT NULL,  -- JSON
    app_language TEXT NOT NULL,  -- of their Discord app, for messages that answer nothing
    dm_channel   BIGINT
);

CREATE TABLE departures (guild_id BIGINT PRIMARY KEY, left_at DOUBLE PRECISION NOT NULL);
CREATE TABLE shards (id INTEGER PRIMARY KEY, alive_at DOUBLE PRECISION NOT NULL);
CREATE TABLE synced_commands (application_id BIGINT PRIMARY KEY, digest TEXT NOT NULL);
