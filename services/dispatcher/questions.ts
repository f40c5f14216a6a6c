// What is due on questions themselves, whichever runtimes they went to.
import { v7 as uuid } from 'uuid';
import type { Database } from '../../shared/db/database.js';
import { postMessages } from '../../shared/messages/post.js';
import type { Outcome } from '../../shared/questions/outcome.js';
import { continueReview } from '../../shared/questions/reviews.js';
import { settleQuestions } from '../../shared/questions/settle.js';
import { lockRoom } from '../../shared/rooms/lock.js';

const batchSize = 500;

const overdue = `
  SELECT message_id FROM questions WHERE state = 'open' AND deadline <= (SELECT tm_now()) ORDER BY deadline LIMIT ${batchSize}`;

const noticesDue = `SELECT message_id, room_id, asker_id, state, reason FROM questions WHERE notice = 'due' LIMIT ${batchSize}`;

/** Resolves to whether there may be more. */
export async function expireQuestions(db: Database): Promise<boolean> {
  const rows = await db.query<{ messageId: string }>(overdue);
  const ends = rows.map(({ messageId }) => ({ questionId: messageId, state: 'expired' as const }));
  if (ends.length > 0) await db.transaction((tx) => settleQuestions(tx, { ends }));
  return rows.length === batchSize;
}

/** Ends the questions that a change of runtimes has left to nobody. Resolves to whether there may be more. */
export function reviewQuestions(db: Database): Promise<boolean> {
  return db.transaction(async (tx) => {
    const doneWith = await continueReview(tx);
    await settleQuestions(tx, { doneWith });
    return doneWith !== undefined;
  });
}

/**
 * Tells askers who wanted it that a question ended with no answer. Whoever ends a question holds its
 * lock and so may lock no room, which is why the event is posted here, afterwards.
 */
export async function postOutcomeNotices(db: Database): Promise<boolean> {
  const due = await db.query<Outcome & { messageId: string; roomId: string; askerId: string }>(noticesDue);
  for (const { messageId, roomId, askerId, state, reason } of due) {
    await db.transaction(async (tx) => {
      await lockRoom(tx, askerId);
      const mine = await tx.query(
        `UPDATE questions SET notice = 'posted' WHERE message_id = $1 AND notice = 'due' RETURNING 1`,
        [messageId],
      );
      if (mine.length === 0) return;
      const event = {
        kind: 'outcome' as const,
        messageId,
        conversationId: roomId,
        state,
        ...(reason && { reason }),
      };
      const text = `Your question ${messageId} ended without an answer: ${state}${reason ? ` (${reason})` : ''}.`;
      await postMessages(tx, [{ id: uuid(), roomId: askerId, senderId: askerId, text, event }]);
    });
  }
  return due.length === batchSize;
}
