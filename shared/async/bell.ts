/**
 * Wakes one waiter, and remembers a ring that nobody was waiting for. So a loop of "look, then
 * wait" misses nothing that happens while it looks.
 */
export class Bell {
  #rung = false;
  #wake?: () => void;

  readonly ring = (): void => {
    this.#rung = true;
    this.#wake?.();
  };

  /** Forgets earlier rings. Call it just before looking. */
  reset(): void {
    this.#rung = false;
  }

  /** Resolves at a ring, when the time is up or when the signal aborts. */
  async wait(timeoutMs: number, signal?: AbortSignal): Promise<void> {
    if (!this.#rung && !signal?.aborted) {
      await new Promise<void>((resolve) => {
        const wake = () => {
          clearTimeout(timer);
          signal?.removeEventListener('abort', wake);
          this.#wake = undefined;
          resolve();
        };
        const timer = setTimeout(wake, Math.max(0, timeoutMs));
        signal?.addEventListener('abort', wake);
        this.#wake = wake;
      });
    }
    this.#rung = false;
  }
}
