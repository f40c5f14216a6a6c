import { DateTime } from 'luxon';
import { type ActiveWindow, type Policy, weekdays } from '../contract/schemas/policy.js';
import { endOf, hourMs, later, startOf } from '../async/time.js';

const minuteMs = 60_000;

/** Whether jobs may start now, and a time by which that must be asked again. */
export interface ActiveTime {
  active: boolean;
  until: Date;
}

export function activeTime(policy: Pick<Policy, 'activeHoursUTC' | 'activeWindows'>, now: Date): ActiveTime {
  return policy.activeWindows.length > 0
    ? inWindows(policy.activeWindows, now)
    : inHours(policy.activeHoursUTC, now);
}

function inHours(hours: number[], now: Date): ActiveTime {
  const isActive = (time: Date) => hours.length === 0 || hours.includes(time.getUTCHours());
  let until = endOf(now, hourMs);
  if (isActive(now)) return { active: true, until };
  while (!isActive(until)) until = later(until, hourMs);
  return { active: false, until };
}

/**
 * A window is open whenever the zone's wall clock reads a time inside it. So the hour that spring
 * skips is never open, and the hour that autumn repeats is open both times.
 */
function inWindows(windows: ActiveWindow[], now: Date): ActiveTime {
  const isActive = (time: Date) => windows.some((window) => isOpen(window, time));
  const nextChange = (time: Date) =>
    new Date(Math.min(...windows.map((window) => nextEdge(window, time).getTime())));
  let until = nextChange(now);
  if (isActive(now)) return { active: true, until };
  while (!isActive(until)) until = nextChange(until);
  return { active: false, until };
}

function minutesOf(clockTime: string): number {
  return Number(clockTime.slice(0, 2)) * 60 + Number(clockTime.slice(3));
}

function isOpen({ days, from, to, timeZone }: ActiveWindow, time: Date): boolean {
  const local = DateTime.fromJSDate(time, { zone: timeZone });
  const minute = local.hour * 60 + local.minute;
  const opensOn = (daysAgo: number) =>
    days.some((day) => weekdays.indexOf(day) === (local.weekday + 6 - daysAgo) % 7);
  const [opens, closes] = [minutesOf(from), minutesOf(to)];
  if (opens < closes) return opensOn(0) && minute >= opens && minute < closes;
  return (opensOn(0) && minute >= opens) || (opensOn(1) && minute < closes);
}

/** The next time at which the wall clock reaches `from` or `to`, or jumps. */
function nextEdge({ from, to, timeZone }: ActiveWindow, time: Date): Date {
  const local = DateTime.fromJSDate(time, { zone: timeZone });
  const minute = local.hour * 60 + local.minute;
  const minutesTo = (edge: string) => ((minutesOf(edge) - minute + 1439) % 1440) + 1;
  const thisMinute = startOf(time, minuteMs);
  const offsetAfter = (minutes: number) => local.zone.offset(later(thisMinute, minutes * minuteMs).getTime());
  let [unchanged, edge] = [0, Math.min(minutesTo(from), minutesTo(to))];
  if (offsetAfter(edge) !== local.offset) {
    // The clocks change before the edge: find that minute by halving.
    while (edge - unchanged > 1) {
      const middle = Math.floor((unchanged + edge) / 2);
      if (offsetAfter(middle) === local.offset) unchanged = middle;
      else edge = middle;
    }
  }
  return later(thisMinute, edge * minuteMs);
}
