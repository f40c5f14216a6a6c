// What a runtime's own terms hold against starting a job. The dispatcher decides by it, and people are shown it.
import type { Policy } from '../contract/schemas/policy.js';
import type { Wait } from '../contract/schemas/waits.js';
import { dayMs, endOf, hourMs } from '../async/time.js';
import { activeTime } from './active-time.js';
import { type Grant, type SpendCeiling, type Spent, spendRoom } from './grant.js';
import { toMicros, toUsd } from './money.js';
import { type Pause, isPaused } from './runtime-row.js';

export interface Terms {
  policy: Policy;
  pause: Pause | null;
}

/** Every one that applies: the pause, the hours, the day's ceilings, and then the hour's. */
export function holdsOf({ policy, pause }: Terms, spent: Spent, now: Date): Wait[] {
  const holds: Wait[] = [];
  if (isPaused(pause, now))
    holds.push({ cause: pause.until ? 'quota' : 'paused', until: pause.until, note: pause.note });

  const hours = activeTime(policy, now);
  if (!hours.active) holds.push({ cause: 'outside_hours', until: hours.until.toISOString() });

  const { tokens, costMicros } = spendCeilings(policy);
  const until = endOf(now, dayMs).toISOString();
  if (costMicros && spendRoom({ costMicros }, spent) === 0) {
    const [used, ceiling, needs] = [spent.costMicros, costMicros.perDay, costMicros.reserve].map(toUsd);
    holds.push({ cause: 'cost_per_day', until, used, ceiling, needs });
  }
  if (tokens && spendRoom({ tokens }, spent) === 0) {
    const needs = tokens.reserve;
    holds.push({ cause: 'tokens_per_day', until, used: spent.tokens, ceiling: tokens.perDay, needs });
  }
  if (spent.calls >= policy.maxCallsPerHour) {
    const figures = { used: spent.calls, ceiling: policy.maxCallsPerHour };
    holds.push({ cause: 'calls_per_hour', until: endOf(now, hourMs).toISOString(), ...figures });
  }
  return holds;
}

export function spendCeilings(policy: Policy): Pick<Grant, 'tokens' | 'costMicros'> {
  return {
    tokens: ceilingOf(policy.maxTokensPerDay, policy.reserveTokens),
    costMicros: ceilingOf(policy.maxCostUsdPerDay, policy.reserveCostUsd, toMicros),
  };
}

function ceilingOf(
  perDay?: number,
  reserve?: number,
  convert = (amount: number) => amount,
): SpendCeiling | undefined {
  return perDay === undefined || reserve === undefined
    ? undefined
    : { perDay: convert(perDay), reserve: convert(reserve) };
}
