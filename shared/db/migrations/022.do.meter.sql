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
CREATE INDEX model_calls_by_time ON model_calls (runtime_id, reserved_at);
CREATE INDEX model_calls_of_job ON model_calls (job_id);

-- The room that a model call needed and did not find. No job starts on that day until there is as much.
ALTER TABLE usage_hours
  ADD COLUMN wanted_tokens bigint NOT NULL DEFAULT 0,
  ADD COLUMN wanted_cost_micros bigint NOT NULL DEFAULT 0;
