-- Stop every process of an earlier release before this is applied.

-- Whether the present turn has already been raised to its least time after a pause.
ALTER TABLE matches ADD COLUMN topped_up INTEGER NOT NULL DEFAULT 0;
