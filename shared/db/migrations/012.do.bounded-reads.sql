-- What lets a read find its few rows without passing all of an identity's rooms. Triggers keep it, so that
-- it is also right for what a replica of an earlier release writes, and costs a send no further statement.
-- Their plans are kept like any other, and so they too must go by index.

-- All at the start, so that a try which must give way has done no work yet.
LOCK TABLE runtimes, jobs, workers, members, contacts, watermarks;
LOCK TABLE messages, projects, tokens IN SHARE ROW EXCLUSIVE MODE;

-- The time of the first message that the member has yet to read. Null if there is none, or the room is closed.
ALTER TABLE members ADD COLUMN unread_at timestamptz;
-- The second in which the room last got a message, or was opened to the member.
ALTER TABLE members ADD COLUMN changed_at timestamptz;
-- In lower case. Names never change.
ALTER TABLE members ADD COLUMN group_name text;
ALTER TABLE contacts ADD COLUMN other_name text;

-- The first messages after a seq that are not the reader's own, in order. Most are found among the next
-- few. Past those it goes author by author, so that a long run of the reader's own is never read.
CREATE FUNCTION messages_for(reader uuid, room uuid, after_seq bigint, wanted bigint)
RETURNS TABLE (seq bigint, created_at timestamptz) LANGUAGE sql STABLE AS $$
  (SELECT seq, created_at FROM messages
   WHERE room_id = room AND seq > after_seq AND seq <= after_seq + 2 * wanted AND (sender_id <> reader OR event IS NOT NULL)
   ORDER BY seq)
  UNION ALL
  (SELECT * FROM (
     SELECT theirs.* FROM members author CROSS JOIN LATERAL (
       SELECT seq, created_at FROM messages
       WHERE CASE WHEN event IS NULL THEN sender_id END = author.identity_id
         AND uuid_send(room_id) = uuid_send(room) AND seq > after_seq + 2 * wanted
       ORDER BY seq LIMIT wanted) theirs
     WHERE author.room_id = room AND author.identity_id <> reader
     UNION ALL
     (SELECT seq, created_at FROM messages
      WHERE CASE WHEN event IS NULL THEN sender_id END IS NULL
        AND uuid_send(room_id) = uuid_send(room) AND seq > after_seq + 2 * wanted
      ORDER BY CASE WHEN event IS NULL THEN sender_id END, seq LIMIT wanted)) later
   WHERE (SELECT last_seq FROM rooms WHERE id = room) > after_seq + 2 * wanted ORDER BY seq)
  LIMIT wanted
$$;

SET LOCAL enable_seqscan = off;
UPDATE members m SET group_name = lower(r.name),
  unread_at = (SELECT created_at FROM messages_for(m.identity_id, m.room_id, m.read_seq, 1) WHERE m.open)
FROM rooms r WHERE r.id = m.room_id AND (r.kind = 'group' OR r.last_seq > m.read_seq);
RESET enable_seqscan;
UPDATE contacts c SET other_name = lower(i.name) FROM identities i WHERE i.id = c.other_id;

CREATE INDEX members_with_unread ON members (identity_id, unread_at, room_id) WHERE unread_at IS NOT NULL;
CREATE INDEX members_by_change ON members (identity_id, changed_at) WHERE changed_at IS NOT NULL;
CREATE INDEX members_by_group_name ON members (identity_id, group_name) WHERE group_name IS NOT NULL;
CREATE INDEX contacts_by_name ON contacts (identity_id, other_name) WHERE other_name IS NOT NULL;

-- The sender holds the room's lock. In a busy room a member's row is written about once a second.
CREATE FUNCTION mark_new_messages() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  this_second timestamptz := date_trunc('second', tm_now());
  posted record;
BEGIN
  FOR posted IN
    SELECT room_id, CASE WHEN event IS NULL THEN sender_id END AS author, min(created_at) AS first_at
    FROM added GROUP BY 1, 2 ORDER BY min(seq)
  LOOP
    UPDATE members SET changed_at = this_second,
      unread_at = coalesce(unread_at, CASE WHEN identity_id IS DISTINCT FROM posted.author THEN posted.first_at END)
    WHERE room_id = posted.room_id AND open
      AND (changed_at IS DISTINCT FROM this_second OR unread_at IS NULL AND identity_id IS DISTINCT FROM posted.author);
  END LOOP;
  RETURN NULL;
END $$;
CREATE TRIGGER mark_new_messages AFTER INSERT ON messages REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION mark_new_messages();

CREATE FUNCTION mark_member() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN NEW.group_name := (SELECT lower(name) FROM rooms WHERE id = NEW.room_id); END IF;
  IF NOT NEW.open THEN
    NEW.unread_at := NULL;
    RETURN NEW;
  END IF;
  IF OLD.open IS NOT true THEN NEW.changed_at := date_trunc('second', tm_now()); END IF;
  -- Release 0.1.0 acknowledges without the room's lock. If a send holds it, that send has a message
  -- that cannot be seen from here and may count on the mark, which therefore stays.
  PERFORM FROM rooms WHERE id = NEW.room_id FOR SHARE SKIP LOCKED;
  NEW.unread_at := coalesce(
    (SELECT created_at FROM messages_for(NEW.identity_id, NEW.room_id, NEW.read_seq, 1)),
    CASE WHEN NOT FOUND THEN OLD.unread_at END);
  RETURN NEW;
END $$;
CREATE TRIGGER mark_member BEFORE INSERT OR UPDATE OF open, read_seq ON members FOR EACH ROW EXECUTE FUNCTION mark_member();

CREATE FUNCTION name_contact() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
  NEW.other_name := (SELECT lower(name) FROM identities WHERE id = NEW.other_id);
  RETURN NEW;
END $$;
CREATE TRIGGER name_contact BEFORE INSERT ON contacts FOR EACH ROW EXECUTE FUNCTION name_contact();

-- Each project under each identity that is or was a member of its room. It grants nothing.
CREATE TABLE project_readers (
  identity_id uuid NOT NULL,
  project_id uuid NOT NULL,
  PRIMARY KEY (identity_id, project_id)
);
INSERT INTO project_readers SELECT m.identity_id, p.id FROM projects p JOIN members m USING (room_id);

-- It runs at the commit, where its lock is the last one. Of a new project and a new member that commit
-- together, the second therefore sees the first.
CREATE FUNCTION list_project_readers() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET enable_hashjoin = off AS $$
BEGIN
  IF TG_TABLE_NAME = 'members' THEN
    PERFORM pg_advisory_xact_lock(868605, 0);
    INSERT INTO project_readers SELECT NEW.identity_id, id FROM projects WHERE room_id = NEW.room_id ON CONFLICT DO NOTHING;
    RETURN NULL;
  END IF;
  PERFORM pg_advisory_xact_lock_shared(868605, 0);
  IF TG_OP = 'INSERT' THEN
    INSERT INTO project_readers SELECT identity_id, NEW.id FROM members WHERE room_id = NEW.room_id ON CONFLICT DO NOTHING;
  ELSE
    DELETE FROM project_readers
    WHERE project_id = OLD.id AND identity_id = ANY(ARRAY(SELECT identity_id FROM members WHERE room_id = OLD.room_id));
  END IF;
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER list_project_readers AFTER INSERT OR DELETE ON projects
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION list_project_readers();
-- Only a group gains members after it was made.
CREATE CONSTRAINT TRIGGER list_project_readers AFTER INSERT ON members
  INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.group_name IS NOT NULL) EXECUTE FUNCTION list_project_readers();

-- An agent's set of runtimes has changed, and its open questions after this place have yet to be looked at.
CREATE TABLE question_reviews (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  agent_id uuid NOT NULL,
  room_id uuid NOT NULL,
  seq bigint NOT NULL
);

-- While this count stands still, no token has ended before its time.
ALTER TABLE watermarks ADD COLUMN revocations bigint NOT NULL DEFAULT 0;
CREATE FUNCTION count_revocation() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE watermarks SET revocations = revocations + 1 WHERE only_row;
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER count_revocation AFTER DELETE ON tokens
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION count_revocation();

CREATE INDEX workers_by_expiry ON workers (expires_at, replica_id);
CREATE INDEX runtimes_held ON runtimes (id) WHERE hold IS NOT NULL;
-- jobs_by_state has taken its place.
DROP INDEX jobs_of_runtime;
