// Whether a model call fits under the ceilings, and with which output limit.
import type { Reservation, WorstCase } from '../../../shared/contract/schemas/meter.js';
import type { Policy } from '../../../shared/contract/schemas/policy.js';
import { toMicros, toUsd } from '../../../shared/runtimes/money.js';
import { dollars } from '../../../shared/words/cost.js';

export interface Amount {
  tokens: number;
  costMicros: number;
}

/** What counts against a ceiling, and the part of that which may still come back. */
export interface Charged {
  total: Amount;
  inFlight: Amount;
}

type Ceilings = Pick<Policy, 'maxTokensPerDay' | 'maxCostUsdPerDay' | 'maxCostUsdPerJob'>;

/** Below this an answer may well be cut short, so the call rather waits for others to be settled. */
const ampleOutputTokens = 16_000;

export function amountOf(worst: WorstCase, outputTokens: number): Amount {
  return {
    tokens: worst.inputTokens + outputTokens,
    costMicros: toMicros(worst.inputCostUsd) + Math.ceil(outputTokens * worst.usdPerOutputToken * 1e6),
  };
}

function outputThatFits(worst: WorstCase, room: Amount): number {
  const micros = room.costMicros - toMicros(worst.inputCostUsd);
  if (micros < 0) return 0;
  const affordable = worst.usdPerOutputToken > 0 ? micros / (worst.usdPerOutputToken * 1e6) : Infinity;
  const tokens = Math.floor(Math.min(affordable, room.tokens - worst.inputTokens, worst.outputTokens));
  // The division may have rounded up.
  return amountOf(worst, tokens).costMicros > room.costMicros ? tokens - 1 : tokens;
}

function fitUnder(worst: WorstCase, { total, inFlight }: Charged, usd?: number, tokens = Infinity) {
  const micros = usd === undefined ? Infinity : toMicros(usd);
  const beside = (used: Amount) =>
    outputThatFits(worst, { tokens: tokens - used.tokens, costMicros: micros - used.costMicros });
  return {
    now: beside(total),
    later: beside({
      tokens: total.tokens - inFlight.tokens,
      costMicros: total.costMicros - inFlight.costMicros,
    }),
    ever: beside({ tokens: 0, costMicros: 0 }),
  };
}

export function fit(
  worst: WorstCase,
  policy: Ceilings,
  charged: Record<'day' | 'job', Charged>,
): Reservation {
  const day = fitUnder(worst, charged.day, policy.maxCostUsdPerDay, policy.maxTokensPerDay);
  const job = fitUnder(worst, charged.job, policy.maxCostUsdPerJob);
  const least = Math.min(worst.leastOutputTokens, worst.outputTokens);
  const { tokens, costMicros } = amountOf(worst, least);
  const needs = `Its next model call could take ${dollars(toUsd(costMicros))} and ${tokens} tokens`;

  if (job.later < least) {
    const message = `The job has reached maxCostUsdPerJob, ${dollars(policy.maxCostUsdPerJob ?? 0)}. ${needs}.`;
    return { verdict: 'job_failed', message };
  }
  // To wait for tomorrow would hold up the queue for good.
  if (day.ever < least)
    return { verdict: 'job_failed', message: `${needs}, more than a whole day allows. Raise the ceiling.` };
  if (day.later < least) return { verdict: 'day_spent', message: `The day's budget is spent. ${needs}.` };

  const [now, later] = [Math.min(day.now, job.now), Math.min(day.later, job.later)];
  const ample = Math.max(least, Math.min(worst.outputTokens, ampleOutputTokens));
  if (now < (later >= ample ? ample : least)) return { verdict: 'wait' };
  // A call that is lost keeps its reservation, so one that must be lowered is not given all that is left.
  const outputTokens = now === worst.outputTokens ? now : Math.max(Math.floor(now / 2), Math.min(now, ample));
  return { verdict: 'granted', outputTokens };
}
