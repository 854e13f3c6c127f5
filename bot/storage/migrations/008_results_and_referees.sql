-- Stop every process of an earlier release before this is applied.

-- Whether the present turn has already been raised to its least time after a pause.
ALTER TABLE matches ADD COLUMN topped_up INTEGER NOT NULL DEFAULT 0;

-- For a public thread, its channel. Other old threads are looked up on Discord when it matters.
ALTER TABLE matches ADD COLUMN parent_id BIGINT;
UPDATE matches SET parent_id = (
    SELECT tournaments.channel_id FROM fixtures JOIN tournaments ON tournaments.id = tournament_id
    WHERE match_id = matches.id
) WHERE id IN (SELECT match_id FROM fixtures);
CREATE INDEX matches_by_audience ON matches (guild_id, parent_id, channel_id)
    WHERE ended_at IS NOT NULL;

-- The first match of its run of rematches. A run that began in an earlier format goes on from
-- the earlier_matches and earlier_wins of that match.
ALTER TABLE matches ADD COLUMN rematch_of BIGINT;
CREATE INDEX matches_by_run ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE UNIQUE INDEX one_open_rematch ON matches (rematch_of)
    WHERE rematch_of IS NOT NULL AND ending IS NULL;

-- As in Player.
ALTER TABLE players ADD COLUMN missed_a_turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN chose_a_move INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN finished_a_deal INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN kicked_someone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN pausing INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN stopping INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN uninvited INTEGER NOT NULL DEFAULT 0;
-- Who chose their moves, and who was away as a deal ended, was not kept. All are taken to have played.
UPDATE players SET missed_a_turn = CASE WHEN timeouts > 0 THEN 1 ELSE 0 END, chose_a_move = 1,
    finished_a_deal = CASE WHEN status <> 'waiting' AND seat IS NOT NULL AND EXISTS (
        SELECT 1 FROM scores
        WHERE scores.match_id = players.match_id AND scores.deal >= from_deal AND NOT EXISTS (
            SELECT 1 FROM leavings
            WHERE leavings.match_id = players.match_id AND leavings.number = players.number
                AND leavings.deal <= scores.deal
        )
    ) THEN 1 ELSE 0 END
    WHERE EXISTS (SELECT 1 FROM deals WHERE deals.match_id = players.match_id);
UPDATE players SET pausing = 1 WHERE host = 1 AND match_id IN (
    SELECT id FROM matches WHERE ending IS NULL AND paused_at IS NOT NULL AND no_access = 0
);

-- Format 1 stored no places for a match that was played out by all who began it.
INSERT INTO places (match_id, number, place)
    SELECT seated.match_id, number, COALESCE(results.place, RANK() OVER (
        PARTITION BY seated.match_id
        ORDER BY CASE WHEN seated.game = 'satti' THEN points ELSE -points END
    ))
    FROM (
        SELECT match_id, number, user_id, game, (
            SELECT COALESCE(SUM(points), 0) FROM scores
            WHERE scores.match_id = id AND scores.seat = players.seat
        ) AS points
        FROM matches JOIN players ON match_id = id
        WHERE ending = 'won' AND status IN ('present', 'away')
            AND NOT EXISTS (SELECT 1 FROM places WHERE places.match_id = id)
    ) AS seated
    LEFT JOIN results USING (match_id, user_id);

-- A kicked player whose seat went to a substitute had no place. It is the seat's.
INSERT INTO places (match_id, number, place)
    SELECT kicked.match_id, kicked.number, MIN(place)
    FROM players AS kicked
    JOIN players AS heir ON heir.match_id = kicked.match_id AND heir.seat = kicked.seat
    JOIN places ON places.match_id = heir.match_id AND places.number = heir.number
    WHERE kicked.status = 'kicked' AND heir.status <> 'left' AND NOT EXISTS (
        SELECT 1 FROM places AS own JOIN players AS same USING (match_id, number)
        WHERE match_id = kicked.match_id
            AND (number = kicked.number OR same.user_id = kicked.user_id)
    )
    GROUP BY kicked.match_id, kicked.number;

ALTER TABLE places ADD COLUMN won INTEGER NOT NULL DEFAULT 0;
UPDATE places SET won = 1 WHERE place = 1 AND EXISTS (
    SELECT 1 FROM players AS first LEFT JOIN results USING (match_id, user_id)
    WHERE first.match_id = places.match_id AND first.number = places.number
        AND COALESCE(results.won, 1) = 1 AND status <> 'left'
        AND (status <> 'kicked' OR first.match_id NOT IN (SELECT match_id FROM fixtures))
        AND (first.finished_a_deal = 1 OR status = 'kicked')
        AND EXISTS (
            SELECT 1 FROM players AS other
            WHERE other.match_id = first.match_id AND other.finished_a_deal = 1
                AND other.seat <> first.seat
        )
);

-- A kicked player had no result. And a win over people who finished no deal is none.
INSERT INTO results (match_id, user_id, guild_id, game, ended_at, place, won, deals, total)
    SELECT match_id, user_id, guild_id, game, ended_at, place, won,
        (SELECT COUNT(*) FROM scores
            WHERE scores.match_id = id AND scores.seat = players.seat AND deal >= from_deal),
        (SELECT COALESCE(SUM(points), 0) FROM scores
            WHERE scores.match_id = id AND scores.seat = players.seat AND deal >= from_deal)
    FROM players JOIN places USING (match_id, number) JOIN matches ON id = match_id
    WHERE status = 'kicked' AND user_id IS NOT NULL
        AND EXISTS (SELECT 1 FROM results WHERE results.match_id = id)
    ON CONFLICT DO NOTHING;
UPDATE results SET won = 0 WHERE won = 1 AND NOT EXISTS (
    SELECT 1 FROM places JOIN players USING (match_id, number)
    WHERE match_id = results.match_id AND user_id = results.user_id AND places.won = 1
);

-- Whether another person finished a deal in it.
ALTER TABLE results ADD COLUMN contested INTEGER NOT NULL DEFAULT 0;
UPDATE results SET contested = 1 WHERE EXISTS (
    SELECT 1 FROM players
    WHERE match_id = results.match_id AND finished_a_deal = 1 AND computer = 0
        AND COALESCE(user_id, 0) <> results.user_id
);
-- With match_id, so that a person's record leaves out void matches from the index alone.
DROP INDEX results_by_user;
CREATE INDEX results_by_user ON results (user_id, guild_id, game, won, deals, total, match_id);

-- All that ratings are worked out from, as in RatedPlace.
CREATE TABLE rated_places (
    guild_id BIGINT NOT NULL,
    game     TEXT NOT NULL,
    number   INTEGER NOT NULL,  -- the match's, from 1, in the order of rating
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id  BIGINT NOT NULL,   -- for someone who has been forgotten, a number below 0
    place    INTEGER NOT NULL,
    played   INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    withheld INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, number, user_id)
);
CREATE INDEX rated_places_by_match ON rated_places (match_id);
CREATE INDEX rated_places_by_user ON rated_places (user_id, guild_id, game);
INSERT INTO rated_places
    (guild_id, game, number, match_id, user_id, place, played, conceded, withheld)
    SELECT guild_id, game, DENSE_RANK() OVER (PARTITION BY guild_id, game ORDER BY ended_at, id),
        id, COALESCE(user_id, -100 * id - number), place, finished_a_deal,
        CASE
            WHEN status = 'left' THEN 1
            WHEN status = 'kicked' AND id IN (SELECT match_id FROM fixtures) THEN 1
            WHEN status <> 'kicked' AND seat = forfeit AND won = 0 THEN 1
            ELSE 0
        END,
        0
    FROM players JOIN places USING (match_id, number) JOIN matches ON id = match_id
    WHERE from_deal = 1
        AND terms NOT LIKE '%"friendly":true%' AND table_rules NOT LIKE '%"hints":"always"%'
        AND EXISTS (SELECT 1 FROM results WHERE results.match_id = id)
        AND NOT EXISTS (SELECT 1 FROM players AS seat WHERE seat.match_id = id AND computer = 1);

-- A row for each game in each server. Whoever writes a rating locks it first.
CREATE TABLE ladders (
    guild_id         BIGINT NOT NULL,
    game             TEXT NOT NULL,
    matches          INTEGER NOT NULL,  -- the latest number in rated_places
    reworked_through INTEGER NOT NULL,  -- the same, when the ratings were last worked out afresh
    version          INTEGER NOT NULL,  -- goes up when anything but a new match changes them
    PRIMARY KEY (guild_id, game)
);
INSERT INTO ladders (guild_id, game, matches, reworked_through, version)
    SELECT guild_id, game, MAX(number), MAX(number), 0 FROM rated_places GROUP BY guild_id, game;

-- These are worked out again from rated_places, in the transaction that applies this file.
DROP TABLE ratings;
CREATE TABLE ratings (
    guild_id  BIGINT NOT NULL,
    game      TEXT NOT NULL,
    user_id   BIGINT NOT NULL,
    rating    DOUBLE PRECISION NOT NULL,
    matches   INTEGER NOT NULL,
    opponents INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
);

CREATE TABLE voids (
    kind      TEXT NOT NULL,  -- 'match' or 'tournament'
    voided_id BIGINT NOT NULL,
    guild_id  BIGINT NOT NULL,
    voided_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (kind, voided_id)
);

CREATE TABLE bars (
    guild_id  BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    barred_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);

-- As in Tournament and Entrant.
ALTER TABLE tournaments ADD COLUMN organised_by INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN ended_by INTEGER;
ALTER TABLE tournaments ADD COLUMN kick_codes TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN ruled_by TEXT NOT NULL DEFAULT '';
ALTER TABLE entrants ADD COLUMN removed TEXT;
UPDATE tournaments SET organised_by = COALESCE(
    (SELECT MIN(number) FROM entrants WHERE tournament_id = id AND playing = 1), 0
) WHERE ending IS NULL AND id IN (
    SELECT tournament_id FROM entrants WHERE number = 0 AND user_id IS NULL
);
