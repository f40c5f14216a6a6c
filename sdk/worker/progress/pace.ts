// It imports nothing, since a handler's thread loads it too.

/** More events than this in a second are only counted where they come from, so that a flood costs the worker little. */
const eventsPerSecond = 5000;

/** `admits` says whether one more event may pass. `flush` reports those that could not. */
export function createPace(report: (dropped: { type: 'dropped'; count: number }) => void) {
  let [since, passed, count] = [-Infinity, 0, 0];

  function flush(): void {
    if (count > 0) report({ type: 'dropped', count });
    count = 0;
  }

  function admits(): boolean {
    const now = performance.now();
    if (now - since >= 1000) {
      [since, passed] = [now, 0];
      flush();
    }
    if (++passed > eventsPerSecond) count += 1;
    return passed <= eventsPerSecond;
  }

  return { admits, flush };
}
