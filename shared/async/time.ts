export const hourMs = 3_600_000;
export const dayMs = 24 * hourMs;

/** The start of the UTC hour or day that holds the time. */
export function startOf(time: Date, unitMs: number): Date {
  return new Date(Math.floor(time.getTime() / unitMs) * unitMs);
}

export function endOf(time: Date, unitMs: number): Date {
  return later(startOf(time, unitMs), unitMs);
}

export function later(time: Date, byMs: number): Date {
  return new Date(time.getTime() + byMs);
}

export function earliest(...times: (Date | null | undefined)[]): Date | null {
  return times.reduce<Date | null>((first, time) => (time && (!first || time < first) ? time : first), null);
}

/** Whole milliseconds until that reading of `performance.now()`. Never below 0, which no timer takes. */
export function msUntil(reading: number): number {
  return Math.max(0, Math.ceil(reading - performance.now()));
}
