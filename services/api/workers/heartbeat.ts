import type { Output } from '../../../shared/contract/endpoints.js';
import type { Lease } from '../../../shared/contract/schemas/jobs.js';
import { loadJobs } from '../../../shared/jobs/job-row.js';
import type { Call } from '../call.js';
import { requireLiveToken } from '../authenticate.js';
import { findRuntimeId } from '../runtimes/find.js';
import { leaseLost } from '../jobs/attempts.js';

// It takes only the attempt's own lock, for which the reaper waits too: one of the two wins whole.
const renew = `
  UPDATE attempts SET expires_at = tm_now() + $5 * interval '1 ms'
  WHERE runtime_id = $1 AND version = $2 AND owner = $3 AND ended_at IS NULL AND expires_at > tm_now()
    AND (SELECT agent_id FROM runtimes WHERE id = $1) = $4
  RETURNING job_id`;

export async function heartbeat(
  call: Call,
  runtimeId: string,
  { version, owner }: Lease,
): Promise<Output<'jobs.heartbeat'>> {
  const { db, caller, settings } = call;
  const leaseMs = settings.leaseSeconds * 1000;
  await requireLiveToken(db, caller);
  const renewed = await db.query<{ jobId: string }>(renew, [runtimeId, version, owner, caller.id, leaseMs]);
  const [job] = await loadJobs(
    call,
    renewed.map(({ jobId }) => jobId),
  );
  if (!job) {
    await findRuntimeId(call, runtimeId);
    throw leaseLost();
  }
  return {
    leaseMs,
    stop: job.questionState === 'cancelled' ? 'cancelled' : job.accessible ? undefined : 'no_access',
  };
}
