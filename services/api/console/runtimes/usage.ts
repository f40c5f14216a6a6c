import type { RuntimeStats } from '../../../../shared/contract/schemas/runtimes.js';

export const hourMs = 3_600_000;
const dayMs = 24 * hourMs;

export interface Usage {
  /** When each of the last 24 hours began. */
  hours: number[];
  calls: number[];
  /** The next two add up through each UTC day, since that is what their ceilings bound. */
  tokens: number[];
  costUsd: number[];
  /** Attempts in those hours whose cost is unknown. */
  unpriced: number;
}

export function usageOf(counted: RuntimeStats['hours'], now: number): Usage {
  const rows = counted.map((row) => ({ ...row, start: Date.parse(row.hour) }));
  // The browser's clock may lag the server's.
  const last = Math.max(now - (now % hourMs), ...rows.map(({ start }) => start));
  const hours = Array.from({ length: 24 }, (_, index) => last - (23 - index) * hourMs);
  const series = (field: keyof Omit<Usage, 'hours'>, periodMs: number) =>
    hours.map((hour) =>
      rows
        .filter(({ start }) => start <= hour && start >= hour - (hour % periodMs))
        .reduce((sum, row) => sum + row[field], 0),
    );
  return {
    hours,
    calls: series('calls', hourMs),
    tokens: series('tokens', dayMs),
    costUsd: series('costUsd', dayMs),
    unpriced: series('unpriced', hourMs).reduce((sum, count) => sum + count),
  };
}
