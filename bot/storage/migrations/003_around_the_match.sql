-- A process of an earlier release can go on using the database while this is applied. The first
-- one fills the columns of every table but matches by position, so no other table gains any.

-- The latest deal in which a player other than the host ended a pause.
ALTER TABLE matches ADD COLUMN overruled_in INTEGER NOT NULL DEFAULT 0;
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

-- Whoever was placed first has won, unless they walked out. It used to take the best total too.
UPDATE results SET won = 1
WHERE won = 0 AND place = 1
    AND EXISTS (
        SELECT 1 FROM matches WHERE id = results.match_id AND (ending <> 'lapsed' OR paused_at IS NULL)
    )
    AND EXISTS (SELECT 1 FROM results AS other WHERE other.match_id = results.match_id AND other.place > 1)
    AND NOT EXISTS (
        SELECT 1 FROM players WHERE match_id = results.match_id AND (
            (user_id = results.user_id AND status = 'left')
            OR (from_deal > 1 AND status IN ('present', 'away'))
        )
    );
