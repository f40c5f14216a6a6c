-- Filled after the sends, from a cursor in each room, so that no send pays for it.
CREATE TABLE search_entries (
  created_at timestamptz NOT NULL,
  seq bigint NOT NULL,
  message_id uuid NOT NULL,
  room_id uuid NOT NULL,
  sender_id uuid NOT NULL,
  -- The message's words in their order, each between spaces. They come folded, since the database's locale may know only ASCII.
  words text COLLATE "C" NOT NULL,
  PRIMARY KEY (created_at, seq, message_id)
);

-- With its room and its sender among them, the index leaves out what is common only elsewhere.
CREATE FUNCTION search_lexemes(room uuid, sender uuid, words text) RETURNS tsvector LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN array_to_tsvector(string_to_array(trim(words), ' ') || ARRAY['#' || room::text, '@' || sender::text]);

-- Every search reads the whole pending list.
CREATE INDEX search_entries_by_word ON search_entries USING gin (search_lexemes(room_id, sender_id, words))
  WITH (gin_pending_list_limit = 1024);

-- Whoever changes a room's entries holds this row's lock, and takes it before any other.
CREATE TABLE search_cursors (
  room_id uuid PRIMARY KEY,
  seq bigint NOT NULL
) WITH (fillfactor = 50);
