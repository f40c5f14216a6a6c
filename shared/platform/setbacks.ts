import { hasCode } from '../contract/errors.js';

const firstPauseMs = 125;
const longestPauseMs = 4000;
const lastingAfter = 3;
/** Work that nobody has tried again by then is no longer wanted, or another replica has done it. */
const forgetAfterMs = 30_000;

interface Streak {
  failures: number;
  /** How many of them were not the database's. */
  ownFailures: number;
  retryAt: number;
  forgetAt: number;
}

/** Which of a service's background steps are failing, and how long each should pause. */
export class Setbacks {
  readonly #streaks = new Map<string, Streak>();

  /** Returns the pause before the next try, which is at least `everyMs`, and whether this failure is news. */
  failed(step: string, error: unknown, everyMs = 0): { pauseMs: number; isNews: boolean } {
    const before = this.#streaks.get(step);
    const isOwn = !hasCode(error, 'unavailable');
    const [failures, ownFailures] = [(before?.failures ?? 0) + 1, (before?.ownFailures ?? 0) + Number(isOwn)];
    const pauseMs = Math.max(everyMs, Math.min(firstPauseMs * 2 ** (failures - 1), longestPauseMs));
    const retryAt = performance.now() + pauseMs;
    this.#streaks.set(step, { failures, ownFailures, retryAt, forgetAt: retryAt + forgetAfterMs });
    return { pauseMs, isNews: failures === 1 || (isOwn && ownFailures === 1) };
  }

  succeeded(step: string): void {
    this.#streaks.delete(step);
  }

  isPaused(step: string): boolean {
    return (this.#streaks.get(step)?.retryAt ?? 0) > performance.now();
  }

  /** Whether some step keeps failing for a reason that is not the database's. */
  anyLasts(): boolean {
    for (const [step, { forgetAt }] of this.#streaks)
      if (forgetAt < performance.now()) this.#streaks.delete(step);
    return [...this.#streaks.values()].some(({ ownFailures }) => ownFailures >= lastingAfter);
  }
}
