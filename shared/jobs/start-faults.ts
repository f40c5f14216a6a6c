// An unknown error before any model output may be the job's fault or the program's. So its attempt
// counts only on trial: the same error three times in a row blames the program, and anything else the job.
import { limits } from '../contract/limits.js';
import { isPaused } from '../runtimes/runtime-row.js';
import { cutToBytes } from '../text/text.js';
import type { JobRow } from './job-row.js';
import type { RuntimeWork } from './runtime-work.js';
import { conclude, queueJob } from './transitions.js';
import { type Failure, type Verdict, errorOf } from './verdict.js';

const streakThatPauses = 3;

/** A job that was among the causes of this many pauses is taken for their cause, so that it ends some day. */
const pausesForgiven = 2;

/** Adds the attempt to its runtime's streak. Resolves to nothing if it must count as any other error. */
export async function verdictOnStartFault(
  work: RuntimeWork,
  job: JobRow,
  failure: Failure,
  fingerprint: string,
): Promise<Verdict | undefined> {
  const { runtime, now } = work;
  if (runtime.startFaults?.fingerprint !== fingerprint) await breakStreak(work);
  const earlier = runtime.startFaults?.jobIds ?? [];
  const standingFailures = job.failures - timesIn(earlier, job);
  if (job.startPauses >= pausesForgiven || standingFailures >= runtime.policy.maxAttempts) return undefined;

  const ranIntoPause = runtime.startFaults?.jobIds.length === 0 && isPaused(runtime.pause, now);
  if (!ranIntoPause && earlier.length + 1 < streakThatPauses) {
    runtime.startFaults = { fingerprint, jobIds: [...earlier, job.id] };
    return { move: 'retry', failure, excused: true };
  }
  runtime.startFaults = { fingerprint, jobIds: [] };
  work.pause({ note: cutToBytes(failure.message, limits.errorBytes) }, 'repeated_errors', job);
  for (const forgiven of await work.load([...earlier, job.id])) {
    forgiven.failures = Math.max(0, forgiven.failures - timesIn(earlier, forgiven));
    forgiven.startPauses += 1;
    if (forgiven.state === 'queued') queueJob(work, forgiven);
    else work.touch(forgiven);
  }
  return { move: 'requeue', error: errorOf({ failure }), excused: true };
}

/** The program works after all, so the attempts that were on trial stand. */
export async function breakStreak(work: RuntimeWork): Promise<void> {
  const { runtime } = work;
  if (!runtime.startFaults) return;
  const jobs = await work.load(runtime.startFaults.jobIds);
  runtime.startFaults = null;
  for (const job of jobs) {
    if (job.state === 'queued' && job.failures >= runtime.policy.maxAttempts)
      await conclude(work, job, { move: 'end', state: 'dead_letter' });
  }
}

function timesIn(jobIds: string[], { id }: JobRow): number {
  return jobIds.filter((each) => each === id).length;
}
