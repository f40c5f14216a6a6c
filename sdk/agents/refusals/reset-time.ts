// When a provider's words say that a quota is lifted.
import { casual as chrono } from 'chrono-node/en';
import { DateTime, IANAZone, SystemZone } from 'luxon';

const unitMs: Record<string, number> = {
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
  mo: 2_592_000_000,
};

/** A clock time that has only just gone by is not tomorrow's: it was rounded, or the clocks differ. */
const justGoneMs = 5 * 60_000;

/** Milliseconds since 1970. A clock time with no zone is in this machine's, as the program's was. */
export function statedResetTime(text: string, now: number): number | undefined {
  const seconds = /\|(\d{10})\b/.exec(text)?.[1];
  if (seconds) return Number(seconds) * 1000;
  const phrase = /\b(?:resets?|try again|retry(?:ing)?|regain access|available again) (.{1,80})/i.exec(
    text,
  )?.[1];
  if (phrase === undefined) return undefined;
  const waitMs = durationMs(phrase);
  return waitMs > 0 ? now + waitMs : clockTime(phrase, now);
}

/** Reads "in 2 hours 5 minutes" and "after 1m6.5s". */
function durationMs(phrase: string): number {
  const amounts = /^(?:in|after) (?:about |~)?((?:[\d.]{1,12} ?[a-z]{1,12}(?: and |[ ,]{0,2})){1,4})/i.exec(
    phrase,
  )?.[1];
  let total = 0;
  for (const [, amount, unit = ''] of amounts
    ?.replace(/milli/g, 'm')
    .matchAll(/([\d.]+) ?(ms|mo|[smhdw])/g) ?? [])
    total += Number(amount) * (unitMs[unit] ?? 0);
  return total;
}

function clockTime(phrase: string, now: number): number | undefined {
  const named = /\(([\w+/-]+\/[\w+-]+)\)/.exec(phrase)?.[1];
  const zone = named && IANAZone.isValidZone(named) ? IANAZone.create(named) : SystemZone.instance;
  const since = now - justGoneMs;
  const reference = { instant: new Date(since), timezone: zone.offset(since) };
  const start = chrono.parse(phrase, reference, { forwardDate: true })[0]?.start;
  if (!start) return undefined;
  if (start.isCertain('timezoneOffset')) return start.date().getTime();
  // The zone's offset may change before then.
  const wallClock = DateTime.fromJSDate(start.date()).toUTC(zone.offset(since));
  return wallClock.setZone(zone, { keepLocalTime: true }).toMillis();
}
