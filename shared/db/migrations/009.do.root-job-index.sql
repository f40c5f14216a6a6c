CREATE INDEX CONCURRENTLY jobs_of_root ON jobs (root_job_id) WHERE root_job_id IS NOT NULL;
