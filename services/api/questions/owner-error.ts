import type { QuestionStatus } from '../../../shared/contract/schemas/questions.js';
import type { Queryable } from '../../../shared/db/database.js';

const lastError = `
  SELECT j.last_error FROM jobs j
  WHERE j.message_id = $1 AND j.last_error IS NOT NULL
    AND (SELECT owner_id FROM identities WHERE id = (SELECT agent_id FROM runtimes WHERE id = j.runtime_id)) = $2
  ORDER BY j.updated_at DESC LIMIT 1`;

/** Adds why a question failed, if that lies with one of the reader's own agents. */
export async function withOwnerError(
  db: Queryable,
  status: QuestionStatus,
  readerId: string,
): Promise<QuestionStatus> {
  const [job] = await db.query<{ lastError: string }>(lastError, [status.messageId, readerId]);
  return { ...status, ...job };
}
