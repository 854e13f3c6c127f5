-- One row: when the bot may next open a DM, whichever of its processes does.
CREATE TABLE dm_lane (
    id      INTEGER PRIMARY KEY,
    next_at DOUBLE PRECISION NOT NULL,
    stopped INTEGER NOT NULL  -- whether that is the end of a stop, after Discord refused one
);

-- Who has used /forgetme, as a digest of their id, and how many times.
CREATE TABLE IF NOT EXISTS forget_requests (
    digest TEXT NOT NULL,
    times  INTEGER NOT NULL,
    PRIMARY KEY (digest, times)
);
-- Which of those this database has carried out. A restored backup lacks the later ones.
-- Restoring a backup of an earlier format adds both tables to it.
CREATE TABLE IF NOT EXISTS erasures (
    digest   TEXT PRIMARY KEY,
    times    INTEGER NOT NULL,
    scrubbed INTEGER NOT NULL  -- whether the deleted rows have been cleared out of the files
);

-- Earlier formats kept the solo matches and dailies of those who had been forgotten.
INSERT INTO counters (name, value)
    SELECT 'deleted matches', COUNT(*) FROM matches WHERE guild_id = 0 AND id IN (
        SELECT match_id FROM players WHERE computer = 0 AND user_id IS NULL
    ) GROUP BY guild_id
    ON CONFLICT (name) DO UPDATE SET value = counters.value + excluded.value;
DELETE FROM matches WHERE guild_id = 0 AND id IN (
    SELECT match_id FROM players WHERE computer = 0 AND user_id IS NULL
);
