/** Runs `work` for as long as `progress` keeps changing. */
export async function whileItAdvances(
  withinMs: number,
  progress: () => Promise<unknown>,
  work: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const stalled = new AbortController();
  let [last, since]: [unknown, number] = [undefined, performance.now()];
  const timer = setInterval(() => {
    progress().then(
      (now) => {
        if (now !== last) [last, since] = [now, performance.now()];
      },
      () => undefined,
    );
    if (performance.now() - since > withinMs)
      stalled.abort(
        new Error(
          `it has made no progress for ${withinMs / 1000} s. Look for a held lock, and check the network.`,
        ),
      );
  }, withinMs / 30);
  await work(stalled.signal).finally(() => clearInterval(timer));
}
