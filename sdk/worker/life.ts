import { onAbort } from '../../shared/async/abort.js';
import type { TmError } from '../../shared/contract/errors.js';
import { retryPassingFaults } from '../connection/retry.js';
import type { WorkerEvent } from './events.js';

/** After a stop, how long the worker still tries to tell an absent server of its last job. */
const handBackWithinMs = 3000;

/** The life of one worker: the three stages of its stopping, and its patience with passing faults. */
export class WorkerLife {
  readonly #draining = new AbortController();
  readonly #stopping = new AbortController();
  readonly #givingUp = new AbortController();
  readonly #cleanups: (() => void)[];
  #inFault = false;
  /** The first error that ended the worker. */
  fatal?: { error: unknown };

  constructor(
    stopSignals: (AbortSignal | undefined)[],
    drainSignal: AbortSignal | undefined,
    readonly emit: (event: WorkerEvent) => void,
  ) {
    this.#cleanups = [];
    this.#cleanups.push(
      onAbort(stopSignals, () => this.#stop()),
      onAbort([drainSignal], () => this.#draining.abort()),
    );
  }

  /** Take no further job. */
  get draining(): AbortSignal {
    return this.#draining.signal;
  }

  /** Stop the running handler too. */
  get stopping(): AbortSignal {
    return this.#stopping.signal;
  }

  /** Wait no longer for the server. */
  get givingUp(): AbortSignal {
    return this.#givingUp.signal;
  }

  readonly fail = (error: unknown): void => {
    this.fatal ??= { error };
    this.#stop();
  };

  /** Tells of a passing fault, once until a call succeeds again. */
  readonly noteFault = ({ code, message }: TmError): void => {
    if (!this.#inFault) this.emit({ event: 'fault', code, message });
    this.#inFault = true;
  };

  /** Repeats a call for as long as its fault is a passing one, or until `signal` aborts. */
  async persist<Value>(call: () => Promise<Value>, signal: AbortSignal): Promise<Value> {
    const value = await retryPassingFaults(call, { signal, onFault: this.noteFault });
    if (this.#inFault) this.emit({ event: 'recovered' });
    this.#inFault = false;
    return value;
  }

  /** Settles as the work does, unless the worker gives up first. */
  unlessGivenUp<Value>(work: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      const stopListening = onAbort([this.givingUp], () => reject(this.givingUp.reason as Error));
      work.then(resolve, reject).finally(stopListening).catch(reject);
    });
  }

  end(): void {
    this.#cleanups.forEach((cleanup) => cleanup());
  }

  #stop(): void {
    if (this.stopping.aborted) return;
    this.#draining.abort();
    this.#stopping.abort();
    const timer = setTimeout(() => this.#givingUp.abort(), handBackWithinMs);
    this.#cleanups.push(() => clearTimeout(timer));
  }
}
