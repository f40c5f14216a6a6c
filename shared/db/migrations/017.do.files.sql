-- A file is an upload until a message takes it.
CREATE TABLE files (
  id uuid PRIMARY KEY,
  owner_id uuid NOT NULL,
  name text NOT NULL,
  type text,
  bytes bigint NOT NULL DEFAULT 0,
  -- Null while its chunks are still coming.
  sha256 text,
  upload_key text,
  message_id uuid,
  room_id uuid,
  touched_at timestamptz NOT NULL DEFAULT tm_now()
);
CREATE UNIQUE INDEX files_by_key ON files (owner_id, upload_key, sha256) WHERE upload_key IS NOT NULL;
CREATE INDEX files_untaken ON files (owner_id) WHERE message_id IS NULL;
CREATE INDEX files_of_room ON files (room_id, id) WHERE room_id IS NOT NULL;

CREATE TABLE file_chunks (
  file_id uuid NOT NULL REFERENCES files ON DELETE CASCADE,
  start bigint NOT NULL,
  data bytea NOT NULL,
  PRIMARY KEY (file_id, start)
);
-- Large files are mostly compressed already, and trying again costs more than storing them.
ALTER TABLE file_chunks ALTER COLUMN data SET STORAGE EXTERNAL;

-- What the files in an identity's messages count against its quota. Its lock is the last of all.
CREATE TABLE file_usage (
  identity_id uuid PRIMARY KEY,
  bytes bigint NOT NULL
);

-- What its payload lists, so that reading a message needs no join.
ALTER TABLE messages ADD COLUMN files jsonb;
