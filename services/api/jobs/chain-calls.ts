import { advisoryLocks } from '../../../shared/db/advisory-locks.js';
import type { LoadedJob } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';

const lock = `
  SELECT pg_advisory_xact_lock(${advisoryLocks.chain}, key)
  FROM (SELECT DISTINCT hashtext(id) AS key FROM unnest($1::text[]) id ORDER BY key) keys`;

// A chain's first jobs are found by their message, the rest by an index of their own.
const count = `
  SELECT wanted.id, (SELECT coalesce(sum(calls - excused), 0)::int FROM (
    SELECT id, calls, excused FROM jobs WHERE message_id = wanted.id AND chain_id = message_id
    UNION ALL SELECT id, calls, excused FROM jobs WHERE chain_id = wanted.id AND chain_id <> message_id) chain
    WHERE chain.id <> ALL($2)) AS calls
  FROM unnest($1::uuid[]) AS wanted(id)`;

/**
 * The calls so far of the jobs' chains, which stay locked to the commit. A transaction may do this
 * once only, or its locks would not be in order. A chain's only job needs no count for its first call.
 */
export async function lockChainCalls(work: RuntimeWork, jobs: LoadedJob[]): Promise<Map<string, number>> {
  const ids = [
    ...new Set(
      jobs
        .filter((job) => job.calls > 0 || job.shared || job.chainId !== job.messageId)
        .map((job) => job.chainId),
    ),
  ];
  if (ids.length === 0) return new Map();
  const { tx, loaded } = work;
  const [, rows] = await Promise.all([
    tx.query(lock, [ids]),
    tx.query<{ id: string; calls: number }>(count, [ids, loaded.map(({ id }) => id)]),
  ]);
  const chains = new Map(rows.map(({ id, calls }) => [id, calls]));
  for (const { chainId, calls, excused } of loaded) {
    const others = chains.get(chainId);
    if (others !== undefined) chains.set(chainId, others + calls - excused);
  }
  return chains;
}
