-- A process of an earlier release can go on using the database while this is applied. The first
-- one fills the columns of every table but matches by position, so no other table gains any.

-- The latest deal in which a player other than the host ended a pause.
ALTER TABLE matches ADD COLUMN overruled_in INTEGER NOT NULL DEFAULT 0;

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
