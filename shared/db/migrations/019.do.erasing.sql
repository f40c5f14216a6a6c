-- Its text and files are gone, and its place in the room stays.
ALTER TABLE messages ADD COLUMN erased_at timestamptz;

-- Tells a client that shows a room to read it again.
ALTER TABLE rooms ADD COLUMN erasures integer;

-- Whoever owned a deleted agent can still erase what it wrote.
ALTER TABLE identities ADD COLUMN former_owner_id uuid;
