import { setTimeout as sleep } from 'node:timers/promises';
import { type TmError, isPassingFault } from '../../shared/contract/errors.js';

const firstDelayMs = 100;
const longestDelayMs = 5000;

export interface RetryOptions {
  /** Ends the waiting between tries. */
  signal?: AbortSignal;
  /** Default: for as long as the fault lasts. */
  retries?: number;
  onFault?: (fault: TmError) => void;
}

/** Repeats the action after a passing fault, with jittered backoff and never sooner than the server asked. */
export async function retryPassingFaults<Value>(
  action: () => Promise<Value>,
  { signal, retries = Infinity, onFault }: RetryOptions = {},
): Promise<Value> {
  for (let retried = 0; ; retried++) {
    try {
      return await action();
    } catch (error) {
      if (!isPassingFault(error) || retried >= retries) throw error;
      const askedMs = error.retryAfterMs ?? 0;
      if (retries !== Infinity && askedMs > longestDelayMs) throw error;
      onFault?.(error);
      const backoffMs = Math.min(firstDelayMs * 2 ** retried, longestDelayMs) * (0.5 + Math.random() / 2);
      await sleep(askedMs + backoffMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
  }
}
