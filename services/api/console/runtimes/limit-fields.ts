// The limits that the console can change, and how what was typed becomes a change of policy.
import { TmError } from '../../../../shared/contract/errors.js';
import type { Policy } from '../../../../shared/contract/schemas/policy.js';

export const limitFields = [
  { key: 'maxCostUsdPerDay', label: 'Dollars a day', blank: 'No ceiling' },
  { key: 'reserveCostUsd', label: 'Dollars set aside per attempt', blank: 'Needed with a ceiling' },
  { key: 'maxTokensPerDay', label: 'Tokens a day', blank: 'No ceiling' },
  { key: 'reserveTokens', label: 'Tokens set aside per attempt', blank: 'Needed with a ceiling' },
  { key: 'maxCallsPerHour', label: 'Calls an hour', blank: 'The default' },
  { key: 'maxCallsPerSenderPerHour', label: 'Calls an hour for one sender', blank: 'No ceiling' },
  { key: 'maxCostUsdPerJob', label: 'Dollars a job, if metered', blank: 'No ceiling' },
  { key: 'concurrency', label: 'Jobs at once', blank: 'The default' },
] as const;

export type Typed = Record<(typeof limitFields)[number]['key'], string>;

const plainly = new Intl.NumberFormat('en', { useGrouping: false, maximumFractionDigits: 20 });

export function typedOf(policy: Policy): Typed {
  const entries = limitFields.map(({ key }) => [
    key,
    policy[key] === undefined ? '' : plainly.format(policy[key]),
  ]);
  return Object.fromEntries(entries) as Typed;
}

/** Only what differs, so that a change which somebody else has made meanwhile stands. */
export function changesOf(before: Typed, after: Typed): Record<string, number | null> {
  const changed = limitFields.filter(({ key }) => after[key].trim() !== before[key]);
  return Object.fromEntries(changed.map(({ key, label }) => [key, parseAmount(after[key].trim(), label)]));
}

/** A phone's number keys may have only a comma. With three digits after it, it could mean thousands. */
function parseAmount(typed: string, label: string): number | null {
  if (typed === '') return null;
  if (/^(\d+\.?\d*|\.\d+|\d+,\d\d?)$/.test(typed)) return Number(typed.replace(',', '.'));
  throw new TmError(
    'invalid_policy',
    `${label}: write a plain number, such as 2500 or 0.5, or leave it empty.`,
  );
}
