import { Bell } from '../async/bell.js';
import type { Logger } from './log.js';

export interface Loop {
  firstRun: Promise<void>;
  runNow(): void;
  /** Resolves once the run in progress has ended. */
  stop(): Promise<void>;
}

/** Runs `step` now and then every `everyMs`, or after the milliseconds that it returns. It outlives failures. */
export function startLoop(
  name: string,
  log: Logger,
  everyMs: number,
  step: () => Promise<number | void>,
): Loop {
  const bell = new Bell();
  const stopping = new AbortController();
  let failing = false;

  async function run(): Promise<number> {
    try {
      const delayMs = await step();
      failing = false;
      return delayMs ?? everyMs;
    } catch (error) {
      if (!failing) log.warn({ err: error, loop: name }, 'a background step failed; it will be tried again');
      failing = true;
      return everyMs;
    }
  }

  const first = Promise.resolve().then(run);
  const ended = first.then(async (firstDelayMs) => {
    await bell.wait(firstDelayMs, stopping.signal);
    while (!stopping.signal.aborted) await bell.wait(await run(), stopping.signal);
  });
  return {
    firstRun: first.then(() => undefined),
    runNow: bell.ring,
    stop() {
      stopping.abort();
      return ended;
    },
  };
}
