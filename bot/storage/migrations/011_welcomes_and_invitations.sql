-- It is now set for someone whom the host invites, too.
ALTER TABLE players RENAME COLUMN uninvited TO newcomer;

-- Who has tapped Notify me, and so is mentioned by Call players.
CREATE TABLE notified (
    guild_id BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX notified_by_user ON notified (user_id);

-- When each server was last given the welcome.
CREATE TABLE welcomes (
    guild_id    BIGINT PRIMARY KEY,
    welcomed_at DOUBLE PRECISION NOT NULL
);

-- A server that has played needs none.
INSERT INTO welcomes (guild_id, welcomed_at)
    SELECT guild_id, MAX(active_at) FROM matches WHERE guild_id <> 0 GROUP BY guild_id;
