-- Where a server's news is posted, and its time zone. Either is NULL until it is set.
CREATE TABLE calendars (
    guild_id   BIGINT PRIMARY KEY,
    channel_id BIGINT,
    zone       TEXT
);

-- A server's next morning post, its next announcement of champions, and each night's reminder.
CREATE TABLE news (
    guild_id       BIGINT NOT NULL,
    kind           TEXT NOT NULL,
    tournament_id  BIGINT NOT NULL,  -- 0 unless it is a reminder
    due_at         DOUBLE PRECISION NOT NULL,
    try_at         DOUBLE PRECISION,  -- NULL while the server has no news channel
    posted         INTEGER NOT NULL DEFAULT 0,
    first_tried_at DOUBLE PRECISION,
    last_message   BIGINT,
    PRIMARY KEY (guild_id, kind, tournament_id)
);
CREATE INDEX news_by_time ON news (try_at);

-- Channels in which the news or a weekly night could not go on.
CREATE TABLE stoppages (
    guild_id   BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    of_a_night INTEGER NOT NULL,
    deleted    INTEGER NOT NULL,
    told       INTEGER NOT NULL,
    PRIMARY KEY (guild_id, channel_id, of_a_night)
);

-- A night, which starts by itself at this time, does not hold its channel.
ALTER TABLE tournaments ADD COLUMN night_at DOUBLE PRECISION;
DROP INDEX one_open_tournament_per_channel;
CREATE UNIQUE INDEX one_open_tournament_per_channel ON tournaments (channel_id)
    WHERE ending IS NULL AND night_at IS NULL;

-- Who beat whom in each rated match. The day is the server's, counted from 1 January 1970.
CREATE TABLE season_points (
    guild_id BIGINT NOT NULL,
    game     TEXT NOT NULL,
    day      INTEGER NOT NULL,
    user_id  BIGINT NOT NULL,
    beaten   BIGINT NOT NULL,
    number   INTEGER NOT NULL,  -- as in rated_places
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (guild_id, game, day, user_id, beaten, number)
);
CREATE INDEX season_points_by_match ON season_points (match_id);
-- These are the codes of people who were forgotten on that day.
CREATE INDEX season_codes ON season_points (day) WHERE beaten BETWEEN -10000 AND -1;

INSERT INTO season_points (guild_id, game, day, user_id, beaten, number, match_id)
    SELECT me.guild_id, me.game, CAST(ended_at AS BIGINT) / 86400, me.user_id, other.user_id,
        me.number, me.match_id
    FROM rated_places AS me
    JOIN rated_places AS other ON other.match_id = me.match_id
    JOIN matches ON id = me.match_id
    WHERE me.user_id > 0 AND me.place < other.place AND other.played = 1
        AND me.conceded = 0 AND me.withheld = 0 AND ended_at IS NOT NULL;

-- Who has taken a hint in a match.
CREATE TABLE hints (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id  BIGINT NOT NULL,
    PRIMARY KEY (match_id, user_id)
);
CREATE INDEX hints_by_user ON hints (user_id);

-- Each person's accuracy over a whole match. It is NULL while pending, or if nothing was at stake.
CREATE TABLE grades (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id  BIGINT NOT NULL,
    pending  INTEGER NOT NULL,
    accuracy DOUBLE PRECISION,
    mistakes INTEGER NOT NULL,
    PRIMARY KEY (match_id, user_id)
);
CREATE INDEX grades_by_user ON grades (user_id);
CREATE INDEX pending_grades ON grades (match_id) WHERE pending = 1;

-- The mistakes that a person has yet to get right, by their place in a deal's review.
CREATE TABLE mistakes (
    user_id  BIGINT NOT NULL,
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    deal     INTEGER NOT NULL,
    choice   INTEGER NOT NULL,
    cost     DOUBLE PRECISION NOT NULL,
    round    INTEGER NOT NULL,  -- goes up each time that it is dealt
    missed   INTEGER NOT NULL,  -- whether they have got it wrong since it was dealt
    PRIMARY KEY (user_id, match_id, deal, choice)
);
CREATE INDEX mistakes_by_match ON mistakes (match_id);
