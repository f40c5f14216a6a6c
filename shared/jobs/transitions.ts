// Every change of a job's state. Each keeps the job, its ticket and the runtime's counts in step.
import { v7 as uuid } from 'uuid';
import { limits } from '../contract/limits.js';
import type { JobState } from '../contract/schemas/jobs.js';
import { lineageOf } from '../messages/lineage.js';
import type { StoredMessage } from '../messages/stored.js';
import { cutToBytes } from '../text/text.js';
import type { JobRow, LoadedJob, ReachableJob } from './job-row.js';
import type { RuntimeWork } from './runtime-work.js';
import { type Verdict, errorOf, verdictOnUnwanted } from './verdict.js';

const unwanted = ['skipped', 'cancelled', 'expired'] as const;

/** The state diagram of docs/architecture.md. */
export const nextStates: Record<JobState, readonly JobState[]> = {
  queued: ['queued', 'running', 'suspended', 'completed', 'failed', 'dead_letter', ...unwanted],
  running: ['queued', 'suspended', 'completed', 'failed', 'dead_letter', ...unwanted],
  suspended: ['queued', 'completed', ...unwanted],
  completed: ['queued', 'suspended'],
  skipped: ['queued', 'suspended'],
  dead_letter: ['queued'],
  failed: [],
  cancelled: [],
  expired: [],
};

export type NewJob = Pick<JobRow, 'roomId' | 'senderId' | 'replyTo' | 'deadline' | 'kind'> & {
  message: Pick<StoredMessage, 'id' | 'lineage'>;
};

/** The job is accessible, since that is checked before one is made. */
export function addJob(work: RuntimeWork, { message, ...fields }: NewJob): ReachableJob {
  const { chainId, ancestors } = lineageOf(message);
  const job: ReachableJob = {
    ...fields,
    id: uuid(),
    messageId: message.id,
    chainId,
    rootJobId: ancestors[0] ?? null,
    accessible: true,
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
  work.add(job);
  count(work, 'queued', 1);
  queueJob(work, job);
  return job;
}

/** Gives the job a fresh ticket with its old priority. */
export function queueJob(
  work: RuntimeWork,
  job: JobRow,
  { deferredUntil }: { deferredUntil?: Date } = {},
): void {
  moveTo(work, job, 'queued');
  dropTicket(work, job);
  const ticketId = uuid();
  Object.assign(job, { ticketId, readyAt: deferredUntil ?? work.now, deferred: deferredUntil !== undefined });
  const { id: jobId, senderId, priority } = job;
  work.issueTicket({ id: ticketId, jobId, senderId, priority, startAt: deferredUntil });
}

export function startJob(work: RuntimeWork, job: JobRow): void {
  moveTo(work, job, 'running');
  job.attempt += 1;
  // A free job is started with no fetch, which would leave its ticket on offer.
  if (work.kinds.isFree(job)) dropTicket(work, job);
  else job.calls += 1;
}

/** Queues the step that reads the answers which the job has waited for. */
export function resumeJob(work: RuntimeWork, job: JobRow): void {
  const { asked, handlerState } = job;
  beginStep(work, job);
  Object.assign(job, { asked, handlerState });
  queueJob(work, job);
}

/** A person's retry of a dead letter: it goes to the back of the queue with all its attempts before it. */
export function reviveJob(work: RuntimeWork, job: JobRow): void {
  Object.assign(job, { failures: 0, startPauses: 0, excused: job.calls, priority: takePriority(work) });
  queueJob(work, job);
  work.settle({ reopened: [job.messageId] });
}

/** A step that has had no attempt is not counted twice. */
export function beginStep(work: RuntimeWork, job: JobRow): void {
  const step = job.attempt > 0 ? job.step + 1 : job.step;
  Object.assign(job, { step, attempt: 0, failures: 0, startPauses: 0, asked: null, handlerState: null });
  work.touch(job);
}

/** Carries a verdict out, once the job's kind has had its say on an end. Resolves to the verdict that stood. */
export async function conclude(work: RuntimeWork, job: ReachableJob, proposed: Verdict): Promise<Verdict> {
  const kind = work.kinds.of(job);
  const verdict =
    proposed.move === 'end' && kind.followEnd ? await kind.followEnd(work, job, proposed) : proposed;
  await carryOut(work, job, verdict);
  return verdict;
}

/** Concludes a job that nobody wants any more. Resolves to whether it did. */
export async function concludeIfUnwanted(work: RuntimeWork, job: LoadedJob): Promise<boolean> {
  const verdict = verdictOnUnwanted(job, work.now);
  if (verdict) await conclude(work, job, verdict);
  return verdict !== undefined;
}

/** For a kind's own verdict, on which it needs no say. All others go through `conclude`. */
export async function carryOut(work: RuntimeWork, job: JobRow, verdict: Verdict): Promise<void> {
  const error = errorOf(verdict);
  if (error !== undefined) job.lastError = cutToBytes(error, limits.errorBytes);
  if (verdict.failure) job.failures += 1;
  if (verdict.excused) job.excused = Math.min(job.excused + 1, job.calls);

  switch (verdict.move) {
    case 'retry':
      return backOff(work, job);
    case 'requeue':
    case 'next_step':
      if (verdict.move === 'next_step') beginStep(work, job);
      if (verdict.toBack) job.priority = takePriority(work);
      return queueJob(work, job, verdict.move === 'requeue' ? verdict : {});
    case 'suspend':
      moveTo(work, job, 'suspended');
      return dropTicket(work, job);
    case 'end':
      moveTo(work, job, verdict.state);
      dropTicket(work, job);
      job.endReason = verdict.reason ?? null;
      if (verdict.state === 'dead_letter') work.tellOwner({ kind: 'dead_letter', messageId: job.messageId });
      work.settle({
        doneWith: [job.messageId],
        cancelledJobIds: verdict.state === 'cancelled' ? [job.id] : [],
      });
  }
}

async function backOff(work: RuntimeWork, job: JobRow): Promise<void> {
  const readyAt = job.ticketId && (await work.retryTicket({ id: job.ticketId, retryCount: job.ticketRetry }));
  if (!readyAt) return queueJob(work, job);
  moveTo(work, job, 'queued');
  job.readyAt = readyAt;
  work.callDispatcher();
}

/** Priorities run down, so that tickets are fetched in the order in which their jobs were added. */
function takePriority({ runtime }: RuntimeWork): number {
  return runtime.nextPriority--;
}

function dropTicket(work: RuntimeWork, job: JobRow): void {
  if (job.ticketId !== null) work.dropTicket(job.ticketId);
  job.ticketId = null;
  job.ticketRetry = 0;
}

/** The one place where a job's state changes. */
function moveTo(work: RuntimeWork, job: JobRow, state: JobState): void {
  if (!nextStates[job.state].includes(state))
    throw new Error(`The job ${job.id} is ${job.state}, and so cannot become ${state}.`);
  count(work, job.state, -1);
  count(work, state, 1);
  job.state = state;
  job.deferred = false;
  work.lowerDueAt(work.now);
  work.touch(job);
}

function count({ runtime }: RuntimeWork, state: JobState, change: number): void {
  runtime.jobCounts[state] = (runtime.jobCounts[state] ?? 0) + change;
}
