// The rules for all jobs can end a project's job too: a dead letter, a cancel, a deadline, a closed room.
import type { RuntimeWork } from '../jobs/runtime-work.js';
import { isOpenJob } from '../questions/outcome.js';
import { ProjectExecutor, isProjectJob } from './executor.js';

export function endedProjectJobs(work: RuntimeWork): string[] {
  return [...work.changed.values()]
    .filter((job) => isProjectJob(job) && !isOpenJob(job.state))
    .map(({ id }) => id);
}

export async function followEndedJobs(work: RuntimeWork, ids: string[]): Promise<void> {
  for (const job of await work.load(ids)) await ProjectExecutor.change(work, job, followEndedJob);
}

/** A job that has failed has cost one turn; any other end is the end of the project. */
export function followEndedJob(executor: ProjectExecutor): void {
  const { work, job, ledger } = executor;
  const { project } = ledger;
  if (project.stopReason !== null || isOpenJob(job.state)) return;
  const failed = job.state === 'failed' || job.state === 'dead_letter';
  if (project.state === 'planning') {
    if (failed) executor.fallThrough('The planner failed.');
    else executor.abandonPlanning('The request ended before it was planned.');
    return;
  }
  if (!failed) return executor.stop('cancelled');

  const timedOut = job.lastError?.startsWith('timeout:') === true;
  const text = timedOut ? 'The handler ran out of time.' : 'The handler failed.';
  const final = timedOut && !work.runtime.policy.retryOnTimeout;
  executor.endTurn({ failure: { text, detail: job.lastError, final } });
  executor.advance();
}
