// A runtime's lock, which guards its cursors, jobs, attempts, usage and notes.
import { advisoryLocks } from '../db/advisory-locks.js';
import type { Transaction } from '../db/database.js';
import { type RuntimeRow, runtimeColumns, withPolicyDefaults } from './runtime-row.js';

export type Pass = 'scan' | 'dispatch';

type Locked = RuntimeRow & { now: Date };

const locked = (condition: string) => `
  locked AS MATERIALIZED (SELECT ${runtimeColumns} FROM runtimes r WHERE r.id = $1 AND ${condition} FOR NO KEY UPDATE)`;

// The clock is read outside the locking query, and so after any wait for the lock.
const lock = `WITH ${locked('r.agent_id = coalesce($2, r.agent_id)')} SELECT *, tm_now() AS now FROM locked`;

const lockForPass = `
  WITH pass AS MATERIALIZED (
    SELECT set_config('tm.has_pass', pg_try_advisory_xact_lock($2, hashtext($1::uuid::text))::text, true)::boolean AS has_pass),
  ${locked('(SELECT has_pass FROM pass)')}
  SELECT *, tm_now() AS now FROM pass LEFT JOIN locked ON true`;

/** The SQL condition that `lockRuntimeFor` was not turned away, for a statement that is sent without waiting to hear. */
export const hasPass = `current_setting('tm.has_pass')::boolean`;

export async function lockRuntime(
  tx: Transaction,
  runtimeId: string,
  agentId?: string,
): Promise<Locked | undefined> {
  const [row] = await tx.query<Locked>(lock, [runtimeId, agentId]);
  return row && withPolicyDefaults(row);
}

/** It waits for the lock, since a busy runtime's is nearly always held, but not for another replica's pass. */
export async function lockRuntimeFor(
  pass: Pass,
  tx: Transaction,
  runtimeId: string,
): Promise<Locked | 'busy' | undefined> {
  const [row] = await tx.query<Locked & { hasPass: boolean }>(lockForPass, [runtimeId, advisoryLocks[pass]]);
  if (!row?.hasPass) return 'busy';
  return row.id === null ? undefined : withPolicyDefaults(row);
}
