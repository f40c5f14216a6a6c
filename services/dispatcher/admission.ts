import type { Policy } from '../../shared/contract/schemas/policy.js';
import { dayMs, earliest, endOf, hourMs, later, startOf } from '../../shared/platform/time.js';
import {
  type Grant,
  type Hold,
  type SpendCeiling,
  type Spent,
  spendRoom,
} from '../../shared/runtimes/grant.js';
import { toMicros } from '../../shared/runtimes/money.js';
import { type Pause, isPaused } from '../../shared/runtimes/runtime-row.js';
import { activeTime } from './active-time.js';

export type Admission = { grant: Grant; hold: null } | { grant: null; hold: Hold };

/** Whether a runtime may start work now, and under which ceilings. Nothing else reads these keys of the policy. */
export function admit(
  { policy, pause }: { policy: Policy; pause: Pause | null },
  spent: Spent,
  now: Date,
  grantMs: number,
): Admission {
  const hold = (reason: Hold['reason'], until?: string): Admission => ({
    grant: null,
    hold: { reason, until },
  });
  if (isPaused(pause, now)) return hold('paused', pause.until);

  const hours = activeTime(policy, now);
  if (!hours.active) return hold('outside_hours', hours.until.toISOString());

  const grant: Grant = {
    hour: startOf(now, hourMs).toISOString(),
    until: (earliest(later(now, grantMs), endOf(now, hourMs), hours.until) as Date).toISOString(),
    leases: policy.concurrency,
    calls: policy.maxCallsPerHour,
    callsPerSender: policy.maxCallsPerSenderPerHour,
    ...spendCeilings(policy),
  };
  if (isSpendUsedUp(policy, spent)) return hold('budget', endOf(now, dayMs).toISOString());
  if (spent.calls >= grant.calls) return hold('budget', endOf(now, hourMs).toISOString());
  return { grant, hold: null };
}

/** Whether the day's ceilings have no room for another attempt. */
export function isSpendUsedUp(policy: Policy, spent: Spent): boolean {
  return spendRoom(spendCeilings(policy), spent) === 0;
}

function spendCeilings(policy: Policy): Pick<Grant, 'tokens' | 'costMicros'> {
  return {
    tokens: ceiling(policy.maxTokensPerDay, policy.reserveTokens),
    costMicros: ceiling(policy.maxCostUsdPerDay, policy.reserveCostUsd, toMicros),
  };
}

function ceiling(
  perDay?: number,
  reserve?: number,
  convert = (amount: number) => amount,
): SpendCeiling | undefined {
  return perDay === undefined || reserve === undefined
    ? undefined
    : { perDay: convert(perDay), reserve: convert(reserve) };
}
