import { limits } from '../../../shared/contract/limits.js';
import type { RoomPosition } from '../../../shared/contract/schemas/rooms.js';
import type { Operations } from '../call.js';

// A change is stamped before it commits, so the next call must look back to the start of the oldest
// transaction that is writing. Of one under another role, PostgreSQL tells only that it exists.
const horizon = `
  SELECT tm_now() - (clock_timestamp() - least(now(), min(coalesce(xact_start, now() - interval '10 minutes')))) AS next,
    $1 <= tm_now() AS is_past
  FROM pg_stat_get_activity(NULL)
  WHERE backend_xid IS NOT NULL AND usesysid IS NOT NULL AND datid = (SELECT oid FROM pg_database WHERE datname = current_database())`;

const changed = `
  SELECT room_id AS id, last_seq, last_at, read_seq
  FROM members, LATERAL (SELECT last_seq, last_at FROM rooms WHERE id = room_id OFFSET 0) room
  WHERE identity_id = $1 AND changed_at >= date_trunc('second', $2::timestamptz) AND open
  ORDER BY changed_at LIMIT ${limits.pageItems + 1}`;

type PositionRow = Omit<RoomPosition, 'lastAt'> & { lastAt: Date };
type Horizon = { next: Date; isPast: boolean | null };

export const changeOperations = {
  async 'rooms.changes'({ since }, { db, caller }) {
    // The horizon first: what commits between the two is then in this answer or the next.
    const [{ next, isPast }] = (await db.query<Horizon>(horizon, [since])) as [Horizon];
    const rows = isPast ? await db.query<PositionRow>(changed, [caller.id, since]) : undefined;
    const rooms = rows?.map((row) => ({ ...row, lastAt: row.lastAt.toISOString() }));
    return { rooms: rooms && rooms.length <= limits.pageItems ? rooms : null, next: next.toISOString() };
  },
} satisfies Partial<Operations>;
