// When a cron expression next comes round. The parser finds times on the wall clock, as if it never
// jumped, and this file decides which moments those are.
import { type CronExpression, CronExpressionParser } from 'cron-parser';
import { IANAZone } from 'luxon';
import { TmError, messageOf } from '../contract/errors.js';
import { dayMs, hourMs } from '../async/time.js';

export interface Cron {
  cron: string;
  timeZone: string;
}

const minuteMs = 60_000;

/** The parser knows only their first three letters. */
const longNames =
  /\b((mon|tues|wednes|thurs|fri|satur|sun)day|tues|thurs?|(jan|febr)uary|march|april|june|july|august|sept|(septem|octo|novem|decem)ber)\b/gi;

/** A clock that was ahead by more than this was simply wrong, and what was sent by it counts for nothing. */
const rememberRunsMs = 3 * hourMs;

/**
 * The first run after `from`. A time that the clocks skip runs as much later as they jumped. One that
 * they repeat runs once, unless the expression is a rhythm. Throws if it has a fault or never comes round.
 */
export function nextRun({ cron, timeZone }: Cron, from: Date): Date {
  try {
    const zone = IANAZone.create(timeZone);
    if (!zone.isValid) throw new Error(`the zone ${timeZone} is unknown`);
    const runs = offsetsAround(zone, from.getTime()).map((offset) => firstRun(cron, zone, from, offset));
    return new Date(Math.min(...runs));
  } catch (error) {
    throw new TmError('invalid_schedule', `cron: ${JSON.stringify(cron)} is not valid: ${messageOf(error)}.`);
  }
}

/** The same once the clock has been set back to before the last run, which is treated like the hour that autumn repeats. */
export function nextRunAfterStep(schedule: Cron, lastRunAt: Date | null, now: Date): Date {
  const aheadMs = (lastRunAt ?? now).getTime() - now.getTime();
  const isRemembered = aheadMs > 0 && aheadMs <= rememberRunsMs && !isRhythm(parse(schedule.cron));
  return nextRun(schedule, lastRunAt && isRemembered ? lastRunAt : now);
}

/** Searches from what the wall clock would read at `from` under that offset. */
function firstRun(cron: string, zone: IANAZone, from: Date, offset: number): number {
  const wallTimes = parse(cron, from.getTime() + offset);
  const isAhead = (moment: number) => moment > from.getTime();
  // A skipped time has moved, and so may be overtaken by a later one.
  for (const moved: number[] = []; ;) {
    const wallTime = wallTimes.next().getTime();
    const candidates = offsetsAround(zone, wallTime).map((each) => wallTime - each);
    const moments = candidates.filter((moment) => moment + offsetAt(zone, moment) === wallTime);
    if (moved.some((moment) => moment <= Math.min(...candidates))) return Math.min(...moved);
    if (moments.length === 0) moved.push(...candidates.slice(0, 1).filter(isAhead));
    const run = moments.slice(0, isRhythm(wallTimes) ? undefined : 1).find(isAhead);
    if (run !== undefined) return Math.min(run, ...moved);
  }
}

function parse(cron: string, currentDate?: number): CronExpression {
  return CronExpressionParser.parse(
    cron.replace(longNames, (name) => name.slice(0, 3)),
    { tz: 'UTC', currentDate },
  );
}

/** Every hour, or several times in each of several: it means "this often", not "at this time of day". */
function isRhythm({ fields: { hour, minute } }: CronExpression): boolean {
  return hour.values.length === 24 || (hour.values.length > 1 && minute.values.length > 1);
}

/** One, or if the clocks change within a day of that time, the offsets before and after. */
function offsetsAround(zone: IANAZone, time: number): number[] {
  return [...new Set([offsetAt(zone, time - dayMs), offsetAt(zone, time + dayMs)])];
}

function offsetAt(zone: IANAZone, moment: number): number {
  return zone.offset(moment) * minuteMs;
}
