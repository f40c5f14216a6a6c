-- The table of kinds in the code says which there are.
ALTER TABLE jobs DROP CONSTRAINT jobs_kind_check;

-- The first of the jobs that led to this one. Unlike its chain, which a project's turns renew, it never changes.
ALTER TABLE jobs ADD COLUMN root_job_id uuid;

-- Who answered it, if the answer came from no job.
ALTER TABLE questions ADD COLUMN answered_by_hand uuid;
