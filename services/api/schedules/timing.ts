// When a new schedule sends. The parser accepts more than this, such as seconds and random fields.
import type { Checked } from '../../../shared/contract/endpoints.js';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import { doubtAboutZone } from '../../../shared/contract/time-zones.js';
import { describeUnknown } from '../../../shared/contract/validate.js';
import { dayMs, later } from '../../../shared/async/time.js';
import type { Cron } from '../../../shared/schedules/cron.js';

type When = Pick<Checked<'schedules.add'>, 'at' | 'inMs' | 'cron' | 'timeZone'>;

const shorthands = ['@hourly', '@daily', '@weekly', '@monthly', '@yearly'];

const refuse = (fault: string) => new TmError('invalid_schedule', fault);

export function checkCron({ cron = '', timeZone = 'UTC' }: When): Cron {
  const fields = cron.split(/\s+/);
  const shown = JSON.stringify(cron);
  if (cron.startsWith('@')) {
    if (!shorthands.includes(cron)) throw refuse(`cron: ${describeUnknown('shorthand', cron, shorthands)}`);
  } else if (fields.length !== 5) {
    throw refuse(
      `cron: ${shown} needs five fields (minute, hour, day of month, month, day of week), such as "0 9 * * mon-fri".`,
    );
  } else if (/\bH\b|[=:;]/i.test(cron)) {
    throw refuse(`cron: ${shown} is not valid: a field holds numbers, names, "*", ",", "-" and "/".`);
  }
  return { cron: fields.join(' '), timeZone: checkZone(timeZone) };
}

function checkZone(timeZone: string): string {
  try {
    new Intl.DateTimeFormat('en', { timeZone }).format();
  } catch {
    const zones = Intl.supportedValuesOf('timeZone');
    throw refuse(
      `timeZone: ${describeUnknown('zone', timeZone, zones).replace(/\(known: .*/, '(it is written like Europe/Istanbul)')}`,
    );
  }
  const doubt = doubtAboutZone(timeZone);
  if (doubt) throw refuse(`timeZone: ${doubt}.`);
  return timeZone;
}

/** A time that has passed means now. */
export function checkSendTime({ at, inMs = 0 }: When, now: Date, tokenExpiresAt: Date | null): Date {
  const sendAt = later(now, at === undefined ? inMs : Math.max(0, Date.parse(at) - now.getTime()));
  if (sendAt > later(now, limits.scheduleAheadDays * dayMs))
    throw refuse(`at: is more than the limit of ${limits.scheduleAheadDays} days ahead.`);
  if (tokenExpiresAt && sendAt >= tokenExpiresAt) {
    throw refuse(
      `at: is after ${tokenExpiresAt.toISOString()}, when this token and its schedules end. Use a token that lives longer.`,
    );
  }
  return sendAt;
}
