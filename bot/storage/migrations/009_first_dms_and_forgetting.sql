-- One row: when the bot may next open a DM, whichever of its processes does.
CREATE TABLE dm_lane (
    id      INTEGER PRIMARY KEY,
    next_at DOUBLE PRECISION NOT NULL,
    stopped INTEGER NOT NULL  -- whether that is the end of a stop, after Discord refused one
);
