// A report by day and agent, laid out for a chart and its table.
import { dayMs } from '../../../../shared/async/time.js';
import type { UsageReport, UsageSums } from '../../../../shared/contract/schemas/owners.js';
import { describeCost } from '../../../../shared/words/cost.js';
import { dollars, shortFigure } from '../format.js';

export interface Sums {
  cost: number;
  tokens: number;
  calls: number;
  unpriced: number;
}
export type Measure = Exclude<keyof Sums, 'unpriced'>;

export interface Share {
  key: string;
  name: string;
  total: Sums;
  /** One for each of the days. */
  daily: Sums[];
}

/** As many as can be told apart by colour. */
const mostShares = 6;

export const formats = { cost: dollars, tokens: shortFigure, calls: shortFigure };

export function describe(sums: Sums, measure: Measure): string {
  return measure === 'cost'
    ? describeCost(sums.cost, sums.unpriced, dollars)
    : formats[measure](sums[measure]);
}

export function sumOf(all: Sums[]): Sums {
  const sum = (name: keyof Sums) => all.reduce((total, sums) => total + sums[name], 0);
  return { cost: sum('cost'), tokens: sum('tokens'), calls: sum('calls'), unpriced: sum('unpriced') };
}

function sumsOf({ reportedUsd, estimatedUsd, inputTokens, outputTokens, calls, unpriced }: UsageSums): Sums {
  return { cost: reportedUsd + estimatedUsd, tokens: inputTokens + outputTokens, calls, unpriced };
}

export function daysOf({ since }: UsageReport, count: number): string[] {
  return Array.from({ length: count }, (_, index) =>
    new Date(Date.parse(since) + index * dayMs).toISOString().slice(0, 10),
  );
}

/** The agents, dearest first. Those beyond the colours share one. */
export function sharesOf({ rows }: UsageReport, days: string[]): Share[] {
  const byAgent = new Map<string, Omit<Share, 'total'>>();
  for (const { agent, day = '', ...sums } of rows) {
    if (!agent || !days.includes(day)) continue;
    const share = byAgent.get(agent.id) ?? {
      key: agent.id,
      name: agent.name,
      daily: days.map(() => sumOf([])),
    };
    share.daily[days.indexOf(day)] = sumsOf(sums);
    byAgent.set(agent.id, share);
  }
  const all = [...byAgent.values()]
    .map((share) => ({ ...share, total: sumOf(share.daily) }))
    .sort((a, b) => b.total.cost - a.total.cost || b.total.calls - a.total.calls);
  if (all.length <= mostShares) return all;
  const rest = all.splice(mostShares - 1);
  const daily = days.map((_, index) => sumOnDay(rest, index));
  return [...all, { key: 'others', name: `${rest.length} others`, daily, total: sumOf(daily) }];
}

export function sumOnDay(shares: Share[], index: number): Sums {
  return sumOf(shares.flatMap(({ daily }) => daily[index] ?? []));
}

/** A round figure that is no less, for the top of a chart. */
export function roundedUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 3, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}
