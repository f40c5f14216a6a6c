// What a visit finds that the agent's owner should hear. Whatever changes one of these facts makes a visit due.
import type { RuntimeWork } from '../../shared/jobs/runtime-work.js';
import { newsOfBudget, newsOfWorkers } from '../../shared/runtimes/episodes.js';
import type { Spent } from '../../shared/runtimes/grant.js';
import { countJobs } from '../../shared/runtimes/runtime-row.js';

export interface Owned {
  hasWorker: boolean;
  /** What running attempts and their model calls hold of today's ceilings. */
  reserved: { tokens: number; costMicros: number };
}

const today = `(SELECT date_trunc('day', tm_now(), 'UTC'))`;

/** The SQL for the `Owned` of the runtime `$1`. It is null, and reads no further, if the agent has no owner. */
export const ownedNow = `(
  SELECT json_build_object(
    'hasWorker', EXISTS (SELECT FROM workers WHERE runtime_id = $1 AND expires_at > tm_now()),
    'reserved', (
      SELECT json_build_object('tokens', coalesce(sum(held.tokens), 0), 'costMicros', coalesce(sum(held.cost), 0))
      FROM attempts a CROSS JOIN LATERAL (
        SELECT a.reserved_tokens AS tokens, a.reserved_cost_micros AS cost WHERE NOT a.metered AND a.claimed_at >= ${today}
        UNION ALL SELECT charged_tokens, charged_cost_micros FROM model_calls
        WHERE runtime_id = $1 AND version = a.version AND settled_at IS NULL AND (reserved_at >= ${today}) IS TRUE) held
      WHERE a.runtime_id = $1 AND a.ended_at IS NULL))
  FROM identities WHERE id = (SELECT agent_id FROM runtimes WHERE id = $1) AND (owner_id IS NOT NULL) IS TRUE)`;

/** Call it once the grant has been decided. `hasReadyJob`: a queued job's time has come. */
export function tellOwner(
  work: RuntimeWork,
  { hasWorker, reserved }: Owned,
  spent: Spent,
  hasReadyJob: boolean,
): void {
  const { runtime, now } = work;
  const hasQueue = countJobs(runtime, 'queued') > 0;
  const used = {
    ...spent,
    tokens: spent.tokens - reserved.tokens,
    costMicros: spent.costMicros - reserved.costMicros,
  };
  const isUnserved = hasQueue && hasReadyJob && runtime.hold === null && !hasWorker;
  work.tellOwner(...newsOfBudget(runtime, used, hasQueue, now), ...newsOfWorkers(runtime, isUnserved, now));
}
