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

/** Runs each of the named functions once a round, in turn. Returns each one's results under its name. */
export async function interleaved(rounds, runs) {
  const results = Object.fromEntries(Object.keys(runs).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, run] of Object.entries(runs)) results[name].push(await run());
  return results;
}

/** The spread of the ratios within each round. */
export function ratios(samples, against) {
  return { ...spread(samples.map((sample, round) => sample / against[round])), unit: '×' };
}
