-- The table of kinds in the code says which there are.
ALTER TABLE jobs DROP CONSTRAINT jobs_kind_check;

-- The first of the jobs that led to this one. Unlike its chain, which a project's turns renew, it never changes.
ALTER TABLE jobs ADD COLUMN root_job_id uuid;

-- Who answered it, if the answer came from no job.
ALTER TABLE questions ADD COLUMN answered_by_hand uuid;

-- When it last ended an attempt, or was revived.
ALTER TABLE jobs ADD COLUMN ran_at timestamptz;

-- For the jobs that a replica of 0.1.0 makes while it still serves.
CREATE FUNCTION find_root_job() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.root_job_id := (SELECT (lineage -> 'ancestors' ->> 0)::uuid FROM messages WHERE id = NEW.message_id);
  RETURN NEW;
END $$;
CREATE TRIGGER find_root_job BEFORE INSERT ON jobs FOR EACH ROW
  WHEN (NEW.root_job_id IS NULL AND NEW.chain_id <> NEW.message_id) EXECUTE FUNCTION find_root_job();
