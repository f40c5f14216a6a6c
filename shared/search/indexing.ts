// Brings rooms' search entries up to their last messages, one page at a time.
import type { Attachment } from '../contract/schemas/attachments.js';
import type { Database, Transaction } from '../db/database.js';
import { wordsOf } from '../text/search-words.js';

const indexPageMessages = 500;

export interface Lag {
  roomId: string;
  /** Its messages that have yet to be indexed. */
  behind: number;
}

/** The SQL for `behind`, given a room's id. */
export const behindIn = (room: string) =>
  `((SELECT last_seq FROM rooms r WHERE r.id = ${room}) - coalesce((SELECT seq FROM search_cursors c WHERE c.room_id = ${room}), 0))::float8`;

const lockCursors = `
  INSERT INTO search_cursors SELECT id, 0 FROM unnest($1::uuid[]) id ORDER BY id
  ON CONFLICT (room_id) DO UPDATE SET seq = search_cursors.seq WHERE false`;

// A statement after the lock, so that it cannot read what an erasing has just removed.
const takePage = `
  WITH wanted AS (
    SELECT room_id, count, (SELECT seq FROM search_cursors c WHERE c.room_id = w.room_id) AS after
    FROM unnest($1::uuid[], $2::int[]) w (room_id, count)
  ), moved AS (
    INSERT INTO search_cursors
    SELECT room_id, least(after + count, (SELECT last_seq FROM rooms WHERE id = room_id)) FROM wanted
    ON CONFLICT (room_id) DO UPDATE SET seq = excluded.seq)
  SELECT m.* FROM wanted w CROSS JOIN LATERAL (
    SELECT created_at::text AS at, seq, id, room_id, sender_id, text, files FROM messages
    WHERE room_id = w.room_id AND seq > w.after AND seq <= w.after + w.count OFFSET 0) m`;

const addEntries = `
  INSERT INTO search_entries
  SELECT * FROM json_to_recordset($1) AS e(at timestamptz, seq bigint, id uuid, "roomId" uuid, "senderId" uuid, words text)`;

/** Indexes one page, the rooms that are least behind first. Resolves to whether any is still behind. */
export async function indexPage(db: Database, lags: Lag[]): Promise<boolean> {
  const counts = new Map<string, number>();
  let left = indexPageMessages;
  for (const { roomId, behind } of lags.toSorted((one, other) => one.behind - other.behind)) {
    if (left > 0) counts.set(roomId, Math.min(behind, left));
    left -= behind;
  }
  if (counts.size === 0) return false;
  await db.transaction(async (tx) => {
    // A crash takes the cursor back with the entries, and they are made again.
    tx.write(`SELECT set_config('synchronous_commit', 'off', true)`, []);
    lockEntries(tx, [...counts.keys()]);
    type Row = { text: string; files: Attachment[] | null };
    const rows = await tx.query<Row>(takePage, [[...counts.keys()], [...counts.values()]]);
    const entries = rows.flatMap(({ text, files, ...place }) => {
      const parts = [text, ...(files ?? []).map(({ name }) => name)]
        .map((part) => wordsOf(part).join(' '))
        .filter(Boolean);
      // No phrase runs on from the text into a file's name.
      return parts.length > 0 ? { ...place, words: ` ${parts.join(' | ')} ` } : [];
    });
    tx.write(addEntries, [JSON.stringify(entries)]);
  });
  return left < 0;
}

export function lockEntries(tx: Transaction, roomIds: string[]): void {
  tx.write(lockCursors, [roomIds]);
}
