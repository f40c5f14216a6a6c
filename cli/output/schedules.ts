import type { Room } from '../../shared/contract/schemas/rooms.js';
import type { Schedule } from '../../shared/contract/schemas/schedules.js';
import { doubtAboutZone } from '../../shared/contract/time-zones.js';
import { cutToBytes } from '../../shared/text/text.js';
import { lines, localTime, oneLine, table } from './format.js';

const previewBytes = 40;

export function describeAdded({ id, cron, timeZone, nextAt }: Schedule, tm: string): string {
  const time = nextAt && `${localTime(nextAt, { seconds: !cron })}, your time`;
  if (!time) return 'It has already run.';
  return lines(
    cron ? `Scheduled for "${cron}" in ${timeZone}. The next run is at ${time}.` : `Scheduled for ${time}.`,
    `To call it off: ${tm} schedules remove ${id}`,
  );
}

export function describeSchedules(schedules: Schedule[], rooms: Room[]): string {
  const names = new Map(rooms.map(({ id, name }) => [id, name]));
  return table([
    ['ID', 'TO', 'WHEN', 'NEXT', 'TEXT', ''],
    ...schedules.map(({ id, conversationId, cron, timeZone, nextAt, text, lastError }) => [
      id,
      names.get(conversationId) ?? '(closed)',
      cron ? `${cron} (${timeZone})` : 'once',
      nextAt ? localTime(nextAt) : 'never',
      preview(oneLine(text)),
      lastError ? `Not sent: ${lastError}` : doubtAboutZone(timeZone ?? 'UTC'),
    ]),
  ]);
}

function preview(text: string): string {
  const start = cutToBytes(text, previewBytes);
  return start === text ? text : `${start}…`;
}
