import type { RuntimeWork } from './runtime-work.js';
import { breakStreak } from './start-faults.js';
import { conclude } from './transitions.js';
import { verdictOnFailure, verdictOnUnwanted } from './verdict.js';

const lapse = { cause: 'lease_lapsed', message: 'The worker stopped renewing its lease.' };

const endLapsed = `
  UPDATE attempts SET ended_at = $2 WHERE runtime_id = $1 AND ended_at IS NULL AND expires_at <= $2 RETURNING job_id`;

/** Ends them for good, so that no late heartbeat revives one. Returns how many there were. */
export async function reapLapsedLeases(work: RuntimeWork): Promise<number> {
  const lapsed = await work.tx.query<{ jobId: string }>(endLapsed, [work.runtime.id, work.now]);
  if (lapsed.length > 0) await breakStreak(work);
  for (const job of await work.load(lapsed.map(({ jobId }) => jobId))) {
    await conclude(
      work,
      job,
      verdictOnUnwanted(job, work.now) ?? verdictOnFailure(job, lapse, work.runtime.policy),
    );
  }
  return lapsed.length;
}
