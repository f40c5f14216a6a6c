import { takeTurn } from '../../shared/db/advisory-locks.js';
import type { Store } from '../../shared/db/store.js';
import { reapLapsedLeases } from '../../shared/jobs/lapsed-leases.js';
import { RuntimeWork } from '../../shared/jobs/runtime-work.js';
import { earliest, later } from '../../shared/platform/time.js';
import { countJobs, firstPriority } from '../../shared/runtimes/runtime-row.js';
import { readSpent } from '../../shared/runtimes/usage.js';
import { admit } from './admission.js';
import { reviewProjects } from './projects.js';
import { deferOverShare, expireOverdueJobs, reviewJobs } from './tidy.js';

const comingUp = `
  SELECT (SELECT min(ready_at) FROM jobs WHERE runtime_id = $1 AND state = 'queued') AS first_ready,
    (SELECT min(ready_at) FROM jobs WHERE runtime_id = $1 AND state = 'queued' AND ready_at > $2) AS next_ready,
    (SELECT min(deadline) FROM jobs WHERE runtime_id = $1 AND state IN ('queued', 'suspended') AND deadline IS NOT NULL) AS deadline,
    (SELECT min(expires_at) FROM attempts WHERE runtime_id = $1 AND ended_at IS NULL) AS lease_end`;

type ComingUp = Record<'firstReady' | 'nextReady' | 'deadline' | 'leaseEnd', Date | null>;

export interface Visit {
  /** Nothing if the runtime is idle: then it costs nothing until somebody lowers its `due_at`. */
  dueInMs?: number;
  lapsedLeases: number;
  /** Why waiting jobs got no grant. */
  refusal?: string;
}

/** Brings one runtime up to date under its lock, and sets the time of the next visit. */
export function visitRuntime({ db, queue }: Store, runtimeId: string, grantMs: number): Promise<Visit> {
  return db.transaction(async (tx) => {
    if (!(await takeTurn(tx, 'dispatch', runtimeId))) return { lapsedLeases: 0 };
    const work = await RuntimeWork.lock(tx, queue, runtimeId);
    if (!work) {
      await tx.query('DELETE FROM job_reviews WHERE runtime_id = $1', [runtimeId]);
      return { lapsedLeases: 0 };
    }
    const { runtime, now } = work;
    const [lapsedLeases, moreOverdue, moreReviews, spent] = [
      await reapLapsedLeases(work),
      await expireOverdueJobs(work),
      await reviewJobs(work),
      await readSpent(tx, runtime.id, now),
    ];
    await reviewProjects(work, spent);
    Object.assign(runtime, admit(runtime, spent, now, grantMs));
    const moreToDefer =
      runtime.grant !== null &&
      countJobs(runtime, 'queued') > 0 &&
      (await deferOverShare(work, runtime.grant.callsPerSender));
    if (countJobs(runtime, 'queued', 'running', 'suspended') === 0) runtime.nextPriority = firstPriority;

    const [coming] = (await tx.query<ComingUp>(comingUp, [runtime.id, now])) as [ComingUp];
    // A worker that missed its wake signal gets another at each visit.
    work.offered ||= coming.firstReady !== null && coming.firstReady <= now;
    // The times above do not show this transaction's own changes, so those are looked at once more.
    const unfinished = moreOverdue || moreReviews || moreToDefer || work.changed.size > 0;
    runtime.dueAt = unfinished ? later(now, 1) : nextVisit(work, coming, grantMs);
    await work.save();
    if (work.isUnseen) tx.skipFlush();
    return {
      lapsedLeases,
      dueInMs: runtime.dueAt ? runtime.dueAt.getTime() - now.getTime() : undefined,
      refusal: countJobs(runtime, 'queued') > 0 ? runtime.hold?.reason : undefined,
    };
  });
}

function nextVisit({ runtime, now }: RuntimeWork, coming: ComingUp, grantMs: number): Date | null {
  const { grant, hold } = runtime;
  const always = earliest(coming.deadline, coming.leaseEnd);
  if (countJobs(runtime, 'queued') === 0) return always;
  if (!grant) return earliest(always, hold?.until === undefined ? null : new Date(hold.until));
  if (coming.firstReady !== null && coming.firstReady > now) return earliest(always, coming.firstReady);
  return earliest(always, coming.nextReady, later(now, grantMs / 2), new Date(grant.until));
}
