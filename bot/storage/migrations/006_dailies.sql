-- A process of an earlier release can go on using the database while this is applied.
-- A day is a date in UTC, as 2026-12-29.

CREATE TABLE dailies (
    day            TEXT NOT NULL,
    game           TEXT NOT NULL,
    decks          TEXT NOT NULL,  -- a line for each deal
    seed           BIGINT NOT NULL,
    par_claimed_at DOUBLE PRECISION NOT NULL DEFAULT 0,  -- when a process set about par
    par            DOUBLE PRECISION,
    expert         TEXT,           -- the match record that par comes from
    PRIMARY KEY (day, game)
);

-- Written with the match, so that the key refuses a second attempt.
CREATE TABLE attempts (
    user_id  BIGINT NOT NULL,
    day      TEXT NOT NULL,
    game     TEXT NOT NULL,
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    lead     DOUBLE PRECISION,  -- NULL unless it was finished
    PRIMARY KEY (user_id, day, game)
);
CREATE INDEX attempts_by_match ON attempts (match_id);

-- Until the day is over, a short code for each attempt by someone who has been forgotten.
CREATE TABLE used_attempts (
    day  TEXT NOT NULL,
    game TEXT NOT NULL,
    code INTEGER NOT NULL,
    PRIMARY KEY (day, game, code)
);

-- Who has used /daily in each server, under their name there.
CREATE TABLE daily_players (
    guild_id BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX daily_players_by_user ON daily_players (user_id);
