import type { Queryable } from '../db/database.js';
import { hourMs, startOf } from '../async/time.js';
import type { Spent } from './grant.js';

// The whole day, whose later hours hold something once the clock has been set back.
export const spentAt = (time: string, runtimeId = '$1') => `(
  SELECT json_build_object('hour', extract(epoch FROM at) * 1000, 'calls', calls, 'tokens', tokens, 'costMicros', cost, 'unpriced', unpriced)
  FROM (SELECT date_trunc('hour', ${time}, 'UTC') AS at OFFSET 0) moment, LATERAL (
    SELECT coalesce(sum(calls) FILTER (WHERE hour = at), 0) AS calls, coalesce(sum(charged_tokens), 0) AS tokens,
      coalesce(sum(charged_cost_micros), 0) AS cost, coalesce(sum(calls - priced), 0) AS unpriced
    FROM usage_hours WHERE runtime_id = ${runtimeId} AND hour >= date_trunc('day', at, 'UTC')
      AND hour < date_trunc('day', at, 'UTC') + interval '24 hours') today)`;

/** `hour` is the one that `calls` are of, in epoch milliseconds. */
export type SpentToday = Spent & { hour: number; unpriced: number };

/** The SQL for the `SpentToday` of the runtime `$1`, for a statement that is sent before the time of its lock is known. */
export const spentNow = spentAt('tm_now()');

async function readSpent(db: Queryable, runtimeId: string, now: Date): Promise<SpentToday> {
  const [row] = await db.query<{ spent: SpentToday }>(`SELECT ${spentAt('$2::timestamptz')} AS spent`, [
    runtimeId,
    now,
  ]);
  return row?.spent as SpentToday;
}

/** What `spentNow` gave, unless the hour has turned between the two readings of the clock. */
export async function spentAsOf(
  db: Queryable,
  runtimeId: string,
  now: Date,
  read: SpentToday,
): Promise<SpentToday> {
  return read.hour === startOf(now, hourMs).getTime() ? read : readSpent(db, runtimeId, now);
}

/** This hour's calls, by sender. */
export async function readSenderCalls(
  db: Queryable,
  runtimeId: string,
  now: Date,
): Promise<Map<string, number>> {
  const rows = await db.query<{ senderId: string; calls: number }>(
    'SELECT sender_id, calls FROM sender_calls WHERE runtime_id = $1 AND hour = $2',
    [runtimeId, startOf(now, hourMs)],
  );
  return new Map(rows.map(({ senderId, calls }) => [senderId, calls]));
}

export function sendersOverShare(calls: Map<string, number>, share = Infinity): string[] {
  return [...calls].filter(([, count]) => count >= share).map(([senderId]) => senderId);
}
