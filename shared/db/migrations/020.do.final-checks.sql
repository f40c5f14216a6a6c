-- Which checks have been run on the work as it now stands. Null until one has passed.
ALTER TABLE projects ADD COLUMN proof jsonb;

-- Both only allow more than before, so the stored rows need no look.
ALTER TABLE projects DROP CONSTRAINT projects_stop_reason_check, ADD CONSTRAINT projects_stop_reason_check
  CHECK (stop_reason IN ('complete', 'partial', 'blocked', 'cap', 'budget', 'cancelled', 'regressed')) NOT VALID;

-- A done task whose check has failed since is no longer verified.
ALTER TABLE tasks DROP CONSTRAINT checked_is_done_only_when_verified, ADD CONSTRAINT checked_is_done_only_when_verified
  CHECK (verified = (status = 'done' AND check_name IS NOT NULL)
    OR status = 'done' AND NOT verified AND last_check IS NOT NULL AND last_check ->> 'exitCode' IS DISTINCT FROM '0') NOT VALID;
