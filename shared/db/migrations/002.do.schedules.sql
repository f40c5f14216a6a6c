-- This row is the record of a schedule. pg-boss keeps only the time, and a ticket with this id.
CREATE TABLE schedules (
  id uuid PRIMARY KEY,
  identity_id uuid NOT NULL REFERENCES identities,
  -- Null once the token is revoked or has expired. The dispatcher then clears the schedule away.
  token_id uuid REFERENCES tokens ON DELETE SET NULL,
  room_id uuid NOT NULL REFERENCES rooms,
  message jsonb NOT NULL,
  send_at timestamptz,
  cron text,
  time_zone text,
  last_run_at timestamptz,
  last_message_id uuid,
  last_error text,
  -- A single send that went out is kept for a while, so that a repeat of its key sends nothing.
  spent boolean NOT NULL GENERATED ALWAYS AS (cron IS NULL AND last_message_id IS NOT NULL) STORED,
  send_key text,
  send_digest text,
  created_at timestamptz NOT NULL DEFAULT tm_now(),
  CHECK ((send_at IS NULL) <> (cron IS NULL))
);
CREATE INDEX schedules_of_identity ON schedules (identity_id, id) WHERE NOT spent;
CREATE INDEX schedules_of_token ON schedules (token_id);
CREATE INDEX schedules_spent ON schedules (last_run_at) WHERE spent;
CREATE UNIQUE INDEX schedules_by_key ON schedules (identity_id, send_key) WHERE send_key IS NOT NULL;
