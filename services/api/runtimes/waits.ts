// Exactly why a runtime waits. Every view shows what this gives.
import type { Wait } from '../../../shared/contract/schemas/waits.js';
import type { Spent } from '../../../shared/runtimes/grant.js';
import { type Terms, holdsOf } from '../../../shared/runtimes/holds.js';
import { type RuntimeRow, countJobs } from '../../../shared/runtimes/runtime-row.js';

export interface Standing extends Terms, Pick<RuntimeRow, 'jobCounts'> {
  now: Date;
  spent: Spent;
  workers: number;
  hasScanner: boolean;
  hasDispatcher: boolean;
  /** When the first job that is put off for its sender's share comes back. */
  deferredUntil: Date | null;
  /** When a job whose model call found no room in the day comes back. */
  lacksRoomUntil: Date | null;
  /** When the first failed job is tried again. */
  retryAt: Date | null;
  awaitsPerson: boolean;
  awaitsAnswers: boolean;
  awaitsApproval: boolean;
  awaitsExecutor: boolean;
}

/** All that keeps a job from starting, or would if one came. Empty if a question would be taken up at once. */
export function waitsOf(standing: Standing): Wait[] {
  const { policy, spent, now, deferredUntil, lacksRoomUntil, retryAt } = standing;
  const running = countJobs(standing, 'running');
  const isFull = running >= policy.concurrency && countJobs(standing, 'queued') > 0;
  const others: (Wait | false | null)[] = [
    isFull && { cause: 'concurrency', used: running, ceiling: policy.concurrency },
    !standing.hasDispatcher && { cause: 'no_dispatcher' },
    !standing.hasScanner && { cause: 'no_scanner' },
    standing.workers === 0 && { cause: 'no_worker' },
    deferredUntil && {
      cause: 'sender_share',
      until: deferredUntil.toISOString(),
      ceiling: policy.maxCallsPerSenderPerHour,
    },
    lacksRoomUntil && { cause: 'model_call', until: lacksRoomUntil.toISOString() },
    retryAt && { cause: 'retrying', until: retryAt.toISOString() },
    standing.awaitsPerson && { cause: 'person' },
    standing.awaitsAnswers && { cause: 'delegated' },
    standing.awaitsApproval && { cause: 'approval' },
    standing.awaitsExecutor && !policy.core_loop.executor_enabled && { cause: 'executor_off' },
  ];
  return [...holdsOf(standing, spent, now), ...others.filter((wait) => !!wait)];
}
