// Jobs that call no handler need no grant, so a spent budget does not hold them up. A pause does.
import type { LoadedJob } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { conclude, startJob } from '../../../shared/jobs/transitions.js';
import { verdictOnUnwanted } from '../../../shared/jobs/verdict.js';
import { standingGrant } from '../../../shared/runtimes/grant.js';
import { countJobs, isPaused } from '../../../shared/runtimes/runtime-row.js';

/** Starts `most` of them at most, ahead of the queue. */
export async function startFreeJobs(work: RuntimeWork, most: number): Promise<LoadedJob[]> {
  const { runtime, now, kinds } = work;
  const leases = standingGrant(runtime.grant, now)?.leases ?? 1;
  const room = Math.min(most, leases - countJobs(runtime, 'running'));
  if (room <= 0 || isPaused(runtime.pause, now)) return [];
  const ids: string[] = [];
  for (const [, kind] of kinds.all) ids.push(...((await kind.findFree?.(work)) ?? []));

  const started: LoadedJob[] = [];
  for (const job of await work.load(ids)) {
    if (job.state !== 'queued' || started.length === room) continue;
    const verdict = verdictOnUnwanted(job, now) ?? (await kinds.of(job).holdBack(work, job));
    if (verdict) await conclude(work, job, verdict);
    // The last look may have given it another kind.
    if (verdict || !kinds.isFree(job)) continue;
    startJob(work, job);
    await kinds.of(job).start?.(work, job);
    started.push(job);
  }
  return started;
}
