// When the database's clock is set back, every wait that was stored as a time grows by the step. So each
// is cut to the length that it was meant to have. A deadline or a token's end was told to somebody as a
// time, and stays. All of this can be done twice, so dispatchers need not take turns.
import { limits } from '../../shared/contract/limits.js';
import type { Database } from '../../shared/db/database.js';
import { type JobRow, jobColumns } from '../../shared/jobs/job-row.js';
import { type JobStore, RuntimeWork } from '../../shared/jobs/runtime-work.js';
import { queueJob } from '../../shared/jobs/transitions.js';
import type { Logger } from '../../shared/platform/log.js';
import { later } from '../../shared/async/time.js';
import { nextRunAfterStep } from '../../shared/schedules/cron.js';
import { type ScheduleRow, cronOf, scheduleColumns } from '../../shared/schedules/schedule-row.js';
import { findTime } from './schedules.js';

const batchSize = 500;

const advanceMark = `
  WITH advanced AS (UPDATE watermarks SET clock = tm_now() WHERE only_row AND clock <= tm_now())
  SELECT clock::text AS mark, ceil(extract(epoch FROM clock - tm_now()) * 1000)::float8 AS step_ms FROM watermarks WHERE only_row`;

const lowerMark = 'UPDATE watermarks SET clock = tm_now() WHERE only_row AND clock = $1';

const waitingRuntimes = `
  SELECT id FROM runtimes WHERE due_at IS NOT NULL OR pause IS NOT NULL OR hold IS NOT NULL
    OR (current_grant ->> 'until')::timestamptz > (SELECT tm_now())`;

const cutLeases = `
  UPDATE attempts SET expires_at = $2 WHERE runtime_id = $1 AND ended_at IS NULL AND expires_at > $2`;

const queuedAhead = `
  SELECT ${jobColumns} FROM jobs j WHERE runtime_id = $1 AND state = 'queued' AND ready_at > $2 AND updated_at > $2
  ORDER BY ready_at LIMIT ${batchSize}`;

const cronsAhead = `
  SELECT ${scheduleColumns} FROM schedules s
  WHERE next_at IS NOT NULL AND cron IS NOT NULL AND greatest(created_at, last_run_at) > (SELECT tm_now())`;

// Unless it has run since it was read.
const retime = 'UPDATE schedules SET next_at = $2 WHERE id = $1 AND next_at = $3 AND next_at > $2';

/** It never waits for a lock, and so can be in no deadlock. A row that is locked is being written anyway. */
const cutting = (table: string, column: string, length: string) => `
  UPDATE ${table} SET ${column} = tm_now() + ${length} WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM ${table} WHERE ${column} > tm_now() + ${length} AND isfinite(${column}) FOR NO KEY UPDATE SKIP LOCKED))`;

const otherWaits = [
  cutting('schedules', 'next_at', `delay_ms * interval '1 ms'`),
  cutting('sign_in_links', 'expires_at', `interval '${limits.signInLinkSeconds} s'`),
  cutting('workers', 'expires_at', `interval '${limits.longPollMs} ms'`),
];

/** The mark is lowered last, so a pass that fails is made again. */
export async function followClock(store: JobStore, leaseMs: number, log: Logger): Promise<void> {
  const { db } = store;
  const [row] = await db.query<{ mark: string; stepMs: number }>(advanceMark);
  if (!row || row.stepMs <= 0) return;
  log.warn({ atLeastMs: row.stepMs }, "the database's clock was set back; stored waits are being cut");
  for (const statement of otherWaits) await db.queryByCost(statement);
  await retimeCrons(db);
  for (const { id } of await db.queryByCost<{ id: string }>(waitingRuntimes))
    while (await cutWaitsOf(store, id, leaseMs));
  await db.query(lowerMark, [row.mark]);
}

async function retimeCrons(db: Database): Promise<void> {
  for (const schedule of await db.queryByCost<ScheduleRow>(cronsAhead)) {
    const { id, lastRunAt, now } = schedule;
    const cron = cronOf(schedule);
    const { nextAt } = findTime(() => (cron ? nextRunAfterStep(cron, lastRunAt, now) : null), now);
    await db.query(retime, [id, nextAt, schedule.nextAt]);
  }
}

/** Resolves to whether there may be more. */
function cutWaitsOf(store: JobStore, runtimeId: string, leaseMs: number): Promise<boolean> {
  return store.db.transaction(async (tx) => {
    const work = await RuntimeWork.lock(tx, store, runtimeId);
    if (!work) return false;
    const { runtime, now } = work;
    const { pause } = runtime;
    const pauseEnd = pause?.forMs === undefined ? undefined : later(now, pause.forMs).toISOString();
    if (pause?.until && pauseEnd && pauseEnd < pause.until) runtime.pause = { ...pause, until: pauseEnd };
    tx.write(cutLeases, [runtimeId, later(now, leaseMs)]);
    // An API may give longer leases than this dispatcher knows of, so the living renew theirs at once.
    tx.notify('tm_api', `check:${runtimeId}`);
    const jobs = await tx.query<JobRow>(queuedAhead, [runtimeId, now]);
    for (const job of jobs) queueJob(work, job);
    work.voidGrant();
    await work.save();
    return jobs.length === batchSize;
  });
}
