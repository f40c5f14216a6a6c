-- When it is next sent. Null once it is over, and while pg-boss keeps its time for a replica of 0.1.0.
ALTER TABLE schedules ADD COLUMN next_at timestamptz;
-- Of a single send whose time was given as a duration.
ALTER TABLE schedules ADD COLUMN delay_ms bigint;
CREATE INDEX schedules_by_time ON schedules (next_at, id) WHERE next_at IS NOT NULL;
CREATE INDEX schedules_untimed ON schedules (id)
  WHERE next_at IS NULL AND token_id IS NOT NULL AND (cron IS NOT NULL OR last_run_at IS NULL);

-- One row, by which a sweep learns that something has happened without looking at all that it could have happened to.
CREATE TABLE watermarks (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  -- A recent reading of tm_now(). While it lies ahead, the clock has been set back.
  clock timestamptz NOT NULL
) WITH (fillfactor = 10);
INSERT INTO watermarks (clock) VALUES (tm_now());
