import { ProcessServer } from '../test/support/process-server.js';

export function percentile(samples, fraction) {
  return samples.toSorted((a, b) => a - b)[
    Math.min(samples.length - 1, Math.floor(samples.length * fraction))
  ];
}

/** A row's `value`, `low` and `high`. */
export function spread(samples) {
  return { value: percentile(samples, 0.5), low: Math.min(...samples), high: Math.max(...samples) };
}

/** In milliseconds. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The three services, each in its own process with the product's defaults, on a new database. */
export async function withServer(work, settings = {}) {
  const server = new ProcessServer({ sweepMs: undefined, ...settings });
  try {
    return await work(await server.open());
  } finally {
    await server.close();
  }
}

/** A policy that never holds a benchmark back. */
export const unlimited = { maxCallsPerHour: 10_000_000 };
