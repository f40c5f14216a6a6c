import { setTimeout as sleep } from 'node:timers/promises';

/** Telegram asks for one message a second in a chat, and allows short bursts. */
const burst = 3;

/** Returns a function that resolves when the next message may go. */
export function pacer(everyMs: number): (signal: AbortSignal) => Promise<void> {
  let freeAt = 0;
  return async (signal) => {
    const now = performance.now();
    freeAt = Math.max(freeAt, now) + everyMs;
    const waitMs = freeAt - now - burst * everyMs;
    if (waitMs > 0) await sleep(waitMs, undefined, { signal });
  };
}
