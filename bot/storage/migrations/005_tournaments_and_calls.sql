-- A process of an earlier release can go on using the database while this is applied.

CREATE TABLE tournaments (
    id          BIGINT PRIMARY KEY,
    guild_id    BIGINT NOT NULL,
    channel_id  BIGINT NOT NULL,
    game        TEXT NOT NULL,
    setup       TEXT NOT NULL,  -- JSON: the columns that a row of matches has for its setup
    plan        TEXT NOT NULL,  -- JSON, as are the rounds, which know entrants only by number
    rounds      TEXT NOT NULL,
    version     INTEGER NOT NULL,
    active_at   DOUBLE PRECISION NOT NULL,
    paused      INTEGER NOT NULL,
    nudged      INTEGER NOT NULL,  -- whether the organiser is being told that it is time to start
    snag        TEXT,              -- why its tables cannot be opened just now
    ending      TEXT,              -- NULL while it is open
    message_id  BIGINT,
    final_shown INTEGER NOT NULL DEFAULT 0  -- whether its message says how it ended
);
CREATE UNIQUE INDEX one_open_tournament_per_channel ON tournaments (channel_id) WHERE ending IS NULL;
CREATE INDEX tournaments_by_channel ON tournaments (channel_id, id);
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, active_at);
CREATE INDEX live_tournaments ON tournaments (guild_id) WHERE final_shown = 0;

CREATE TABLE entrants (
    tournament_id BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        INTEGER NOT NULL,  -- 0 is the organiser
    user_id       BIGINT,
    name          TEXT NOT NULL,
    handle        TEXT NOT NULL,
    playing       INTEGER NOT NULL,
    joined_in     INTEGER NOT NULL,  -- how many rounds had been drawn when they last joined
    champion      INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, number)
);
CREATE INDEX entrants_by_user ON entrants (user_id);

-- The match that is played at each table of each round. The key refuses a second.
CREATE TABLE fixtures (
    tournament_id BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round         INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    match_id      BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (tournament_id, round, number)
);
CREATE INDEX fixtures_by_match ON fixtures (match_id);

-- The role that Call players mentions in each server, and when it last did.
CREATE TABLE calls (
    guild_id  BIGINT PRIMARY KEY,
    role_id   BIGINT,
    called_at DOUBLE PRECISION NOT NULL
);
