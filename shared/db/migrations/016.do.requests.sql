-- What a running attempt has asked of a person. This row alone says how it was answered.
CREATE TABLE requests (
  id uuid PRIMARY KEY,
  runtime_id uuid NOT NULL,
  version bigint NOT NULL,
  -- From 1 within the attempt, so that a repeated call finds it.
  number int NOT NULL,
  job_id uuid NOT NULL,
  -- The job's message, and the thread that its answer goes to.
  about_id uuid NOT NULL,
  thread_id uuid NOT NULL,
  for_approvers boolean NOT NULL,
  text text NOT NULL,
  choices jsonb NOT NULL,
  allow_text boolean NOT NULL,
  -- Set on a permission request, and only there.
  action jsonb,
  expires_at timestamptz NOT NULL,
  state text NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'answered', 'expired', 'cancelled')),
  choice text,
  answer_text text,
  answer_id uuid,
  answered_by uuid,
  UNIQUE (runtime_id, version, number),
  FOREIGN KEY (runtime_id, version) REFERENCES attempts ON DELETE CASCADE
);
CREATE INDEX requests_waiting ON requests (runtime_id, version) WHERE state = 'waiting';

-- Each person who may answer gets a question of their own.
CREATE TABLE request_copies (
  message_id uuid PRIMARY KEY,
  request_id uuid NOT NULL REFERENCES requests ON DELETE CASCADE,
  person_id uuid NOT NULL,
  open boolean NOT NULL DEFAULT true
);
CREATE INDEX request_copies_of_request ON request_copies (request_id);
CREATE INDEX request_copies_open ON request_copies (person_id, message_id) WHERE open;

-- What an approver has allowed for the rest of a thread.
CREATE TABLE standing_permissions (
  runtime_id uuid NOT NULL REFERENCES runtimes ON DELETE CASCADE,
  thread_id uuid NOT NULL,
  scope_digest text NOT NULL,
  approver_id uuid NOT NULL,
  PRIMARY KEY (runtime_id, thread_id, scope_digest, approver_id)
);
