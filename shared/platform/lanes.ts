import pLimit from 'p-limit';
import type { Logger } from './log.js';

const laneCount = 4;

/**
 * Works on a few runtimes at a time, in turn. One with more to do goes to the back of the line, so
 * a large backlog never keeps another runtime waiting for longer than one turn.
 */
export class Lanes {
  readonly #limit = pLimit(laneCount);
  readonly #states = new Map<string, 'waiting' | 'working' | 'again'>();
  readonly #turns = new Set<Promise<void>>();
  #stopped = false;

  /** `turn` resolves to whether there is more to do. After a failure, it is for a sweep to ask again. */
  constructor(
    private readonly turn: (runtimeId: string) => Promise<boolean>,
    private readonly log: Logger,
  ) {}

  readonly request = (runtimeId: string): void => {
    const state = this.#states.get(runtimeId);
    if (state === 'working') this.#states.set(runtimeId, 'again');
    if (state !== undefined || this.#stopped) return;
    this.#states.set(runtimeId, 'waiting');
    const turn = this.#limit(() => this.#work(runtimeId)).finally(() => this.#turns.delete(turn));
    this.#turns.add(turn);
  };

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.#turns);
  }

  async #work(runtimeId: string): Promise<void> {
    if (this.#stopped) return;
    this.#states.set(runtimeId, 'working');
    const more = await this.turn(runtimeId).catch((error: unknown) => {
      this.log.warn({ err: error, runtimeId }, 'a turn failed; it will be tried again');
      return false;
    });
    const askedAgain = this.#states.get(runtimeId) === 'again';
    this.#states.delete(runtimeId);
    if (more || askedAgain) this.request(runtimeId);
  }
}
