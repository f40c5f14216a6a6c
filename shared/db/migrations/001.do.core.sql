-- The clock for leases, hours and deadlines. Tests replace it to move time.
CREATE FUNCTION tm_now() RETURNS timestamptz LANGUAGE sql VOLATILE AS 'SELECT clock_timestamp()';

CREATE TABLE identities (
  id uuid PRIMARY KEY,
  number text NOT NULL UNIQUE,
  name text NOT NULL,
  kind text NOT NULL CHECK (kind IN ('agent', 'human')),
  created_at timestamptz NOT NULL DEFAULT tm_now()
);

-- Revoking deletes the row, and with it all that the token made.
CREATE TABLE tokens (
  id uuid PRIMARY KEY,
  identity_id uuid NOT NULL REFERENCES identities,
  parent_id uuid REFERENCES tokens ON DELETE CASCADE,
  hash bytea NOT NULL UNIQUE,
  scopes text[] NOT NULL,
  created_at timestamptz NOT NULL DEFAULT tm_now(),
  expires_at timestamptz
);
CREATE INDEX tokens_of_identity ON tokens (identity_id, id);
CREATE INDEX tokens_of_parent ON tokens (parent_id);

CREATE TABLE rooms (
  id uuid PRIMARY KEY,
  kind text NOT NULL CHECK (kind IN ('direct', 'group', 'own')),
  name text,
  owner_id uuid REFERENCES identities,
  last_seq bigint NOT NULL DEFAULT 0,
  last_at timestamptz NOT NULL DEFAULT tm_now()
) WITH (fillfactor = 50);

-- `open` is the one test of access to a room. It changes only under the room's lock.
CREATE TABLE members (
  room_id uuid NOT NULL REFERENCES rooms,
  identity_id uuid NOT NULL REFERENCES identities,
  open boolean NOT NULL DEFAULT true,
  read_seq bigint NOT NULL DEFAULT 0,
  PRIMARY KEY (room_id, identity_id)
);
CREATE UNIQUE INDEX members_by_identity ON members (identity_id, room_id);

-- A row for each side of a pair, as that side sees it.
CREATE TABLE contacts (
  identity_id uuid NOT NULL REFERENCES identities,
  other_id uuid NOT NULL REFERENCES identities,
  state text NOT NULL CHECK (state IN ('accepted', 'incoming', 'outgoing', 'blocked', 'none')),
  room_id uuid REFERENCES rooms,
  PRIMARY KEY (identity_id, other_id)
);

CREATE TABLE messages (
  id uuid PRIMARY KEY,
  room_id uuid NOT NULL REFERENCES rooms,
  seq bigint NOT NULL,
  sender_id uuid NOT NULL,
  thread_id uuid NOT NULL,
  reply_to uuid,
  created_at timestamptz NOT NULL,
  deadline timestamptz,
  attention text CHECK (attention IN ('question', 'information', 'response')),
  mentions uuid[],
  text text NOT NULL,
  -- Set on an event, and only there: its `kind` and that kind's fields.
  event jsonb,
  -- Its place in a chain; null for the first message of a chain with the default limits.
  lineage jsonb,
  send_key text,
  send_digest text,
  UNIQUE (room_id, seq)
);
CREATE INDEX messages_of_thread ON messages (thread_id, seq);
CREATE UNIQUE INDEX messages_by_key ON messages (sender_id, send_key) WHERE send_key IS NOT NULL;

CREATE TABLE questions (
  message_id uuid PRIMARY KEY REFERENCES messages,
  room_id uuid NOT NULL,
  seq bigint NOT NULL,
  asker_id uuid NOT NULL,
  -- Empty in a group when nobody is mentioned: then any other member may answer.
  addressees uuid[] NOT NULL,
  deadline timestamptz,
  parent_job_id uuid,
  state text NOT NULL DEFAULT 'open'
    CHECK (state IN ('open', 'answered', 'unanswered', 'failed', 'expired', 'cancelled')),
  reason text,
  answer_id uuid,
  answer_parts int,
  notice text CHECK (notice IN ('wanted', 'due', 'posted')),
  ended_at timestamptz
);
CREATE INDEX questions_by_deadline ON questions (deadline) WHERE state = 'open' AND deadline IS NOT NULL;
CREATE INDEX questions_of_parent ON questions (parent_job_id) WHERE state = 'open' AND parent_job_id IS NOT NULL;
CREATE INDEX questions_to_announce ON questions (message_id) WHERE notice = 'due';

-- This row's lock guards the runtime's cursors, jobs, attempts, usage and notes.
CREATE TABLE runtimes (
  id uuid PRIMARY KEY,
  agent_id uuid NOT NULL REFERENCES identities,
  name text NOT NULL,
  start_from text NOT NULL CHECK (start_from IN ('beginning', 'now')),
  version int NOT NULL DEFAULT 1,
  policy jsonb NOT NULL,
  pause jsonb,
  -- The dispatcher's last word: a grant, or a hold that says why there is none.
  current_grant jsonb,
  hold jsonb,
  -- When the dispatcher must look again. Anyone lowers it; only the dispatcher raises it.
  due_at timestamptz,
  next_priority int NOT NULL DEFAULT 2147483647,
  last_lease bigint NOT NULL DEFAULT 0,
  job_counts jsonb NOT NULL DEFAULT '{}',
  created_at timestamptz NOT NULL DEFAULT tm_now(),
  UNIQUE (agent_id, name)
) WITH (fillfactor = 50);
CREATE INDEX runtimes_by_due ON runtimes (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE cursors (
  runtime_id uuid NOT NULL REFERENCES runtimes ON DELETE CASCADE,
  room_id uuid NOT NULL,
  seq bigint NOT NULL,
  PRIMARY KEY (runtime_id, room_id)
) WITH (fillfactor = 50);

-- Effects on a runtime whose lock the writer does not hold. They are only appended, and have no
-- foreign or unique key that could make one writer wait for another.
CREATE TABLE scan_requests (
  runtime_id uuid NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  room_id uuid NOT NULL,
  requested_at timestamptz NOT NULL DEFAULT tm_now(),
  PRIMARY KEY (runtime_id, id)
);
CREATE TABLE job_reviews (
  runtime_id uuid NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  job_id uuid NOT NULL,
  PRIMARY KEY (runtime_id, id)
);

CREATE TABLE jobs (
  id uuid PRIMARY KEY,
  runtime_id uuid NOT NULL REFERENCES runtimes ON DELETE CASCADE,
  position bigint GENERATED ALWAYS AS IDENTITY,
  message_id uuid NOT NULL,
  room_id uuid NOT NULL,
  sender_id uuid NOT NULL,
  -- The message that the job's reply answers: its own, or for an exit the first job's.
  reply_to uuid NOT NULL,
  chain_id uuid NOT NULL,
  deadline timestamptz,
  kind text NOT NULL CHECK (kind IN ('message', 'event', 'plan', 'task')),
  state text NOT NULL CHECK (state IN (
    'queued', 'running', 'suspended', 'completed', 'skipped', 'failed', 'dead_letter', 'expired', 'cancelled'
  )),
  step int NOT NULL DEFAULT 1,
  -- `attempt` and `failures` count within the step. `excused` calls ended in a stop or a quota pause.
  attempt int NOT NULL DEFAULT 0,
  failures int NOT NULL DEFAULT 0,
  calls int NOT NULL DEFAULT 0,
  excused int NOT NULL DEFAULT 0,
  priority int NOT NULL,
  ticket_id uuid,
  ticket_retry int NOT NULL DEFAULT 0,
  ready_at timestamptz NOT NULL,
  -- Put off because its sender has used their share of the hour.
  deferred boolean NOT NULL DEFAULT false,
  last_error text,
  -- The reason that the asker may see.
  end_reason text,
  asked jsonb,
  -- The handler's own JSON, as text: jsonb would refuse some of it and reorder the rest.
  handler_state text,
  usage jsonb,
  updated_at timestamptz NOT NULL,
  UNIQUE (message_id, runtime_id)
);
CREATE INDEX jobs_of_runtime ON jobs (runtime_id, position);
CREATE INDEX jobs_queued ON jobs (runtime_id, ready_at) WHERE state = 'queued';
CREATE INDEX jobs_dead ON jobs (runtime_id, position) WHERE state = 'dead_letter';
CREATE INDEX jobs_by_deadline ON jobs (runtime_id, deadline)
  WHERE state IN ('queued', 'suspended') AND deadline IS NOT NULL;
CREATE INDEX jobs_of_chain ON jobs (chain_id) WHERE chain_id <> message_id;

-- An attempt that has not ended is a lease.
CREATE TABLE attempts (
  runtime_id uuid NOT NULL REFERENCES runtimes ON DELETE CASCADE,
  version bigint NOT NULL,
  owner uuid NOT NULL,
  job_id uuid NOT NULL,
  claimed_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  reserved_tokens bigint NOT NULL,
  reserved_cost_micros bigint NOT NULL,
  ended_at timestamptz,
  -- Both null if the lease lapsed. They let a repeated finish get the first one's answer.
  finish_digest text,
  finish_answer jsonb,
  PRIMARY KEY (runtime_id, version)
);
CREATE INDEX attempts_leased ON attempts (runtime_id) WHERE ended_at IS NULL;

-- Everything is counted in the hour of the claim. Money is in millionths of a dollar.
CREATE TABLE usage_hours (
  runtime_id uuid NOT NULL REFERENCES runtimes ON DELETE CASCADE,
  hour timestamptz NOT NULL,
  calls bigint NOT NULL,
  finished bigint NOT NULL,
  unreported bigint NOT NULL,
  overshoots bigint NOT NULL,
  model_calls bigint NOT NULL,
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL,
  cost_micros bigint NOT NULL,
  -- Against the ceilings: the reservation, until a report replaces it.
  charged_tokens bigint NOT NULL,
  charged_cost_micros bigint NOT NULL,
  PRIMARY KEY (runtime_id, hour)
) WITH (fillfactor = 70);

CREATE TABLE sender_calls (
  runtime_id uuid NOT NULL REFERENCES runtimes ON DELETE CASCADE,
  hour timestamptz NOT NULL,
  sender_id uuid NOT NULL,
  calls int NOT NULL,
  PRIMARY KEY (runtime_id, hour, sender_id)
) WITH (fillfactor = 70);

CREATE TABLE notes (
  runtime_id uuid NOT NULL REFERENCES runtimes ON DELETE CASCADE,
  room_id uuid NOT NULL REFERENCES rooms,
  key text COLLATE "C" NOT NULL,
  text text NOT NULL,
  version int NOT NULL,
  source_message_ids uuid[] NOT NULL,
  PRIMARY KEY (runtime_id, room_id, key)
);

-- Who is connected. Each API replica keeps its own rows fresh.
CREATE TABLE workers (
  runtime_id uuid NOT NULL,
  id uuid NOT NULL,
  replica_id uuid NOT NULL,
  expires_at timestamptz NOT NULL,
  PRIMARY KEY (runtime_id, id, replica_id)
) WITH (fillfactor = 50);

-- The running services, each of which renews its own row. Real time, whatever tm_now() says.
CREATE UNLOGGED TABLE replicas (
  id uuid PRIMARY KEY,
  service text NOT NULL,
  seen_at timestamptz NOT NULL,
  -- Whether notifications reach it.
  notified boolean NOT NULL
) WITH (fillfactor = 50);
