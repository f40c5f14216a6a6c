import type { Allowance } from '../../../shared/contract/schemas/jobs.js';
import { type Usage, usage } from '../../../shared/contract/schemas/results.js';
import type { Spend } from '../stream/events.js';
import type { PriceList } from './prices.js';

/** Unknown if any part is. Rounded, since sums of prices gather binary dust. */
function total(parts: (number | undefined)[]): number | undefined {
  const sum = parts.reduce<number>((soFar, part) => soFar + (part ?? NaN), 0);
  return Number.isNaN(sum) ? undefined : Math.round(sum * 1e9) / 1e9;
}

/** Figures that cannot be true are unknown, which is no reason to lose an answer. */
function known(figures: Usage): Usage | undefined {
  const given = Object.entries(figures).filter(([, value]) => value !== undefined);
  return given.length > 0 ? usage.safeParse(Object.fromEntries(given)).data : undefined;
}

export function usageOf({ modelCalls, tokens, costUsd }: Spend, priceOf: PriceList): Usage | undefined {
  const estimate = costUsd === undefined ? tokens && total(tokens.map(priceOf)) : undefined;
  return known({
    modelCalls,
    inputTokens: tokens && total(tokens.map(({ input }) => input)),
    outputTokens: tokens && total(tokens.map(({ output }) => output)),
    costUsd: costUsd === undefined ? estimate : total([costUsd]),
    estimated: estimate ? true : undefined,
  });
}

/** Of several runs in one attempt. */
export function sumOfUsage(runs: (Usage | undefined)[]): Usage | undefined {
  if (runs.length === 1) return runs[0];
  const sum = (field: Exclude<keyof Usage, 'estimated'>) => total(runs.map((run) => run?.[field]));
  return known({
    modelCalls: sum('modelCalls'),
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    costUsd: sum('costUsd'),
    estimated: sum('costUsd') && runs.some((run) => run?.estimated) ? true : undefined,
  });
}

/** What is left of an allowance. A figure below zero has been passed. */
export function allowanceLeft({ tokens, costUsd }: Allowance = {}, used: Usage = {}): Allowance {
  return {
    tokens: total([tokens, -(used.inputTokens ?? 0), -(used.outputTokens ?? 0)]),
    costUsd: total([costUsd, -(used.costUsd ?? 0)]),
  };
}

export function passesAllowance(allowance: Allowance | undefined, used: Usage | undefined): boolean {
  return Object.values(allowanceLeft(allowance, used)).some((left) => left < 0);
}
