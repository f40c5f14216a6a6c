import { hourMs, startOf } from '../async/time.js';

export interface SpendCeiling {
  perDay: number;
  reserve: number;
}

/**
 * The dispatcher's leave to start work. It holds absolute ceilings for a named hour, never "N more",
 * so two dispatchers write the same thing and a claim can count against it on its own.
 */
export interface Grant {
  hour: string;
  until: string;
  leases: number;
  calls: number;
  callsPerSender?: number;
  tokens?: SpendCeiling;
  costMicros?: SpendCeiling;
}

/** Why the dispatcher gives no grant. */
export interface Hold {
  reason: 'paused' | 'outside_hours' | 'budget';
  until?: string;
}

/** Calls of this hour; tokens and cost of this day, spent and reserved. */
export interface Spent {
  calls: number;
  tokens: number;
  costMicros: number;
}

export function standingGrant(grant: Grant | null, now: Date): Grant | undefined {
  return grant && now < new Date(grant.until) && grant.hour === startOf(now, hourMs).toISOString()
    ? grant
    : undefined;
}

/** How many more attempts the day's ceilings have room for. */
export function spendRoom(
  { tokens, costMicros }: Pick<Grant, 'tokens' | 'costMicros'>,
  spent: Spent,
): number {
  const room = (ceiling: SpendCeiling | undefined, unit: 'tokens' | 'costMicros') =>
    ceiling ? Math.floor((ceiling.perDay - spent[unit]) / ceiling.reserve) : Infinity;
  return Math.max(0, Math.min(room(tokens, 'tokens'), room(costMicros, 'costMicros')));
}

export function budgetRoom(grant: Grant, spent: Spent): number {
  return Math.max(0, Math.min(grant.calls - spent.calls, spendRoom(grant, spent)));
}

export function standingHold(hold: Hold | null, now: Date): Hold | undefined {
  return hold && (hold.until === undefined || now < new Date(hold.until)) ? hold : undefined;
}
