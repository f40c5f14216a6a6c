import type { Draft } from '../messages/post.js';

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
  lastRunAt: Date | null;
  lastMessageId: string | null;
  lastError: string | null;
  sendDigest: string | null;
  createdAt: Date;
  now: Date;
}

/** Both are for a row of `schedules` named `s`. */
export const scheduleColumns = `
  s.id, s.identity_id, s.room_id, s.message, s.send_at, s.cron, s.time_zone, s.last_run_at, s.last_message_id,
  s.last_error, s.send_digest, s.created_at, tm_now() AS now`;

export const tokenLives = `EXISTS (
  SELECT FROM tokens t WHERE t.id = s.token_id AND (t.expires_at IS NULL OR t.expires_at > tm_now()))`;
