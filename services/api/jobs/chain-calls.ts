import { advisoryLocks } from '../../../shared/db/advisory-locks.js';
import type { Transaction } from '../../../shared/db/database.js';
import { type LoadedJob, jobsOfChain } from '../../../shared/jobs/job-row.js';

const lock = `
  SELECT pg_advisory_xact_lock(${advisoryLocks.chain}, key)
  FROM (SELECT DISTINCT hashtext(id) AS key FROM unnest($1::text[]) id ORDER BY key) keys`;

const count = `
  SELECT wanted.id, (SELECT coalesce(sum(calls - excused), 0)::int FROM (${jobsOfChain('wanted.id')}) chain) AS calls
  FROM unnest($1::uuid[]) AS wanted(id)`;

/**
 * The calls so far of the jobs' chains, which stay locked to the commit. A transaction may do this
 * once only, or its locks would not be in order. A chain's only job needs no count for its first call.
 */
export async function lockChainCalls(tx: Transaction, jobs: LoadedJob[]): Promise<Map<string, number>> {
  const ids = [
    ...new Set(
      jobs
        .filter((job) => job.calls > 0 || job.shared || job.chainId !== job.messageId)
        .map((job) => job.chainId),
    ),
  ];
  if (ids.length === 0) return new Map();
  const [, rows] = await Promise.all([
    tx.query(lock, [ids]),
    tx.query<{ id: string; calls: number }>(count, [ids]),
  ]);
  return new Map(rows.map(({ id, calls }) => [id, calls]));
}
