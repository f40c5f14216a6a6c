// Every change of a job's state. Each keeps the job, its ticket and the runtime's counts in step.
import { v7 as uuid } from 'uuid';
import { limits } from '../contract/limits.js';
import type { JobState } from '../contract/schemas/jobs.js';
import type { QuestionReason } from '../contract/schemas/questions.js';
import { cutToBytes } from '../text/text.js';
import type { JobRow, LoadedJob } from './job-row.js';
import type { RuntimeWork } from './runtime-work.js';

export type NewJob = Pick<
  JobRow,
  'messageId' | 'roomId' | 'senderId' | 'replyTo' | 'chainId' | 'deadline' | 'kind'
>;

export type EndedState = Exclude<JobState, 'queued' | 'running' | 'suspended'>;

export function addJob(work: RuntimeWork, fields: NewJob): JobRow {
  const job: JobRow = {
    ...fields,
    id: uuid(),
    state: 'queued',
    step: 1,
    attempt: 0,
    failures: 0,
    calls: 0,
    excused: 0,
    startPauses: 0,
    priority: takePriority(work),
    ticketId: null,
    ticketRetry: 0,
    readyAt: work.now,
    deferred: false,
    lastError: null,
    endReason: null,
    asked: null,
    handlerState: null,
    usage: null,
  };
  work.added.add(job);
  count(work, 'queued', 1);
  queueJob(work, job);
  return job;
}

/** Priorities run down, so that tickets are fetched in the order in which their jobs were added. */
export function takePriority({ runtime }: RuntimeWork): number {
  return runtime.nextPriority--;
}

/** Gives the job a fresh ticket with its old priority: to hand it back, resume it or defer it. */
export function queueJob(
  work: RuntimeWork,
  job: JobRow,
  { deferredUntil }: { deferredUntil?: Date } = {},
): void {
  dropTicket(work, job);
  moveTo(work, job, 'queued');
  const ticketId = uuid();
  Object.assign(job, { ticketId, readyAt: deferredUntil ?? work.now, deferred: deferredUntil !== undefined });
  work.newTickets.set(ticketId, {
    id: ticketId,
    jobId: job.id,
    senderId: job.senderId,
    priority: job.priority,
    startAt: deferredUntil,
  });
  work.offered ||= !deferredUntil;
}

export function startJob(work: RuntimeWork, job: JobRow): void {
  moveTo(work, job, 'running');
  job.attempt += 1;
  job.calls += 1;
}

/** The job holds no ticket, lease or slot until it is resumed. */
export function suspendJob(work: RuntimeWork, job: JobRow): void {
  dropTicket(work, job);
  moveTo(work, job, 'suspended');
}

/** Queues the job's next step, which has all its attempts before it. */
export function resumeJob(work: RuntimeWork, job: JobRow): void {
  Object.assign(job, { step: job.step + 1, attempt: 0, failures: 0, startPauses: 0 });
  queueJob(work, job);
}

/** A person's retry of a dead letter: it goes to the back of the queue with all its attempts before it. */
export function reviveJob(work: RuntimeWork, job: JobRow): void {
  Object.assign(job, { failures: 0, startPauses: 0, excused: job.calls, priority: takePriority(work) });
  queueJob(work, job);
  work.questions.reopened.push(job.messageId);
}

export function endJob(
  work: RuntimeWork,
  job: JobRow,
  state: EndedState,
  why: { error?: string; reason?: QuestionReason } = {},
): void {
  dropTicket(work, job);
  moveTo(work, job, state);
  if (why.error !== undefined) job.lastError = cutToBytes(why.error, limits.errorBytes);
  job.endReason = why.reason ?? null;
  work.questions.doneWith.push(job.messageId);
  if (state === 'cancelled') work.questions.cancelledJobIds.push(job.id);
}

/** Ends a job that nobody wants any more. Returns whether it did. */
export function endIfUnwanted(work: RuntimeWork, job: LoadedJob): boolean {
  if (job.questionState === 'cancelled') endJob(work, job, 'cancelled');
  else if (job.deadline !== null && job.deadline <= work.now) endJob(work, job, 'expired');
  else if (!job.accessible) endJob(work, job, 'skipped', { error: 'The room or the contact was closed.' });
  else return false;
  return true;
}

/** Counts an error, a timeout or a lapsed lease: the job backs off, or becomes a dead letter. */
export async function failAttempt(
  work: RuntimeWork,
  job: JobRow,
  cause: string,
  message: string,
): Promise<void> {
  const { policy } = work.runtime;
  countFailure(job, cause, message);
  if (job.failures >= policy.maxAttempts || (cause === 'timeout' && !policy.retryOnTimeout))
    endJob(work, job, 'dead_letter');
  else await backOff(work, job);
}

export function countFailure(job: JobRow, cause: string, message: string): void {
  job.failures += 1;
  job.lastError = cutToBytes(`${cause}: ${message}`, limits.errorBytes);
}

export async function backOff(work: RuntimeWork, job: JobRow): Promise<void> {
  const runtimeId = work.runtime.id;
  const readyAt =
    job.ticketId &&
    (await work.queue.retry(work.tx, runtimeId, { id: job.ticketId, retryCount: job.ticketRetry }));
  if (!readyAt) return queueJob(work, job);
  moveTo(work, job, 'queued');
  job.readyAt = readyAt;
  work.callDispatcher();
}

function dropTicket(work: RuntimeWork, job: JobRow): void {
  if (job.ticketId !== null && !work.newTickets.delete(job.ticketId))
    work.droppedTicketIds.push(job.ticketId);
  job.ticketId = null;
  job.ticketRetry = 0;
}

function moveTo(work: RuntimeWork, job: JobRow, state: JobState): void {
  count(work, job.state, -1);
  count(work, state, 1);
  job.state = state;
  job.deferred = false;
  work.lowerDueAt(work.now);
  if (work.added.has(job)) return;
  work.changed.set(job.id, job);
  work.tx.notify('tm_api', `question:${job.messageId}`);
  work.tx.notify('tm_api', `identity:${job.senderId}`);
}

function count({ runtime }: RuntimeWork, state: JobState, change: number): void {
  runtime.jobCounts[state] = (runtime.jobCounts[state] ?? 0) + change;
}
