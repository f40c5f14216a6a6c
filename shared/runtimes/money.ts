// Money is summed as whole millionths of a dollar, never in floating point.

/** Rounded up, so that many tiny costs cannot add up to nothing. */
export function toMicros(usd: number): number {
  // 0.07 * 1e6 is 70000.00000000001, which must not become 70001.
  return Math.ceil(Number((usd * 1e6).toFixed(3)));
}

export function toUsd(micros: number): number {
  return micros / 1e6;
}
