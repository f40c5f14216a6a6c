import type { Policy } from '../../shared/contract/schemas/policy.js';
import type { WaitCause } from '../../shared/contract/schemas/waits.js';
import { earliest, endOf, hourMs, later, startOf } from '../../shared/async/time.js';
import { activeTime } from '../../shared/runtimes/active-time.js';
import { type Grant, type Hold, type Spent, spendRoom } from '../../shared/runtimes/grant.js';
import { type Terms, holdsOf, spendCeilings } from '../../shared/runtimes/holds.js';

export type Admission = { grant: Grant; hold: null } | { grant: null; hold: Hold };

/** Askers are shown a hold, so it does not say which ceiling or whose pause. */
const vaguely: Partial<Record<WaitCause, Hold['reason']>> = {
  paused: 'paused',
  quota: 'paused',
  outside_hours: 'outside_hours',
};

/** Whether a runtime may start work now, and under which ceilings. */
export function admit(terms: Terms, spent: Spent, now: Date, grantMs: number): Admission {
  const [first] = holdsOf(terms, spent, now);
  if (first) return { grant: null, hold: { reason: vaguely[first.cause] ?? 'budget', until: first.until } };

  const { policy } = terms;
  const until = earliest(later(now, grantMs), endOf(now, hourMs), activeTime(policy, now).until) as Date;
  const grant: Grant = {
    hour: startOf(now, hourMs).toISOString(),
    until: until.toISOString(),
    leases: policy.concurrency,
    calls: policy.maxCallsPerHour,
    callsPerSender: policy.maxCallsPerSenderPerHour,
    ...spendCeilings(policy),
  };
  return { grant, hold: null };
}

/** Whether the day's ceilings have no room for another attempt. */
export function isSpendUsedUp(policy: Policy, spent: Spent): boolean {
  return spendRoom(spendCeilings(policy), spent) === 0;
}
