// An unknown error before any model output may be the job's fault or the program's. So its attempt
// counts only on trial: the same error three times in a row blames the program, and anything else the job.
import { limits } from '../contract/limits.js';
import { isPaused } from '../runtimes/runtime-row.js';
import { cutToBytes } from '../text/text.js';
import type { LoadedJob } from './job-row.js';
import type { RuntimeWork } from './runtime-work.js';
import { backOff, countFailure, endIfUnwanted, endJob, queueJob } from './transitions.js';

const streakThatPauses = 3;

/** A job that was among the causes of this many pauses is taken for their cause, so that it ends some day. */
const pausesForgiven = 2;

interface StartFault {
  cause: string;
  message: string;
  startFault: string;
}

/** Ends the attempt. Resolves to false, with the job untouched, if it must count as any other error. */
export async function tryStartFault(work: RuntimeWork, job: LoadedJob, fault: StartFault): Promise<boolean> {
  const { runtime, now } = work;
  const fingerprint = fault.startFault;
  if (runtime.startFaults?.fingerprint !== fingerprint) await breakStreak(work);
  const earlier = runtime.startFaults?.jobIds;
  const standingFailures = job.failures - (earlier?.filter((id) => id === job.id).length ?? 0);
  if (job.startPauses >= pausesForgiven || standingFailures >= runtime.policy.maxAttempts) return false;

  const jobIds = [...(earlier ?? []), job.id];
  const ranIntoPause = earlier?.length === 0 && isPaused(runtime.pause, now);
  const blamesProgram = ranIntoPause || jobIds.length >= streakThatPauses;
  runtime.startFaults = { fingerprint, jobIds: blamesProgram ? [] : jobIds };
  job.excused += 1;
  countFailure(job, fault.cause, fault.message);
  if (!endIfUnwanted(work, job)) await (blamesProgram ? queueJob(work, job) : backOff(work, job));
  if (blamesProgram) {
    await giveBack(work, jobIds);
    work.pause({ note: cutToBytes(fault.message, limits.errorBytes) });
  }
  return true;
}

/** The program works after all, so the attempts that were on trial stand. */
export async function breakStreak(work: RuntimeWork): Promise<void> {
  const { runtime } = work;
  if (!runtime.startFaults) return;
  const jobs = await work.load(runtime.startFaults.jobIds);
  runtime.startFaults = null;
  for (const job of jobs)
    if (job.state === 'queued' && job.failures >= runtime.policy.maxAttempts)
      endJob(work, job, 'dead_letter');
}

async function giveBack(work: RuntimeWork, jobIds: string[]): Promise<void> {
  for (const job of await work.load(jobIds)) {
    job.failures = Math.max(0, job.failures - jobIds.filter((id) => id === job.id).length);
    job.startPauses += 1;
    if (job.state === 'queued') queueJob(work, job);
    else work.changed.set(job.id, job);
  }
}
