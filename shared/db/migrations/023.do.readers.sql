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
