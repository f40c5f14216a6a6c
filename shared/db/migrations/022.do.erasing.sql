-- Its text and files are gone, and its place in the room stays.
ALTER TABLE messages ADD COLUMN erased_at timestamptz;
