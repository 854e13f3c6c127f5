-- A process of the first release can go on using the database while this is applied.

-- JSON: the rest of the setup, where it differs from that of an ordinary table in a channel.
ALTER TABLE matches ADD COLUMN terms TEXT NOT NULL DEFAULT '{}';

-- A private table has 0 for its server and its channel.
DROP INDEX one_open_table_per_channel;
CREATE UNIQUE INDEX one_open_table_per_channel ON matches (channel_id)
    WHERE ending IS NULL AND channel_id <> 0;

-- What must happen later at each open table, written with every change to it.
CREATE TABLE deadlines (
    match_id BIGINT NOT NULL REFERENCES matches ON DELETE CASCADE,
    name     TEXT NOT NULL,
    due_at   DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (match_id, name)
);
-- Only the rules can say whose turn it is, so the others are worked out when a table is loaded.
INSERT INTO deadlines (match_id, name, due_at)
    SELECT id, 'lapse', active_at + 259200 FROM matches
    WHERE ending IS NULL AND id IN (SELECT match_id FROM deals);
INSERT INTO deadlines (match_id, name, due_at)
    SELECT id, 'lobby_lapse', active_at + 1800 FROM matches
    WHERE ending IS NULL AND id NOT IN (SELECT match_id FROM deals);

-- Open matches that are waiting for a release which knows their rules. Their clocks are not kept.
CREATE TABLE shelved (match_id BIGINT PRIMARY KEY REFERENCES matches ON DELETE CASCADE);
