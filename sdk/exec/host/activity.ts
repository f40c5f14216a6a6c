/** Counts what keeps the host alive: clients, sessions and undelivered notices. */
export class Activity {
  #holds = 0;
  #timer?: NodeJS.Timeout;
  #idle?: { ms: number; then: () => void };

  /** Returns the function, to be called once, that lets go. */
  hold(): () => void {
    this.#holds += 1;
    this.#restartTimer();
    return () => {
      this.#holds -= 1;
      this.#restartTimer();
    };
  }

  /** Replaces any earlier wish. */
  whenIdleFor(ms: number, then: () => void): void {
    this.#idle = { ms, then };
    this.#restartTimer();
  }

  #restartTimer(): void {
    clearTimeout(this.#timer);
    if (this.#holds === 0 && this.#idle) this.#timer = setTimeout(this.#idle.then, this.#idle.ms);
  }
}
