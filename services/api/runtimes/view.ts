// A runtime as its operator sees it.
import type { Runtime } from '../../../shared/contract/schemas/runtimes.js';
import { jobState } from '../../../shared/contract/schemas/jobs.js';
import type { Queryable } from '../../../shared/db/database.js';
import { later } from '../../../shared/async/time.js';
import { requestStateNow } from '../../../shared/requests/lapse.js';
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
import { type SpentToday, spentAt } from '../../../shared/runtimes/usage.js';
import { isRunning } from '../../../shared/service/replicas.js';
import { senderOf } from '../identities/sender.js';
import { connectedWorkerIds } from '../signals/presence.js';
import { type Standing, waitsOf } from './waits.js';

/** A visit that is this late shows that no dispatcher is at work. */
const overdueVisitMs = 5000;

/** So that the cost does not grow with a backlog. */
const jobsLookedAt = 100;

interface Seen extends RuntimeRow, Omit<Standing, 'workers'>, Pick<Runtime, 'agent' | 'workerIds'> {
  spent: SpentToday;
  running: (Omit<Runtime['running'][number], 'since'> & { since: number })[];
  nextReadyAt: Date | null;
  nextIsDeferred: boolean | null;
}

const leases = 'SELECT * FROM attempts WHERE runtime_id = r.id AND ended_at IS NULL OFFSET 0';
const queued = `SELECT ready_at, deferred, wanted FROM jobs WHERE runtime_id = r.id AND state = 'queued'`;
const putOff = `${queued} AND ready_at > clock.now ORDER BY ready_at`;

const ofAgents = `
  SELECT ${runtimeColumns}, clock.now, ${senderOf('r.agent_id')} AS agent, ${connectedWorkerIds} AS worker_ids,
    ${spentAt('clock.now', 'r.id')} AS spent,
    ${isRunning('scanner')} AS has_scanner, ${isRunning('dispatcher')} AS has_dispatcher,
    next.ready_at AS next_ready_at, next.deferred AS next_is_deferred, put_off.*, suspended.*,
    EXISTS (
      SELECT FROM (${leases}) a, LATERAL (SELECT * FROM requests WHERE runtime_id = r.id AND version = a.version OFFSET 0) asked
      WHERE asked.state = 'waiting' AND ${requestStateNow} = 'waiting') AS awaits_person,
    ARRAY(
      SELECT json_build_object('messageId', j.message_id, 'kind', j.kind, 'sender', ${senderOf('j.sender_id')},
        'since', extract(epoch FROM a.claimed_at) * 1000)
      FROM (${leases}) a, LATERAL (SELECT * FROM jobs WHERE id = a.job_id OFFSET 0) j
      ORDER BY a.version) AS running
  FROM (SELECT tm_now() AS now OFFSET 0) clock, unnest($1::uuid[]) WITH ORDINALITY AS given(id, place),
    LATERAL (SELECT * FROM runtimes WHERE agent_id = given.id AND id = coalesce($2, id) OFFSET 0) r
    LEFT JOIN LATERAL (${queued} ORDER BY ready_at LIMIT 1) next ON true,
    LATERAL (
      SELECT min(ready_at) FILTER (WHERE deferred AND wanted IS NULL) AS deferred_until,
        min(ready_at) FILTER (WHERE deferred AND wanted IS NOT NULL) AS lacks_room_until,
        min(ready_at) FILTER (WHERE NOT deferred) AS retry_at
      FROM ((${putOff} LIMIT 1) UNION ALL (${putOff} DESC LIMIT 1)) ends) put_off,
    LATERAL (
      SELECT count(asked) > 0 AS awaits_answers, count(*) FILTER (WHERE NOT approved) > 0 AS awaits_approval,
        count(*) FILTER (WHERE approved) > 0 AS awaits_executor FROM (
        SELECT asked, (SELECT approved FROM projects WHERE id = jobs.id AND parked) FROM jobs WHERE runtime_id = r.id AND state COLLATE "C" = 'suspended'
        ORDER BY position DESC LIMIT ${jobsLookedAt}) latest) suspended
  ORDER BY given.place, r.name`;

export async function viewRuntimes(
  db: Queryable,
  agentIds: string[],
  runtimeId?: string,
): Promise<Runtime[]> {
  const rows = await db.query<Seen>(ofAgents, [agentIds, runtimeId]);
  return rows.map(withPolicyDefaults).map(toRuntime);
}

export async function viewRuntime(db: Queryable, agentId: string, runtimeId: string): Promise<Runtime> {
  const [runtime] = await viewRuntimes(db, [agentId], runtimeId);
  if (!runtime) throw runtimeNotFound();
  return runtime;
}

function toRuntime(row: Seen): Runtime {
  const { id, name, agent, version, policy, workerIds, spent } = row;
  const workers = workerIds.length;
  return {
    id,
    name,
    agent,
    version,
    from: row.startFrom,
    policy,
    state: stateOf(row),
    waits: waitsOf({ ...row, workers, hasDispatcher: row.hasDispatcher && !isVisitOverdue(row) }),
    ...queueReason(row),
    running: row.running.map((job) => ({ ...job, since: new Date(job.since).toISOString() })),
    jobs: Object.fromEntries(jobState.options.map((each) => [each, countJobs(row, each)])) as Runtime['jobs'],
    budget: { callsThisHour: spent.calls, tokensToday: spent.tokens, costUsdToday: toUsd(spent.costMicros) },
    unpricedToday: spent.unpriced,
    workers,
    workerIds,
    createdAt: row.createdAt.toISOString(),
  };
}

function stateOf(row: Seen): Runtime['state'] {
  if (isPaused(row.pause, row.now)) return 'paused';
  if (countJobs(row, 'running') > 0) return 'running';
  return countJobs(row, 'queued') > 0 ? 'waiting' : 'idle';
}

function isVisitOverdue({ grant, dueAt, now }: Seen): boolean {
  return !standingGrant(grant, now) && dueAt !== null && later(dueAt, overdueVisitMs) < now;
}

/** The one word that programs written against 0.1.0 read. People are shown `waits`. */
function queueReason(row: Seen): Pick<Runtime, 'reason' | 'until' | 'pauseNote'> {
  const { pause, now, nextReadyAt } = row;
  if (isPaused(pause, now))
    return { reason: pause.until ? 'quota' : 'paused', until: pause.until, pauseNote: pause.note };
  if (nextReadyAt === null) return {};
  const hold = standingHold(row.hold, now);
  if (hold) return hold;
  const running = countJobs(row, 'running');
  if (running >= row.policy.concurrency) return { reason: 'concurrency' };
  if (isVisitOverdue(row)) return { reason: 'no_dispatcher' };
  if (row.workerIds.length + running === 0) return { reason: 'no_worker' };
  if (nextReadyAt > now)
    return { reason: row.nextIsDeferred ? 'budget' : 'retrying', until: nextReadyAt.toISOString() };
  return { reason: 'queued' };
}
