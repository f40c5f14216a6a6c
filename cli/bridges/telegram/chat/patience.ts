// Waits out the faults that pass, and tells of those that last.
import { retryPassingFaults } from '../../../../sdk/connection/retry.js';
import { TmError } from '../../../../shared/contract/errors.js';

type Activity = 'reading' | 'writing' | 'calling the server';

/** A first failure is usually a connection that has gone stale. */
const faultsUntold = 1;

export class Patience {
  readonly #lasting = new Map<Activity, string>();
  #told?: string;

  /** `onChange` gets the fault that holds the bridge up, or nothing once none does. */
  constructor(private readonly onChange: (fault?: string) => void) {}

  async outlast<Value>(
    activity: Activity,
    signal: AbortSignal,
    action: () => Promise<Value>,
  ): Promise<Value> {
    let faults = 0;
    const onFault = ({ message }: TmError) => {
      if (++faults <= faultsUntold) return;
      this.#lasting.set(activity, message);
      this.#tell();
    };
    try {
      return await retryPassingFaults(() => (signal.throwIfAborted(), action()), { signal, onFault });
    } finally {
      if (faults > faultsUntold && this.#lasting.delete(activity) && !signal.aborted) this.#tell();
    }
  }

  #tell(): void {
    const [fault] = this.#lasting.values();
    if (fault !== this.#told) this.onChange((this.#told = fault));
  }
}

/** A fault of one message, as against one that must stop the bridge. */
export function isRefusal(error: unknown): error is TmError {
  if (!(error instanceof TmError) || error.kind.retry) return false;
  if (error.code === 'unauthenticated' || error.code === 'insufficient_scope') return false;
  return error.kind.status !== undefined || error.code === 'usage' || error.code === 'telegram_refused';
}

export function unlessRefused<Value>(promise: Promise<Value>): Promise<Value | undefined> {
  return promise.catch((error: Error) => (isRefusal(error) ? undefined : Promise.reject(error)));
}
