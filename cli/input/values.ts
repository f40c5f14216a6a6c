// Parsers for what people type after a flag. Commander names the flag in their errors.
import { InvalidArgumentError } from 'commander';
import { doubtAboutNumber } from '../../shared/text/numbers.js';

const unitMs = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

function durationMs(text: string): number | undefined {
  if (text === '0') return 0;
  if (!/^(\d{1,12}(\.\d+)?(ms|s|m|h|d))+$/.test(text)) return undefined;
  const parts = [...text.matchAll(/([\d.]+)(ms|s|m|h|d)/g)];
  return Math.round(
    parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * unitMs[unit as keyof typeof unitMs], 0),
  );
}

/** In milliseconds. */
export function duration(text: string): number {
  const ms = durationMs(text.trim());
  if (ms === undefined)
    throw new InvalidArgumentError('Give a duration with its unit, such as 90s, 10m, 2h or 30d.');
  return ms;
}

export type Moment = { at: string; inMs?: undefined } | { inMs: number; at?: undefined };

/** A duration from now, or an ISO time with its zone. */
export function moment(text: string): Moment {
  const inMs = durationMs(text.trim().replace(/^\+/, ''));
  if (inMs !== undefined) return { inMs };
  const [, day, clock, zone] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/.exec(
      text.trim().toUpperCase(),
    ) ?? [];
  if (day === undefined)
    throw new InvalidArgumentError('Give a duration such as 10m, or a time such as 2030-01-31T09:00:00Z.');
  if (zone === undefined)
    throw new InvalidArgumentError(
      `A time needs its zone, as in ${day}T${clock ?? '09:00'}Z or ${day}T${clock ?? '09:00'}+03:00.`,
    );
  const offset = zone.replace(
    /^([+-]\d\d):?(\d\d)?$/,
    (_, hours: string, minutes = '00') => `${hours}:${minutes}`,
  );
  const time = new Date(`${day}T${clock}${offset}`);
  // Date rolls 30 February over into March.
  if (Number.isNaN(time.getTime()) || !new Date(day).toISOString().startsWith(day))
    throw new InvalidArgumentError('There is no such time.');
  return { at: time.toISOString() };
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function dollars(text: string): number {
  const amount = /^\$?\d{1,6}(\.\d+)?$/.test(text.trim()) ? Number(text.replace('$', '')) : 0;
  const doubt = doubtAboutNumber(text.trim().replace('$', ''));
  if (doubt) throw new InvalidArgumentError(`${doubt}.`);
  if (amount < 0.01) throw new InvalidArgumentError('Give at least 0.01 dollars, such as 5 or 2.50.');
  return amount;
}

/** It stays a string, since a JavaScript number would round a large one. */
export function seq(text: string): string {
  const [, digits] = /^#?0*(\d{1,19})$/.exec(text.trim()) ?? [];
  if (digits === undefined)
    throw new InvalidArgumentError("Give a message's number in its room, such as 12.");
  return digits;
}

/** For a flag that may be repeated, or given a list with commas. */
export function several(text: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...text
      .split(',')
      .map((item) => item.trim())
      .filter((item) => item !== ''),
  ];
}

/** For a flag that may be repeated, and whose value may hold a comma. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function positiveNumber(text: string): number {
  const number = wholeNumber(text);
  if (number === 0) throw new InvalidArgumentError('Give a number above 0.');
  return number;
}
