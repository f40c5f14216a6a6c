// When an agent's set of runtimes changes, its open questions may have nobody left to answer them. The
// change itself looks at one page of them, since it holds the agent's rooms. The dispatcher takes the rest.
import { NIL } from 'uuid';
import type { Transaction } from '../db/database.js';

const pageSize = 100;

const page = `
  SELECT q.* FROM members mine CROSS JOIN LATERAL (
    SELECT message_id, room_id, seq, $1 = ANY(addressees) AS addressed FROM questions
    WHERE room_id = mine.room_id AND state = 'open' AND addressees <> '{}'
      AND seq > CASE WHEN mine.room_id = $2 THEN $3::bigint ELSE 0 END
    ORDER BY seq LIMIT ${pageSize}) q
  WHERE mine.identity_id = $1 AND mine.room_id >= $2 ORDER BY mine.room_id, q.seq LIMIT ${pageSize}`;

const leaveRest = 'INSERT INTO question_reviews (agent_id, room_id, seq) VALUES ($1, $2, $3)';

const takeOldest = `
  DELETE FROM question_reviews WHERE id = (SELECT id FROM question_reviews ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING agent_id, room_id, seq`;

interface Place {
  roomId: string;
  seq: string;
}

/** One page of the questions that are open to the agent, for the caller to settle as `doneWith`. */
export async function reviewQuestionsTo(
  tx: Transaction,
  agentId: string,
  after: Place = { roomId: NIL, seq: '0' },
): Promise<string[]> {
  const rows = await tx.query<Place & { messageId: string; addressed: boolean }>(page, [
    agentId,
    after.roomId,
    after.seq,
  ]);
  const last = rows[pageSize - 1];
  if (last) tx.write(leaveRest, [agentId, last.roomId, last.seq]);
  return rows.filter(({ addressed }) => addressed).map(({ messageId }) => messageId);
}

/** The next page of some review that is unfinished, or nothing if none is. */
export async function continueReview(tx: Transaction): Promise<string[] | undefined> {
  const [review] = await tx.query<Place & { agentId: string }>(takeOldest);
  return review && reviewQuestionsTo(tx, review.agentId, review);
}
