import type { Guards, Wrapper } from './wrapper.js';

const ifGuardedBy =
  (name: keyof Guards): Wrapper =>
  (attempt, next) =>
    attempt.guards?.[name]?.(attempt, next) ?? next(attempt);

export const withMeter = ifGuardedBy('meter');
export const withSandbox = ifGuardedBy('sandbox');
