import { Bell } from '../async/bell.js';
import type { Logger } from './log.js';
import { Setbacks } from './setbacks.js';

export interface Loop {
  firstRun: Promise<void>;
  runNow(): void;
  /** Resolves once the run in progress has ended. */
  stop(): Promise<void>;
}

/** Runs `step` now and then every `everyMs`, or after the milliseconds that it returns. After a failure it backs off. */
export function startLoop(
  name: string,
  log: Logger,
  everyMs: number,
  step: () => Promise<number | void>,
  setbacks = new Setbacks(),
): Loop {
  const bell = new Bell();
  const stopping = new AbortController();

  async function run(): Promise<number> {
    try {
      const delayMs = await step();
      setbacks.succeeded(name);
      return delayMs ?? everyMs;
    } catch (error) {
      const { pauseMs, isNews } = setbacks.failed(name, error, everyMs);
      if (isNews) log.warn({ err: error, loop: name }, 'a background step failed; it will be tried again');
      return pauseMs;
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
