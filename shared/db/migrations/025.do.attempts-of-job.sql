CREATE INDEX CONCURRENTLY attempts_of_job ON attempts (job_id);
