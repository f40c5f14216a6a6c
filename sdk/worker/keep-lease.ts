import { TmError, isPassingFault } from '../../shared/contract/errors.js';
import type { ClaimedJob } from '../../shared/contract/schemas/jobs.js';
import { msUntil } from '../../shared/async/time.js';
import { JobStopped } from './call-handler.js';
import type { RuntimeChannel } from './channel.js';

const retryAfterMs = 500;

const stopMessages = {
  cancelled: 'The question was cancelled.',
  no_access: 'The room is no longer open to this agent.',
};

/**
 * Renews the lease every third of its length, and aborts the job when the server says so or when
 * the lease runs out unrenewed. Returns the function that lets the lease go.
 */
export function keepLease(
  channel: RuntimeChannel,
  { lease, leaseMs }: ClaimedJob,
  job: AbortController,
  onRefused: (error: unknown) => void,
): () => void {
  const lose = () =>
    job.abort(new JobStopped('lease_lost', 'The lease was lost; the job will be offered again.'));
  let released = false;
  let lapse = setTimeout(lose, leaseMs);
  let renewal: NodeJS.Timeout | undefined;

  function renewIn(delayMs: number): void {
    clearTimeout(renewal);
    renewal = setTimeout(() => void renew(), delayMs);
  }

  async function renew(): Promise<void> {
    const sentAt = performance.now();
    try {
      const input = {
        runtimeId: channel.runtimeId,
        lease,
        workerId: channel.listening ? undefined : channel.workerId,
      };
      const renewed = await channel.call('jobs.heartbeat', input);
      if (released) return;
      if (renewed.stop) job.abort(new JobStopped(renewed.stop, stopMessages[renewed.stop]));
      // Counted from the sending, so that the worker never believes in a lease that the server has ended.
      clearTimeout(lapse);
      lapse = setTimeout(lose, msUntil(sentAt + renewed.leaseMs));
      renewIn(renewed.leaseMs / 3);
    } catch (error) {
      if (released) return;
      if (isPassingFault(error))
        renewIn(Math.min((error.retryAfterMs ?? 0) + retryAfterMs * (0.5 + Math.random()), leaseMs / 3));
      else if (error instanceof TmError && error.code === 'lease_lost') lose();
      else onRefused(error);
    }
  }

  renewIn(leaseMs / 3);
  channel.onCheck = () => renewIn(0);
  return () => {
    released = true;
    channel.onCheck = undefined;
    clearTimeout(lapse);
    clearTimeout(renewal);
  };
}
