/** Times a handler. It stands still while a person is awaited, but never past the question's own deadline. */
export class HandlerClock {
  readonly #deadline: number;
  #limit?: { leftMs: number; since: number; onTimeUp: () => void };
  #timer?: NodeJS.Timeout;
  #pauses = 0;

  constructor(deadlineInMs = Infinity) {
    this.#deadline = performance.now() + deadlineInMs;
  }

  /** Returns the function that takes the limit off. */
  limit(leftMs: number, onTimeUp: () => void): () => void {
    this.#limit = { leftMs, since: performance.now(), onTimeUp };
    this.#set(0);
    return () => {
      this.#limit = undefined;
      clearTimeout(this.#timer);
    };
  }

  async stoppedFor<Value>(wait: () => Promise<Value>): Promise<Value> {
    this.#set(1);
    try {
      return await wait();
    } finally {
      this.#set(-1);
    }
  }

  #set(morePauses: number): void {
    const [limit, now, wasRunning] = [this.#limit, performance.now(), this.#pauses === 0];
    this.#pauses += morePauses;
    if (!limit) return;
    if (wasRunning) limit.leftMs -= now - limit.since;
    limit.since = now;
    clearTimeout(this.#timer);
    const inMs = Math.min(this.#pauses === 0 ? limit.leftMs : 2 ** 31 - 1, this.#deadline - now);
    this.#timer = setTimeout(limit.onTimeUp, Math.max(0, Math.ceil(inMs)));
  }
}
