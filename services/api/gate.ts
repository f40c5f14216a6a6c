import pLimit, { type LimitFunction } from 'p-limit';
import { TmError } from '../../shared/contract/errors.js';

/**
 * The pool serves whoever came first, so a burst of one caller's work would stand before everybody
 * else's. A gate lets in a few at a time for each key, and keeps the rest waiting outside.
 */
export class Gate {
  readonly #lines = new Map<string, { limit: LimitFunction; length: number }>();

  constructor(
    private readonly width: number,
    private readonly patienceMs: number,
  ) {}

  /** Those that are inside, and those that wait. */
  count(key: string): number {
    return this.#lines.get(key)?.length ?? 0;
  }

  async pass<Value>(key: string, work: () => Promise<Value>): Promise<Value> {
    const line = this.#lines.get(key) ?? { limit: pLimit(this.width), length: 0 };
    this.#lines.set(key, line);
    line.length += 1;
    const until = performance.now() + this.patienceMs;
    try {
      return await line.limit(() => (performance.now() <= until ? work() : Promise.reject(waitedInVain())));
    } finally {
      line.length -= 1;
      if (line.length === 0) this.#lines.delete(key);
    }
  }
}

function waitedInVain(): TmError {
  return new TmError(
    'unavailable',
    'The request waited too long behind others of its kind. Try again soon.',
    {
      retryAfterMs: 1000,
    },
  );
}
