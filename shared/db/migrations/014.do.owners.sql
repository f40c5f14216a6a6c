-- The person who steers this agent. Every token of such an agent is a worker's token.
ALTER TABLE identities ADD COLUMN owner_id uuid REFERENCES identities;
-- A deleted agent keeps its row, since its messages name it.
ALTER TABLE identities ADD COLUMN deleted_at timestamptz;
CREATE INDEX identities_by_owner ON identities (owner_id, lower(name)) WHERE owner_id IS NOT NULL;

ALTER TABLE tokens ADD COLUMN name text;

-- The worker that took the lease, if it said so. Whoever knows it to be dead can then end the lease.
ALTER TABLE attempts ADD COLUMN holder uuid;

-- The part of cost_micros that was worked out from a list of prices.
ALTER TABLE usage_hours ADD COLUMN estimated_micros bigint NOT NULL DEFAULT 0;

-- As usage_hours, by the UTC day of the claim and the job's sender.
CREATE TABLE sender_days (
  runtime_id uuid NOT NULL REFERENCES runtimes ON DELETE CASCADE,
  day timestamptz NOT NULL,
  sender_id uuid NOT NULL,
  calls bigint NOT NULL,
  priced bigint NOT NULL,
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL,
  cost_micros bigint NOT NULL,
  estimated_micros bigint NOT NULL,
  charged_cost_micros bigint NOT NULL,
  PRIMARY KEY (runtime_id, day, sender_id)
) WITH (fillfactor = 70);

-- An invitation is deleted when it is used, and with the token that made it.
CREATE TABLE invitations (
  hash bytea PRIMARY KEY,
  id uuid NOT NULL,
  identity_id uuid NOT NULL REFERENCES identities,
  token_id uuid NOT NULL REFERENCES tokens ON DELETE CASCADE,
  agent_ids uuid[] NOT NULL,
  expires_at timestamptz NOT NULL
);
CREATE INDEX invitations_of_identity ON invitations (identity_id, id);
CREATE INDEX invitations_of_token ON invitations (token_id);
