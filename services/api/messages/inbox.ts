import { NIL } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import type { Page } from '../../../shared/contract/schemas/messages.js';
import type { Queryable } from '../../../shared/db/database.js';
import { type StoredMessage, storedMessage, toMessage } from '../../../shared/messages/stored.js';
import { lockRoom } from '../../../shared/rooms/lock.js';
import { resolveRoom } from '../../../shared/rooms/resolve.js';
import type { Operations } from '../call.js';
import { holdUntil } from '../signals/hold.js';

interface Position {
  createdAt: Date;
  roomId: string;
  seq: string;
}

const start: Position = { createdAt: new Date(0), roomId: NIL, seq: '0' };

const positionOf = `
  SELECT m.created_at, m.room_id, m.seq FROM messages m
  WHERE m.id = $2 AND EXISTS (SELECT FROM members WHERE room_id = m.room_id AND identity_id = $1)`;

// The last seq of room `r` that is read or was on an earlier page. Within a room `created_at` never
// falls, so it is found by halving, and a late page costs no more than the first.
const lastPassed = `(
  WITH RECURSIVE bounds (low, high) AS (
    SELECT mine.read_seq, r.last_seq
    UNION ALL
    SELECT CASE WHEN ahead THEN low ELSE middle END, CASE WHEN ahead THEN middle - 1 ELSE high END
    FROM bounds, LATERAL (SELECT high - (high - low) / 2 AS middle) half, LATERAL (
      SELECT (SELECT (created_at, room_id, seq) > ($2, $3::uuid, $4::bigint) FROM messages
        WHERE room_id = r.id AND seq <= middle ORDER BY seq DESC LIMIT 1) AS ahead OFFSET 0) probe
    WHERE low < high)
  SELECT max(low) FROM bounds)`;

// The rooms that earlier pages have begun, and as many of the next ones as could each have a message on this page.
const roomsWithUnread = `
  (SELECT mine.room_id, ${lastPassed} AS after_seq
   FROM members mine CROSS JOIN LATERAL (SELECT id, last_seq FROM rooms WHERE id = mine.room_id AND last_at >= $2 OFFSET 0) r
   WHERE mine.identity_id = $1 AND mine.open AND mine.unread_at IS NOT NULL AND (mine.unread_at, mine.room_id) <= ($2, $3))
  UNION ALL
  (SELECT room_id, read_seq FROM members
   WHERE identity_id = $1 AND open AND unread_at IS NOT NULL AND (unread_at, room_id) > ($2, $3)
     AND EXISTS (SELECT FROM messages_for($1, room_id, read_seq, 1) OFFSET 0)
   ORDER BY unread_at, room_id LIMIT $5)`;

// Since `created_at` never falls, this order keeps each room's own.
const unread = `
  SELECT (SELECT ${storedMessage} FROM messages m WHERE m.room_id = page.room_id AND m.seq = page.seq) AS message
  FROM (
    SELECT news.created_at, room.room_id, news.seq
    FROM (${roomsWithUnread} OFFSET 0) room CROSS JOIN LATERAL messages_for($1, room.room_id, room.after_seq, $5) news
    ORDER BY 1, 2, 3 LIMIT $5) page
  ORDER BY page.created_at, page.room_id, page.seq`;

const acknowledge = `
  UPDATE members SET read_seq = greatest(read_seq, $3)
  WHERE room_id = $1 AND identity_id = $2 AND $3 <= (SELECT last_seq FROM rooms WHERE id = $1) RETURNING read_seq`;

export const inboxOperations = {
  async 'inbox.read'({ after, limit, waitMs }, call) {
    const { db, caller } = call;
    const [position] =
      after === undefined ? [start] : await db.query<Position>(positionOf, [caller.id, after]);
    if (!position)
      throw new TmError('message_not_found', '"after" must be the "next" of an earlier page of the inbox.');
    return holdUntil(call, {
      topics: [`identity:${caller.id}`],
      waitMs,
      look: () => readUnread(db, caller.id, position, limit),
      isNews: (page) => page.messages.length > 0,
    });
  },

  'inbox.ack': ({ room, seq }, { db, caller }) =>
    db.transaction(async (tx) => {
      const { id } = await resolveRoom(tx, caller.id, room);
      // A send that finds the room marked as unread leaves the mark alone, and so must not be overlooked.
      await lockRoom(tx, id);
      const [acknowledged] = await tx.query<{ readSeq: string }>(acknowledge, [id, caller.id, seq]);
      if (!acknowledged)
        throw new TmError(
          'message_not_found',
          `That room has no message ${seq} yet. "tm inbox" shows what is unread.`,
        );
      return { conversationId: id, readSeq: acknowledged.readSeq };
    }),
} satisfies Partial<Operations>;

async function readUnread(
  db: Queryable,
  identityId: string,
  { createdAt, roomId, seq }: Position,
  limit: number,
): Promise<Page> {
  const rows = await db.query<{ message: StoredMessage }>(unread, [
    identityId,
    createdAt,
    roomId,
    seq,
    limit + 1,
  ]);
  const messages = rows.slice(0, limit).map(({ message }) => toMessage(message));
  return { messages, next: rows.length > limit ? (messages.at(-1)?.messageId ?? null) : null };
}
