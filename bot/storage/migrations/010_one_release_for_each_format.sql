-- Earlier releases kept no time for an open match whose rules they did not know. Each such match
-- is dated to the last heartbeat, so that it has a whole turn once the downtime is given back.
UPDATE matches SET
    turn_began = (SELECT MAX(alive_at) FROM shards),
    active_at = (SELECT MAX(alive_at) FROM shards),
    paused_at = (SELECT MAX(alive_at) FROM shards WHERE matches.paused_at IS NOT NULL),
    version = version + 1
    WHERE ending IS NULL AND id IN (SELECT match_id FROM shelved) AND EXISTS (SELECT 1 FROM shards);
DROP TABLE shelved;

-- Discord is asked which commands it has.
DROP TABLE synced_commands;

-- The version of an open table that all of its posts show. Without a row, they are redrawn.
CREATE TABLE shown (
    match_id    BIGINT PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    version     INTEGER NOT NULL,
    clock_moved INTEGER NOT NULL  -- whether the times that they show have moved since
);
