import { setMaxListeners } from 'node:events';

/** Calls `listener` when any of the signals has aborted. Returns the function that stops listening. */
export function onAbort(signals: (AbortSignal | undefined)[], listener: () => void): () => void {
  const given = signals.filter((signal) => signal !== undefined);
  for (const signal of given) {
    // A program may run any number of workers under one signal.
    setMaxListeners(0, signal);
    signal.addEventListener('abort', listener);
  }
  if (given.some((signal) => signal.aborted)) listener();
  return () => given.forEach((signal) => signal.removeEventListener('abort', listener));
}
