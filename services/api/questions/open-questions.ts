import type { Queryable } from '../../../shared/db/database.js';

const addressedTo = `
  SELECT q.message_id FROM members mine
  JOIN messages m ON m.room_id = mine.room_id AND m.attention = 'question'
  JOIN questions q ON q.message_id = m.id AND q.state = 'open'
  WHERE mine.identity_id = $1 AND $1 = ANY(q.addressees)`;

/** It reads the agent's whole history, so it is only for when its set of runtimes changes. */
export async function openQuestionsTo(db: Queryable, agentId: string): Promise<string[]> {
  return (await db.query<{ messageId: string }>(addressedTo, [agentId])).map(({ messageId }) => messageId);
}
