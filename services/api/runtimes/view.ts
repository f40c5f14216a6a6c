// A runtime as its operator sees it.
import type { Runtime } from '../../../shared/contract/schemas/runtimes.js';
import { jobState } from '../../../shared/contract/schemas/jobs.js';
import type { Queryable } from '../../../shared/db/database.js';
import { later } from '../../../shared/platform/time.js';
import { standingGrant, standingHold } from '../../../shared/runtimes/grant.js';
import { toUsd } from '../../../shared/runtimes/money.js';
import {
  type RuntimeRow,
  countJobs,
  isPaused,
  runtimeColumns,
  runtimeNotFound,
  withPolicyDefaults,
} from '../../../shared/runtimes/runtime-row.js';
import { readSpent } from '../../../shared/runtimes/usage.js';
import { connectedWorkers } from '../signals/presence.js';

/** A visit that is this late shows that no dispatcher is running. */
const overdueVisitMs = 5000;

interface Seen extends RuntimeRow {
  now: Date;
  workers: number;
  nextReadyAt: Date | null;
  nextIsDeferred: boolean | null;
}

const ofAgent = `
  SELECT ${runtimeColumns}, tm_now() AS now, ${connectedWorkers} AS workers,
    next.ready_at AS next_ready_at, next.deferred AS next_is_deferred
  FROM runtimes r LEFT JOIN LATERAL (
    SELECT ready_at, deferred FROM jobs WHERE runtime_id = r.id AND state = 'queued' ORDER BY ready_at LIMIT 1) next ON true
  WHERE r.agent_id = $1 AND r.id = coalesce($2, r.id) ORDER BY r.name`;

export async function viewRuntimes(db: Queryable, agentId: string, runtimeId?: string): Promise<Runtime[]> {
  const rows = await db.query<Seen>(ofAgent, [agentId, runtimeId]);
  return Promise.all(
    rows.map(withPolicyDefaults).map(async (row) => {
      const { id, name, version, policy, workers, now } = row;
      const spent = await readSpent(db, id, now);
      const state = isPaused(row.pause, now)
        ? 'paused'
        : countJobs(row, 'running') > 0
          ? 'running'
          : countJobs(row, 'queued') > 0
            ? 'waiting'
            : 'idle';
      return {
        id,
        name,
        version,
        from: row.startFrom,
        policy,
        state,
        ...whyItWaits(row),
        jobs: Object.fromEntries(
          jobState.options.map((each) => [each, countJobs(row, each)]),
        ) as Runtime['jobs'],
        budget: {
          callsThisHour: spent.calls,
          tokensToday: spent.tokens,
          costUsdToday: toUsd(spent.costMicros),
        },
        unpricedToday: spent.unpriced,
        workers,
        createdAt: row.createdAt.toISOString(),
      };
    }),
  );
}

export async function viewRuntime(db: Queryable, agentId: string, runtimeId: string): Promise<Runtime> {
  const [runtime] = await viewRuntimes(db, agentId, runtimeId);
  if (!runtime) throw runtimeNotFound();
  return runtime;
}

function whyItWaits(row: Seen): Pick<Runtime, 'reason' | 'until' | 'pauseNote'> {
  const { pause, now, nextReadyAt } = row;
  if (isPaused(pause, now))
    return { reason: pause.until ? 'quota' : 'paused', until: pause.until, pauseNote: pause.note };
  if (nextReadyAt === null) return {};
  const hold = standingHold(row.hold, now);
  if (hold) return hold;
  const running = countJobs(row, 'running');
  if (running >= row.policy.concurrency) return { reason: 'concurrency' };
  if (!standingGrant(row.grant, now) && row.dueAt !== null && later(row.dueAt, overdueVisitMs) < now)
    return { reason: 'no_dispatcher' };
  if (row.workers + running === 0) return { reason: 'no_worker' };
  if (nextReadyAt > now)
    return { reason: row.nextIsDeferred ? 'budget' : 'retrying', until: nextReadyAt.toISOString() };
  return { reason: 'queued' };
}
