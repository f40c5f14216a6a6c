// Deletes rows that nothing reads any more. A job's row says that it has run and `usage_hours` holds
// the totals, so both stay. A ticket is deleted with its job's end, and so never piles up.
import { limits } from '../../shared/contract/limits.js';
import type { Database } from '../../shared/db/database.js';
import { distinctValues } from '../../shared/db/distinct-values.js';

const batchSize = 2000;

/** It never waits for a lock, and so can be in no deadlock. */
const deleting = (table: string, rows: string, most = batchSize) =>
  `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(${rows} LIMIT ${most} FOR UPDATE OF old SKIP LOCKED)) RETURNING 1`;

// Versions grow with time, so a runtime's old attempts are the first in its index.
const oldAttempts = deleting(
  'attempts',
  `WITH cutoff AS MATERIALIZED (SELECT tm_now() - $1 * interval '1 hour' AS at)
   SELECT old.ctid FROM cutoff, ${distinctValues('attempts', 'runtime_id')} r (id)
   CROSS JOIN LATERAL (SELECT version, claimed_at FROM attempts WHERE runtime_id = r.id ORDER BY version LIMIT 1) first
   JOIN attempts old ON old.runtime_id = r.id AND old.version < first.version + ${batchSize}
   WHERE first.claimed_at < cutoff.at AND old.ended_at < cutoff.at`,
);

const others = [
  deleting(
    'sender_calls',
    `SELECT ctid FROM sender_calls old WHERE hour < (SELECT tm_now() - interval '1 day')`,
  ),
  deleting('replicas', `SELECT ctid FROM replicas old WHERE seen_at < now() - interval '1 hour'`),
];

// One at a time, since each takes all its chunks with it.
const oldUpload = deleting(
  'files',
  `SELECT ctid FROM files old WHERE message_id IS NULL AND touched_at < (SELECT tm_now() - interval '${limits.uploadHours} hours')`,
  1,
);

/** Takes one batch of each kind, and resolves to whether there may be more. */
export async function prune(db: Database, keepAttemptsHours: number): Promise<boolean> {
  let deleted = (await db.query(oldAttempts, [keepAttemptsHours])).length;
  for (const statement of [...others, oldUpload]) deleted += (await db.query(statement)).length;
  return deleted > 0;
}
