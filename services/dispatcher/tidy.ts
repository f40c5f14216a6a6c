// What the dispatcher does to a runtime's jobs before it decides on a grant. Each step takes one
// batch, and resolves to whether there may be more.
import { type JobRow, jobColumns } from '../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../shared/jobs/runtime-work.js';
import { concludeIfUnwanted, queueJob, resumeJob } from '../../shared/jobs/transitions.js';
import { endOf, hourMs } from '../../shared/async/time.js';
import type { Spent } from '../../shared/runtimes/grant.js';
import { spendCeilings } from '../../shared/runtimes/holds.js';
import { chargesInFlight } from '../../shared/runtimes/in-flight.js';
import { readSenderCalls, sendersOverShare } from '../../shared/runtimes/usage.js';

const batchSize = 500;

const overdueJobs = `
  SELECT id FROM jobs WHERE runtime_id = $1 AND state IN ('queued', 'suspended') AND deadline <= $2
  ORDER BY deadline LIMIT ${batchSize}`;

const takeReviews = `
  DELETE FROM job_reviews WHERE runtime_id = $1 AND id = ANY(ARRAY(
    SELECT id FROM job_reviews WHERE runtime_id = $1 ORDER BY id LIMIT ${batchSize}))
  RETURNING job_id AS id`;

const stillOpen = `SELECT message_id FROM questions WHERE message_id = ANY($1) AND state = 'open'`;

const readyOverShare = `
  SELECT ${jobColumns} FROM jobs j
  WHERE runtime_id = $1 AND state = 'queued' AND ready_at <= $2 AND sender_id = ANY($3) LIMIT ${batchSize}`;

const lacks = (unit: string, column: string) =>
  `(wanted->>'${unit}')::bigint > ($4::jsonb->>'${unit}')::bigint + (SELECT coalesce(sum(${column}), 0) FROM open)`;

// `$4` is what the day has left. What is in flight may come back, so the meter waits for that itself.
const deferredNeedlessly = `
  WITH open AS MATERIALIZED (${chargesInFlight(`date_trunc('day', $2::timestamptz, 'UTC')`)})
  SELECT ${jobColumns} FROM jobs j
  WHERE runtime_id = $1 AND state = 'queued' AND ready_at > $2 AND deferred AND sender_id <> ALL($3)
    AND (wanted IS NULL OR (${lacks('tokens', 'charged_tokens')} OR ${lacks('costMicros', 'charged_cost_micros')}) IS NOT TRUE)
  LIMIT ${batchSize}`;

async function jobsFrom(work: RuntimeWork, statement: string, values: unknown[]) {
  const rows = await work.tx.query<{ id: string }>(statement, [work.runtime.id, ...values]);
  return { jobs: await work.load(rows.map(({ id }) => id)), more: rows.length === batchSize };
}

export async function expireOverdueJobs(work: RuntimeWork): Promise<boolean> {
  const { jobs, more } = await jobsFrom(work, overdueJobs, [work.now]);
  for (const job of jobs) await concludeIfUnwanted(work, job);
  return more;
}

/** Applies what has happened to questions: a job's own was cancelled, or one that it asked has ended. */
export async function reviewJobs(work: RuntimeWork): Promise<boolean> {
  const { jobs, more } = await jobsFrom(work, takeReviews, []);
  // A running job learns of a cancel from its heartbeat.
  for (const job of jobs)
    if (job.state === 'queued' || job.state === 'suspended') await concludeIfUnwanted(work, job);
  const delegating = jobs.filter((job) => job.state === 'suspended' && job.asked !== null);
  if (delegating.length === 0) return more;
  const askedBy = (job: JobRow) => (job.asked ?? []).map(({ messageId }) => messageId);
  const rows = await work.tx.query<{ messageId: string }>(stillOpen, [delegating.flatMap(askedBy)]);
  const open = new Set(rows.map(({ messageId }) => messageId));
  for (const job of delegating) if (!askedBy(job).some((id) => open.has(id))) resumeJob(work, job);
  return more;
}

/** Moves the tickets of senders who have used their share out of the others' way until the next hour. */
export async function deferOverShare(work: RuntimeWork): Promise<boolean> {
  const over = await overShare(work);
  return over.length > 0 && requeue(work, readyOverShare, [over], endOf(work.now, hourMs));
}

/** Brings them back if the share has been raised, and those whose model call now has room. It reads every deferred job. */
export async function recallDeferred(work: RuntimeWork, spent: Spent): Promise<boolean> {
  const { tokens, costMicros } = spendCeilings(work.runtime.policy);
  const left = {
    tokens: tokens && tokens.perDay - spent.tokens,
    costMicros: costMicros && costMicros.perDay - spent.costMicros,
  };
  return requeue(work, deferredNeedlessly, [await overShare(work), left]);
}

async function overShare({ tx, runtime, now }: RuntimeWork): Promise<string[]> {
  const share = runtime.grant?.callsPerSender;
  return share === undefined ? [] : sendersOverShare(await readSenderCalls(tx, runtime.id, now), share);
}

async function requeue(
  work: RuntimeWork,
  statement: string,
  values: unknown[],
  deferredUntil?: Date,
): Promise<boolean> {
  const jobs = await work.tx.query<JobRow>(statement, [work.runtime.id, work.now, ...values]);
  const untouched = jobs.filter((job) => !work.hasTouched(job));
  for (const job of untouched) queueJob(work, job, { deferredUntil });
  return jobs.length === batchSize || untouched.length < jobs.length;
}
