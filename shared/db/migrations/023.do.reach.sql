-- A program that follows an identity's rooms under a name, apart from what is marked as read.
CREATE TABLE readers (
  id uuid PRIMARY KEY,
  identity_id uuid NOT NULL REFERENCES identities,
  name text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT tm_now(),
  -- It has passed all of every room that has not changed since.
  quiet_since timestamptz NOT NULL,
  -- What keeps it from passing messages on, in its own words.
  fault text,
  fault_since timestamptz,
  UNIQUE (identity_id, name)
);

CREATE TABLE reader_places (
  reader_id uuid NOT NULL REFERENCES readers ON DELETE CASCADE,
  room_id uuid NOT NULL,
  seq bigint NOT NULL,
  PRIMARY KEY (reader_id, room_id)
);

-- The episodes that are under way, so that the agent's owner is told of each once.
ALTER TABLE runtimes ADD COLUMN episodes jsonb;

-- An address at which another system asks an agent, in its owner's name. It ends with the token that made it.
CREATE TABLE hooks (
  id uuid PRIMARY KEY,
  owner_id uuid NOT NULL REFERENCES identities,
  token_id uuid NOT NULL REFERENCES tokens ON DELETE CASCADE,
  agent_id uuid NOT NULL REFERENCES identities,
  name text NOT NULL,
  github boolean NOT NULL,
  -- The secret's hash. For GitHub the secret itself, since a signature is checked by making it again.
  proof bytea NOT NULL,
  conditions jsonb NOT NULL,
  template text,
  created_at timestamptz NOT NULL DEFAULT tm_now(),
  UNIQUE (owner_id, name)
);
CREATE INDEX hooks_of_token ON hooks (token_id);

-- The latest of each outcome. It holds nothing of a body.
CREATE TABLE hook_deliveries (
  hook_id uuid NOT NULL REFERENCES hooks ON DELETE CASCADE,
  outcome text NOT NULL,
  position bigint GENERATED ALWAYS AS IDENTITY,
  at timestamptz NOT NULL DEFAULT tm_now(),
  event text,
  delivery_id text,
  message_id uuid,
  detail text,
  PRIMARY KEY (hook_id, outcome, position)
);
