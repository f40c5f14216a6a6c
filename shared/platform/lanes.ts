import pLimit from 'p-limit';
import { isCrowd } from './crowd.js';
import type { Logger } from './log.js';
import type { Setbacks } from './setbacks.js';

const laneCount = 4;

/**
 * Works on a few runtimes at a time, one pass each. One with more to do goes to the back of the line, so
 * a large backlog never keeps another runtime waiting for longer than one pass. A crowd waits
 * outside that line, and leaves one lane free.
 */
export class Lanes {
  readonly #limit = pLimit(laneCount);
  readonly #crowd = pLimit(laneCount - 1);
  readonly #states = new Map<string, 'crowded' | 'waiting' | 'working' | 'again'>();
  readonly #passes = new Set<Promise<void>>();
  #stopped = false;

  /** `pass` resolves to whether there is more to do. After a failure and a pause, it is for a sweep to ask again. */
  constructor(
    private readonly pass: (runtimeId: string) => Promise<boolean>,
    private readonly service: { log: Logger; setbacks: Setbacks },
  ) {}

  readonly request = (runtimeId: string, amongHowMany = 1): void => {
    const state = this.#states.get(runtimeId);
    if (state === 'working') this.#states.set(runtimeId, 'again');
    if (this.#stopped || this.service.setbacks.isPaused(runtimeId)) return;
    if (!isCrowd(amongHowMany)) {
      if (state === undefined || state === 'crowded') this.#track(this.#join(runtimeId));
    } else if (state === undefined) {
      this.#states.set(runtimeId, 'crowded');
      // Unless somebody has asked for it alone meanwhile.
      this.#track(
        this.#crowd(() => (this.#states.get(runtimeId) === 'crowded' ? this.#join(runtimeId) : undefined)),
      );
    }
  };

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.#passes);
  }

  #join(runtimeId: string): Promise<void> {
    this.#states.set(runtimeId, 'waiting');
    return this.#limit(() => this.#work(runtimeId));
  }

  #track(work: Promise<void>): void {
    const pass = work.finally(() => this.#passes.delete(pass));
    this.#passes.add(pass);
  }

  async #work(runtimeId: string): Promise<void> {
    if (this.#stopped) return;
    this.#states.set(runtimeId, 'working');
    const { log, setbacks } = this.service;
    let more = false;
    try {
      more = await this.pass(runtimeId);
      setbacks.succeeded(runtimeId);
    } catch (error) {
      if (setbacks.failed(runtimeId, error).isNews)
        log.warn({ err: error, runtimeId }, 'a pass failed; it will be tried again');
    }
    const askedAgain = this.#states.get(runtimeId) === 'again';
    this.#states.delete(runtimeId);
    if (more || askedAgain) this.request(runtimeId);
  }
}
