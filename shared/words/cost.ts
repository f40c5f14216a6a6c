import type { Runtime } from '../contract/schemas/runtimes.js';

export function dollars(amount: number): string {
  return `$${amount.toFixed(6).replace(/0{1,4}$/, '')}`;
}

/** A sum that leaves out `unpriced` attempts, so that what is unknown never reads as free. */
export function describeCost(costUsd: number, unpriced = 0, format = dollars): string {
  if (unpriced === 0) return format(costUsd);
  return costUsd === 0 ? 'unknown' : `at least ${format(costUsd)}`;
}

/** The same for a day. Under a ceiling the sum is exact, since it holds the reservations of those attempts. */
export function unpricedInBudget({ policy, unpricedToday }: Runtime): number {
  return policy.maxCostUsdPerDay === undefined ? unpricedToday : 0;
}
