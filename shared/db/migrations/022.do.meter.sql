-- A metered attempt has given its own reservation back, and is charged for each of its model calls instead.
ALTER TABLE attempts ADD COLUMN metered boolean NOT NULL DEFAULT false;

CREATE TABLE model_calls (
  runtime_id uuid NOT NULL,
  version bigint NOT NULL,
  number int NOT NULL,
  job_id uuid NOT NULL,
  reserved_at timestamptz NOT NULL,
  output_limit int NOT NULL,
  -- Against the ceilings: the worst case, until the provider's usage replaces it.
  charged_tokens bigint NOT NULL,
  charged_cost_micros bigint NOT NULL,
  settled_at timestamptz,
  PRIMARY KEY (runtime_id, version, number),
  FOREIGN KEY (runtime_id, version) REFERENCES attempts ON DELETE CASCADE
);
CREATE INDEX model_calls_overnight ON model_calls (runtime_id, settled_at)
  WHERE settled_at IS NULL OR (settled_at AT TIME ZONE 'UTC')::date > (reserved_at AT TIME ZONE 'UTC')::date;
CREATE INDEX model_calls_of_job ON model_calls (job_id);

-- {tokens, costMicros, until}: the room that the job's model call needed and did not find, and the end of that day.
-- The job is deferred until then, or until there is as much.
ALTER TABLE jobs ADD COLUMN wanted jsonb;
