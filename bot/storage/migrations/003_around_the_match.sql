-- A process of an earlier release can go on using the database while this is applied. The first
-- one fills the columns of every table but matches by position, so no other table gains any.

-- The latest deal in which a player other than the host ended a pause.
ALTER TABLE matches ADD COLUMN overruled_in INTEGER NOT NULL DEFAULT 0;
-- When the present turn was first paused.
ALTER TABLE matches ADD COLUMN first_paused_at DOUBLE PRECISION;
-- While a table is open, a short code for each person who was kicked and has been forgotten.
ALTER TABLE matches ADD COLUMN barred TEXT NOT NULL DEFAULT '';

-- Players' usernames, which tell apart two people who go by the same name.
CREATE TABLE handles (user_id BIGINT PRIMARY KEY, handle TEXT NOT NULL);

-- When each player left or was kicked: in which deal, and after how many of its moves.
CREATE TABLE leavings (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    number   INTEGER NOT NULL,  -- as in players
    deal     INTEGER NOT NULL,
    moves    INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
);

-- The moves that the clock or a stand-in made in a person's seat.
CREATE TABLE made_for (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    deal     INTEGER NOT NULL,
    number   INTEGER NOT NULL,  -- as in moves
    PRIMARY KEY (match_id, deal, number)
);

CREATE INDEX matches_by_ending ON matches (guild_id, ended_at, id) WHERE ended_at IS NOT NULL;

-- Where each player finished.
CREATE TABLE places (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    number   INTEGER NOT NULL,  -- as in players
    place    INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
);

-- A match that ended early or lost a player keeps the places by which it was counted and rated,
-- which were among those who began it. Computers, the kicked and the forgotten had no row in results,
-- so theirs are worked out as they were then.
INSERT INTO places (match_id, number, place)
    SELECT starter.match_id, starter.number, COALESCE(results.place, RANK() OVER (
        PARTITION BY starter.match_id ORDER BY tier, CASE
            WHEN tier = 2 THEN -starter.number
            WHEN tier = 1 THEN 0
            WHEN starter.game = 'satti' THEN points
            ELSE -points
        END
    ))
    FROM (
        SELECT match_id, number, user_id, game,
            CASE
                WHEN status = 'left' THEN 2
                WHEN seat = forfeit AND status <> 'kicked' THEN 1
                ELSE 0
            END AS tier,
            (
                SELECT COALESCE(SUM(points), 0) FROM scores
                WHERE scores.match_id = id AND scores.seat = players.seat
            ) AS points
        FROM matches JOIN players ON match_id = id
        WHERE from_deal = 1 AND seat IS NOT NULL AND CASE
            WHEN ending = 'won' THEN EXISTS (
                SELECT 1 FROM players AS gone
                WHERE gone.match_id = id AND gone.status IN ('left', 'kicked')
            )
            ELSE EXISTS (SELECT 1 FROM results WHERE results.match_id = id)
        END
    ) AS starter
    LEFT JOIN results USING (match_id, user_id);

-- One that stopped early with everyone level decided nothing.
DELETE FROM places WHERE match_id IN (
    SELECT match_id FROM places JOIN matches ON id = match_id
    WHERE ending <> 'won' GROUP BY match_id HAVING MAX(place) = 1
);

-- Whoever was placed first has won, unless they walked out. It used to take the best total too.
UPDATE results SET won = 1 WHERE won = 0 AND (match_id, user_id) IN (
    SELECT match_id, user_id FROM places JOIN players USING (match_id, number)
    WHERE place = 1 AND status <> 'left'
);
