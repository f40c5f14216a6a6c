-- The names of the checks that the runtime's latest worker registered. Their commands never reach the server.
ALTER TABLE runtimes ADD COLUMN checks text[] NOT NULL DEFAULT '{}';

-- The ledger. Its runtime's lock guards it, and it outlives that runtime.
CREATE TABLE projects (
  -- Also the id of the one job that takes all its turns.
  id uuid PRIMARY KEY,
  runtime_id uuid REFERENCES runtimes ON DELETE SET NULL,
  room_id uuid NOT NULL,
  message_id uuid NOT NULL,
  requester_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  origin text NOT NULL CHECK (origin IN ('intake', 'requester', 'agent')),
  title text NOT NULL,
  state text NOT NULL CHECK (state IN ('planning', 'active', 'stopped', 'rejected', 'unplanned')),
  stop_reason text CHECK (stop_reason IN ('complete', 'partial', 'blocked', 'cap', 'budget', 'cancelled')),
  plan_failure text,
  version int NOT NULL,
  approved boolean NOT NULL,
  -- Its job is suspended for an approval or for the executor, and not for answers.
  parked boolean NOT NULL,
  -- The task whose turn has begun and not ended.
  current_position int,
  turns int NOT NULL,
  run_turns int NOT NULL,
  -- How many tasks were done at the last pulse.
  pulsed int NOT NULL,
  spend jsonb NOT NULL,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL,
  CHECK ((stop_reason IS NULL) = (state IN ('planning', 'active')))
) WITH (fillfactor = 70);
CREATE INDEX projects_of_room ON projects (room_id, id);
CREATE INDEX projects_of_runtime ON projects (runtime_id, state);
CREATE INDEX projects_of_message ON projects (message_id);
CREATE INDEX projects_by_short_id ON projects (right(id::text, 8));

CREATE TABLE tasks (
  project_id uuid NOT NULL REFERENCES projects ON DELETE CASCADE,
  position int NOT NULL,
  id uuid NOT NULL,
  title text NOT NULL,
  acceptance text NOT NULL,
  priority text NOT NULL CHECK (priority IN ('critical', 'high', 'medium', 'low')),
  depends_on int[] NOT NULL,
  check_name text,
  status text NOT NULL CHECK (status IN ('open', 'in_progress', 'done', 'dropped')),
  verified boolean NOT NULL,
  evidence text,
  attempts int NOT NULL,
  last_failure text,
  -- The handler's error or the check's output: for the next turn, and never for the requester.
  failure_detail text,
  last_check jsonb,
  PRIMARY KEY (project_id, position),
  CONSTRAINT done_needs_evidence CHECK (status <> 'done' OR evidence IS NOT NULL),
  CONSTRAINT checked_is_done_only_when_verified CHECK (verified = (status = 'done' AND check_name IS NOT NULL))
);

CREATE TABLE project_turns (
  project_id uuid NOT NULL REFERENCES projects ON DELETE CASCADE,
  number int NOT NULL,
  position int NOT NULL,
  step int NOT NULL,
  outcome text NOT NULL CHECK (outcome IN ('done', 'no_progress', 'dropped', 'interrupted')),
  failure text,
  check_run jsonb,
  ended_at timestamptz NOT NULL,
  PRIMARY KEY (project_id, number)
);
