import type { Draft } from '../messages/post.js';
import { type Cron, nextRun } from './cron.js';

/** What each run sends. Of a deadline as an ISO time and one in milliseconds from the send, the earlier holds. */
export interface ScheduledMessage extends Pick<
  Draft,
  'text' | 'replyTo' | 'mentions' | 'lineage' | 'notify' | 'event'
> {
  attention?: 'question' | 'information';
  deadline?: string;
  deadlineInMs?: number;
}

export interface ScheduleRow {
  id: string;
  identityId: string;
  roomId: string;
  message: ScheduledMessage;
  sendAt: Date | null;
  cron: string | null;
  timeZone: string | null;
  nextAt: Date | null;
  lastRunAt: Date | null;
  lastMessageId: string | null;
  lastError: string | null;
  sendDigest: string | null;
  createdAt: Date;
  now: Date;
}

/** These are for a row of `schedules` named `s`. */
export const scheduleColumns = `
  s.id, s.identity_id, s.room_id, s.message, s.send_at, s.cron, s.time_zone, s.next_at, s.last_run_at,
  s.last_message_id, s.last_error, s.send_digest, s.created_at, tm_now() AS now`;

export const tokenLives = `EXISTS (
  SELECT FROM tokens t WHERE t.id = s.token_id AND (t.expires_at IS NULL OR t.expires_at > tm_now()))`;

/** Made by release 0.1.0, and not yet taken over from pg-boss. */
export const isUntimed =
  's.next_at IS NULL AND s.token_id IS NOT NULL AND (s.cron IS NOT NULL OR s.last_run_at IS NULL)';

export function cronOf({ cron, timeZone }: ScheduleRow): Cron | undefined {
  return cron === null || timeZone === null ? undefined : { cron, timeZone };
}

/** For an untimed schedule, it follows from the last run. */
export function nextTimeOf(schedule: ScheduleRow): Date | null {
  const { nextAt, sendAt, lastRunAt, createdAt } = schedule;
  if (nextAt) return nextAt;
  const cron = cronOf(schedule);
  if (cron) return nextRun(cron, lastRunAt ?? createdAt);
  return lastRunAt ? null : sendAt;
}
