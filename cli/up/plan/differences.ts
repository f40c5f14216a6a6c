// What differs between two sets of settings, and its words.
import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../../shared/contract/is-record.js';

export const shown = (value: unknown) =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? 'none');

export function differingKeys<Settings extends object>(
  before: Settings,
  after: Settings,
): (keyof Settings & string)[] {
  const keys = Object.keys({ ...before, ...after }) as (keyof Settings & string)[];
  return keys.filter((key) => !isDeepStrictEqual(before[key], after[key]));
}

/** The innermost values that differ, each by its dotted path, so that nobody says yes to a wall of JSON. */
export function differences(path: string, before: unknown, after: unknown): [string, unknown, unknown][] {
  if (!isRecord(before) || !isRecord(after)) return [[path, before, after]];
  return differingKeys(before, after).flatMap((key) =>
    differences(`${path}.${key}`, before[key], after[key]),
  );
}

export const describeChange = (name: string, before: unknown, after: unknown) =>
  differences(name, before, after)
    .map(([path, was, now]) => `${path}: ${shown(was)} → ${shown(now)}`)
    .join(', ');
