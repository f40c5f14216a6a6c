import { useLayoutEffect, useState } from 'preact/hooks';
import { Bell } from '../../../../shared/async/bell.js';
import { isPassingFault } from '../../../../shared/contract/errors.js';
import { useViewer } from './viewer.js';

export interface Live<Value> {
  /** Absent until it has loaded, and after a lasting fault. A passing one leaves the last value. */
  value?: Value;
  error?: unknown;
}

const shortestRestMs = 250;
const retryMs = 2000;
const idleMs = 3_600_000;

/**
 * Loads a value, and again after each refresh and when `inputs` change. One load runs at a time and is
 * followed by a rest that grows with its cost, so a flood of signals makes only a trickle of requests.
 */
export function useLive<Value>(
  load: () => Promise<Value>,
  inputs: unknown[],
  /** For a value that can change with no signal: how soon to look again. */
  againInMs: (value: Value) => number | undefined = () => undefined,
  /** For a value with a signal of its own. Returns how to stop listening. */
  listen?: (onSignal: () => void) => () => void,
): Live<Value> {
  const viewer = useViewer();
  const [live, setLive] = useState<Live<Value>>({});

  // A plain effect would wait for a frame before each load.
  useLayoutEffect(() => {
    const bell = new Bell();
    const gone = new AbortController();
    const ring = () => void (document.hidden || bell.ring());
    const subscriptions = [viewer.onRefresh(ring), listen?.(ring)];

    /** Returns how long its result is good for. */
    async function look(): Promise<number> {
      try {
        const value = await load();
        if (!gone.signal.aborted) setLive({ value });
        return againInMs(value) ?? idleMs;
      } catch (error) {
        const passing = isPassingFault(error);
        if (!gone.signal.aborted) setLive(({ value }) => (passing && value ? { value } : { error }));
        return passing ? (error.retryAfterMs ?? retryMs) : idleMs;
      }
    }

    void (async () => {
      while (!gone.signal.aborted) {
        const start = performance.now();
        const goodForMs = await look();
        const restMs = Math.min(shortestRestMs + 2 * (performance.now() - start), retryMs);
        await new Promise((resolve) => setTimeout(resolve, restMs));
        await bell.wait(goodForMs, gone.signal);
      }
    })();
    return () => {
      gone.abort();
      subscriptions.forEach((end) => end?.());
    };
  }, [viewer, ...inputs]);

  return live;
}
