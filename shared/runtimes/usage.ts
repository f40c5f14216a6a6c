import type { Queryable } from '../db/database.js';
import { hourMs, startOf } from '../platform/time.js';
import type { Spent } from './grant.js';

// The whole day, whose later hours hold something once the clock has been set back.
const spentToday = `
  WITH moment AS MATERIALIZED (SELECT date_trunc('hour', coalesce($2, tm_now()), 'UTC') AS at)
  SELECT (SELECT at FROM moment) AS hour, coalesce(sum(calls) FILTER (WHERE hour = (SELECT at FROM moment)), 0)::float8 AS calls,
    coalesce(sum(charged_tokens), 0)::float8 AS tokens, coalesce(sum(charged_cost_micros), 0)::float8 AS cost_micros,
    coalesce(sum(calls - priced), 0)::float8 AS unpriced
  FROM usage_hours WHERE runtime_id = $1 AND hour >= (SELECT date_trunc('day', at, 'UTC') FROM moment)
    AND hour < (SELECT date_trunc('day', at, 'UTC') + interval '24 hours' FROM moment)`;

type SpentToday = Spent & { hour: Date; unpriced: number };

/** With no time given, it reads the clock. */
export async function readSpent(db: Queryable, runtimeId: string, now?: Date): Promise<SpentToday> {
  const [spent] = await db.query<SpentToday>(spentToday, [runtimeId, now]);
  return spent as SpentToday;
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
