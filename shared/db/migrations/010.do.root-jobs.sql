-- Apart from the new column, so that the table is not locked while it is filled.
UPDATE jobs j SET root_job_id = (m.lineage -> 'ancestors' ->> 0)::uuid
FROM messages m
WHERE j.chain_id <> j.message_id AND m.id = j.message_id AND m.lineage -> 'ancestors' ->> 0 IS NOT NULL;
