import { reapLapsedLeases } from '../../shared/jobs/lapsed-leases.js';
import { type JobStore, RuntimeWork } from '../../shared/jobs/runtime-work.js';
import { earliest, later } from '../../shared/async/time.js';
import type { Spent } from '../../shared/runtimes/grant.js';
import { countJobs, firstPriority } from '../../shared/runtimes/runtime-row.js';
import { type SpentToday, spentAsOf, spentNow } from '../../shared/runtimes/usage.js';
import { admit } from './admission.js';
import { type Owned, ownedNow, tellOwner } from './owner-news.js';
import { reviewProjects } from './projects.js';
import { deferOverShare, expireOverdueJobs, recallDeferred, reviewJobs } from './tidy.js';

// Not min(), which is planned to read the whole backlog when the statistics call it short.
const firstOfJobs = (column: string, condition: string) =>
  `(SELECT ${column} FROM jobs WHERE runtime_id = $1 AND ${condition} ORDER BY ${column} LIMIT 1)`;

const comingUp = `
  SELECT ${firstOfJobs('ready_at', `state = 'queued'`)} AS first_ready,
    ${firstOfJobs('ready_at', `state = 'queued' AND ready_at > (SELECT tm_now())`)} AS next_ready,
    ${firstOfJobs('deadline', `state IN ('queued', 'suspended') AND deadline IS NOT NULL`)} AS deadline,
    (SELECT min(expires_at) FROM attempts WHERE runtime_id = $1 AND ended_at IS NULL) AS lease_end,
    EXISTS (SELECT FROM job_reviews WHERE runtime_id = $1) AS has_reviews, ${spentNow} AS spent,
    ${ownedNow} AS owned`;

type ComingUp = Record<'firstReady' | 'nextReady' | 'deadline' | 'leaseEnd', Date | null> & {
  hasReviews: boolean;
  spent: SpentToday;
  owned: Owned | null;
};

export interface Visit {
  /** Nothing if the runtime is idle: then it costs nothing until somebody lowers its `due_at`. */
  dueInMs?: number;
  lapsedLeases: number;
  /** Why waiting jobs got no grant. */
  refusal?: string;
}

/** Brings one runtime up to date under its lock, and sets the time of the next visit. */
export function visitRuntime(store: JobStore, runtimeId: string, grantMs: number): Promise<Visit> {
  return store.db.transaction(async (tx) => {
    const [work, [coming]] = await Promise.all([
      RuntimeWork.lockFor('dispatch', tx, store, runtimeId),
      tx.query<ComingUp>(comingUp, [runtimeId]) as Promise<[ComingUp]>,
    ]);
    if (work === 'busy') return { lapsedLeases: 0 };
    if (!work) {
      await tx.query('DELETE FROM job_reviews WHERE runtime_id = $1', [runtimeId]);
      return { lapsedLeases: 0 };
    }
    const { runtime, now } = work;
    const hasCome = (time: Date | null) => time !== null && time <= now;
    const lapsedLeases = hasCome(coming.leaseEnd) ? await reapLapsedLeases(work) : 0;
    const moreOverdue = hasCome(coming.deadline) && (await expireOverdueJobs(work));
    const moreReviews = coming.hasReviews && (await reviewJobs(work));
    const spent = await spentAsOf(tx, runtime.id, now, coming.spent);
    await reviewProjects(work, spent);
    const moreToMove = await renewGrant(work, spent, grantMs);
    if (coming.owned) tellOwner(work, coming.owned, spent, hasCome(coming.firstReady));
    if (countJobs(runtime, 'queued', 'running', 'suspended') === 0) runtime.nextPriority = firstPriority;

    // A worker that missed its wake signal gets another at each visit.
    if (hasCome(coming.firstReady)) work.offer();
    // The times above do not show this transaction's own changes, so those are looked at once more.
    const unfinished = moreOverdue || moreReviews || moreToMove || work.hasTouched();
    runtime.dueAt = unfinished ? later(now, 1) : nextVisit(work, coming, grantMs);
    await work.save({ isRedoneAfterCrash: true });
    return {
      lapsedLeases,
      dueInMs: runtime.dueAt ? runtime.dueAt.getTime() - now.getTime() : undefined,
      refusal: countJobs(runtime, 'queued') > 0 ? runtime.hold?.reason : undefined,
    };
  });
}

/** Resolves to whether there are more tickets to defer or to bring back. */
async function renewGrant(work: RuntimeWork, spent: Spent, grantMs: number): Promise<boolean> {
  const { runtime, now } = work;
  // A change of the policy voids the grant, so while one stays the share is the same.
  const shareMayDiffer = runtime.grant === null;
  Object.assign(runtime, admit(runtime, spent, now, grantMs));
  if (runtime.grant === null || countJobs(runtime, 'queued') === 0) return false;
  if (!shareMayDiffer || !(await recallDeferred(work, spent))) return deferOverShare(work);
  // No grant until all are back, so that the next visit goes on and none is overtaken.
  runtime.grant = null;
  return true;
}

function nextVisit({ runtime, now }: RuntimeWork, coming: ComingUp, grantMs: number): Date | null {
  const { grant, hold } = runtime;
  const always = earliest(coming.deadline, coming.leaseEnd);
  if (countJobs(runtime, 'queued') === 0) return always;
  if (!grant) return earliest(always, hold?.until === undefined ? null : new Date(hold.until));
  if (coming.firstReady !== null && coming.firstReady > now) return earliest(always, coming.firstReady);
  return earliest(always, coming.nextReady, later(now, grantMs / 2), new Date(grant.until));
}
