// For what a worker does under its lease without the runtime's lock.
import type { TmError } from '../../../shared/contract/errors.js';
import type { Queryable } from '../../../shared/db/database.js';
import { runtimeNotFound } from '../../../shared/runtimes/runtime-row.js';
import { type Caller, requireLiveToken } from '../authenticate.js';
import { leaseLost } from './attempts.js';

export interface HeldLease {
  jobId: string;
  messageId: string;
}

/** The SQL for a `HeldLease`, if the runtime `$1` is the agent `$4`'s and its version `$2` is leased to `$3`. */
export const heldLease = `
  SELECT a.job_id, (SELECT message_id FROM jobs WHERE id = a.job_id) FROM attempts a
  WHERE a.runtime_id = $1 AND a.version = $2 AND a.owner = $3 AND a.ended_at IS NULL AND a.expires_at > tm_now()
    AND (SELECT agent_id FROM runtimes WHERE id = $1) = $4::uuid`;

/** Why there was none. */
export async function refuseLease(
  { db, caller }: { db: Queryable; caller: Caller },
  runtimeId: string,
): Promise<TmError> {
  await requireLiveToken(db, caller);
  const own = await db.query('SELECT FROM runtimes WHERE id = $1 AND agent_id = $2', [runtimeId, caller.id]);
  return own.length > 0 ? leaseLost() : runtimeNotFound();
}
