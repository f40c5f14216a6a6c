// A request lasts only as long as the attempt that made it. No finish looks for requests: readers work
// that out, and the dispatcher then writes it down.
import type { Database, Transaction } from '../db/database.js';
import { settleQuestions } from '../questions/settle.js';

const batchSize = 100;

/** The SQL for the state of the row of `requests` named `asked`, as of this moment. */
export const requestStateNow = `CASE
  WHEN asked.state <> 'waiting' THEN asked.state
  WHEN NOT (SELECT ended_at IS NULL AND expires_at > tm_now() FROM attempts
    WHERE runtime_id = asked.runtime_id AND version = asked.version) THEN 'cancelled'
  WHEN (SELECT state FROM questions WHERE message_id = asked.about_id) = 'cancelled' THEN 'cancelled'
  WHEN asked.expires_at <= tm_now() THEN 'expired'
  ELSE 'waiting' END`;

const lapsed = `
  SELECT id FROM requests asked WHERE state = 'waiting' AND ${requestStateNow} <> 'waiting' LIMIT ${batchSize}`;

// An answer that came in time may be committing. Only the row's lock can tell.
const end = `
  UPDATE requests asked SET state = ${requestStateNow} WHERE id = $1 AND state = 'waiting' RETURNING state`;

const close = `
  UPDATE request_copies SET open = false WHERE request_id = $1
  RETURNING message_id, person_id, (SELECT about_id FROM requests WHERE id = $1)`;

export function endIfLapsed(db: Database, requestId: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [ended] = await tx.query<{ state: 'waiting' | 'expired' | 'cancelled' }>(end, [requestId]);
    if (!ended || ended.state === 'waiting') return;
    const { state } = ended;
    const copies = await closeCopies(tx, requestId);
    await settleQuestions(tx, { ends: copies.map((questionId) => ({ questionId, state })) });
  });
}

/** Resolves to whether there may be more. */
export async function endLapsedRequests(db: Database): Promise<boolean> {
  const rows = await db.query<{ id: string }>(lapsed);
  for (const { id } of rows) await endIfLapsed(db, id);
  return rows.length === batchSize;
}

/** Tells all who wait for the request. Resolves to the ids of its questions, which the caller settles. */
export async function closeCopies(tx: Transaction, requestId: string): Promise<string[]> {
  const copies = await tx.query<{ messageId: string; personId: string; aboutId: string }>(close, [requestId]);
  for (const { personId, aboutId } of copies) {
    tx.notify('tm_api', `identity:${personId}`);
    tx.notify('tm_api', `question:${aboutId}`);
  }
  tx.notify('tm_api', `question:${requestId}`);
  return copies.map(({ messageId }) => messageId);
}
