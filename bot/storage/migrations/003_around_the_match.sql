-- A process of an earlier release can go on using the database while this is applied. The first
-- one fills the columns of every table but matches by position, so no other table gains any.

-- The latest deal in which a player other than the host ended a pause.
ALTER TABLE matches ADD COLUMN overruled_in INTEGER NOT NULL DEFAULT 0;
