import { type StoredMessage, storedMessage, toMessage } from '../../../shared/messages/stored.js';
import type { Operations } from '../call.js';

// Ids grow with time, and each room gives no more than the page could hold.
const waiting = `
  SELECT (SELECT ${storedMessage} FROM messages m WHERE m.id = page.message_id) AS message
  FROM (
    SELECT q.message_id FROM members mine CROSS JOIN LATERAL (
      SELECT message_id FROM questions
      WHERE room_id = mine.room_id AND state = 'open' AND addressees <> '{}' AND $1 = ANY(addressees)
        AND (deadline IS NULL OR deadline > tm_now())
        AND NOT EXISTS (SELECT FROM request_copies WHERE message_id = questions.message_id OFFSET 0)
      ORDER BY seq DESC LIMIT $2) q
    WHERE mine.identity_id = $1 AND mine.open ORDER BY 1 DESC LIMIT $2) page
  ORDER BY page.message_id DESC`;

export const waitingOperations = {
  async 'questions.waiting'({ limit }, { db, caller }) {
    const rows = await db.query<{ message: StoredMessage }>(waiting, [caller.id, limit]);
    return rows.map(({ message }) => toMessage(message));
  },
} satisfies Partial<Operations>;
