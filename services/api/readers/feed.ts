// What lies after a reader's position. It is read from the rooms themselves, so a send does nothing for it.
import { type OwnerEventKind, ownerEventKinds } from '../../../shared/contract/news-kinds.js';
import type { FeedEntry } from '../../../shared/contract/schemas/readers.js';
import type { Queryable } from '../../../shared/db/database.js';
import { type StoredMessage, storedMessage, toMessage } from '../../../shared/messages/stored.js';

interface Row {
  message: StoredMessage;
  question: FeedEntry['question'] | null;
}

/** A change is stamped before it commits, and no transaction that posts a message lasts as long as this. */
export const quietSinceNow = `tm_now() - interval '1 hour'`;

// In a group that was joined later, the reader starts at its own beginning.
const place = `coalesce(
  (SELECT seq FROM reader_places WHERE reader_id = reader.id AND room_id = mine.room_id),
  (SELECT seq FROM messages WHERE room_id = mine.room_id AND created_at < reader.created_at ORDER BY seq DESC LIMIT 1), 0)`;

const questionOf = `
  SELECT json_strip_nulls(json_build_object('messageId', q.message_id, 'conversationId', q.room_id, 'open', q.state = 'open',
    'tookMs', greatest(0, floor(1000 * extract(epoch FROM m.created_at - asked.created_at))),
    'askedOf', (SELECT name FROM identities WHERE id = q.addressees[1]), 'hook', asked.lineage -> 'hook' -> 'name'))
  FROM questions q CROSS JOIN LATERAL (SELECT created_at, lineage FROM messages WHERE id = q.message_id OFFSET 0) asked
  WHERE q.message_id = CASE WHEN m.lineage ? 'request' THEN m.id
      WHEN m.event ->> 'kind' = 'outcome' THEN (m.event ->> 'messageId')::uuid ELSE m.reply_to END
    AND CASE WHEN m.lineage ? 'request' THEN $2 = ANY(q.addressees)
      ELSE q.asker_id = $2 AND (m.event IS NOT NULL OR q.answer_id = m.id) END`;

// Since `created_at` never falls within a room, a page holds the next messages of each.
const feed = `
  SELECT ${storedMessage} AS message, (${questionOf}) AS question
  FROM (
    SELECT news.created_at, room.room_id, news.seq
    FROM (
      SELECT mine.room_id, ${place} AS after_seq FROM readers reader CROSS JOIN LATERAL (
        SELECT room_id FROM members WHERE identity_id = $2 AND open
          AND changed_at >= CASE WHEN reader.quiet_since <= (SELECT tm_now()) THEN reader.quiet_since ELSE '-infinity' END
        OFFSET 0) mine
      WHERE reader.id = $1 OFFSET 0) room
    CROSS JOIN LATERAL messages_for($2, room.room_id, room.after_seq, $3) news
    ORDER BY 1, 2, 3 LIMIT $3) page
  CROSS JOIN LATERAL (SELECT * FROM messages WHERE room_id = page.room_id AND seq = page.seq OFFSET 0) m
  ORDER BY page.created_at, page.room_id, page.seq`;

// With the feed looked at in the same statement, so that no jump of the clock falls between the two.
const moveQuietSince = `
  UPDATE readers r SET quiet_since = ${quietSinceNow}
  WHERE id = $1 AND quiet_since NOT BETWEEN tm_now() - interval '2 hours' AND tm_now() AND NOT EXISTS (
    SELECT FROM readers reader JOIN members mine ON mine.identity_id = reader.identity_id AND mine.open
    WHERE reader.id = $1 AND EXISTS (SELECT FROM messages_for(reader.identity_id, mine.room_id, ${place}, 1) OFFSET 0))`;

export async function readFeed(
  db: Queryable,
  readerId: string,
  identityId: string,
  limit: number,
): Promise<FeedEntry[]> {
  const rows = await db.query<Row>(feed, [readerId, identityId, limit]);
  return rows.map((row) => ({
    kind: kindOf(row, identityId),
    message: toMessage(row.message),
    question: row.question ?? undefined,
    projectId: row.message.lineage?.notice?.projectId,
  }));
}

/** Lets later reads leave out the rooms in which nothing happens. It writes about once an hour. */
export async function noteQuiet(db: Queryable, readerId: string): Promise<void> {
  await db.query(moveQuietSince, [readerId]);
}

function kindOf(
  { message: { event, lineage, erased }, question }: Row,
  identityId: string,
): FeedEntry['kind'] {
  if (event && erased) return 'message';
  if (event?.kind === 'outcome') return event.state === 'cancelled' ? 'message' : 'failed';
  if (event)
    return ownerEventKinds.includes(event.kind as OwnerEventKind)
      ? (event.kind as OwnerEventKind)
      : 'message';
  if (lineage?.notice?.requesterId === identityId) return lineage.notice.kind;
  if (!question) return 'message';
  return lineage?.request ? 'approval' : 'answered';
}
