-- A process of an earlier release can go on using the database while this is applied.

-- The host of a private table while it is open. They have at most one for each game.
ALTER TABLE matches ADD COLUMN owner_id BIGINT;
CREATE UNIQUE INDEX one_private_table_each ON matches (owner_id, game)
    WHERE ending IS NULL AND owner_id IS NOT NULL;

-- Those who play from the DM, by their numbers in players, apart by spaces.
ALTER TABLE matches ADD COLUMN in_dm TEXT NOT NULL DEFAULT '';

-- How many matches with a result came before it in its run of rematches.
ALTER TABLE matches ADD COLUMN earlier_matches INTEGER NOT NULL DEFAULT 0;

-- A person's wins in those, and their rating as players see it before and after this one.
CREATE TABLE tallies (
    match_id      BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id       BIGINT NOT NULL,
    earlier_wins  INTEGER NOT NULL DEFAULT 0,
    rating_before INTEGER,
    rating_after  INTEGER,
    PRIMARY KEY (match_id, user_id)
);
CREATE INDEX tallies_by_user ON tallies (user_id);
