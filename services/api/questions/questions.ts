import { TmError } from '../../../shared/contract/errors.js';
import type { QuestionReason, QuestionStatus } from '../../../shared/contract/schemas/questions.js';
import { jobsOfChain } from '../../../shared/jobs/job-row.js';
import type { EndState } from '../../../shared/questions/outcome.js';
import { answerText, questionStateNow } from '../../../shared/questions/read.js';
import { settleQuestions } from '../../../shared/questions/settle.js';
import { toUsd } from '../../../shared/runtimes/money.js';
import type { Call, Operations } from '../call.js';
import { holdUntil } from '../signals/hold.js';
import { connectedWorkers } from '../signals/presence.js';
import { type Addressed, progressOf } from './progress.js';

interface QuestionRow {
  roomId: string;
  askerId: string;
  state: EndState | 'open';
  reason: QuestionReason | null;
  reply: string | null;
  answerId: string | null;
  now: Date;
  runtimes: Addressed[] | null;
  chain: {
    calls: number;
    modelCalls: number;
    inputTokens: number;
    outputTokens: number;
    costMicros: number;
  } | null;
}

const reported = (field: string) => `'${field}', coalesce(sum((usage ->> '${field}')::bigint), 0)`;

const read = `
  SELECT q.room_id, q.asker_id, ${questionStateNow} AS state, q.reason, ${answerText} AS reply, q.answer_id, tm_now() AS now,
    CASE WHEN q.state = 'open' THEN ARRAY(
      SELECT json_build_object('pause', r.pause, 'hold', r.hold,
        'scanned', EXISTS (SELECT FROM cursors WHERE runtime_id = r.id AND room_id = q.room_id AND seq >= q.seq),
        'hasWorker', ${connectedWorkers} + coalesce((r.job_counts ->> 'running')::int, 0) > 0,
        'job', (SELECT json_build_object('kind', kind, 'state', state, 'failures', failures, 'deferred', deferred)
          FROM jobs WHERE message_id = q.message_id AND runtime_id = r.id))
      FROM runtimes r WHERE r.agent_id = ANY(q.addressees)) END AS runtimes,
    CASE WHEN q.asker_id = $2 AND q.parent_job_id IS NULL THEN (
      SELECT json_build_object('calls', coalesce(sum(calls), 0),
        ${['modelCalls', 'inputTokens', 'outputTokens', 'costMicros'].map(reported).join(', ')})
      FROM (${jobsOfChain('q.message_id')}) chain) END AS chain
  FROM questions q
  WHERE q.message_id = $1 AND (SELECT open FROM members WHERE room_id = q.room_id AND identity_id = $2)`;

export const questionOperations = {
  'questions.status': ({ messageId, waitMs, state, reason }, call) =>
    holdUntil(call, {
      topics: [`question:${messageId}`],
      waitMs,
      look: async () => toStatus(messageId, await readQuestion(call, messageId)),
      isNews: (status) =>
        (status.state !== 'waiting' && status.state !== 'running') ||
        (state !== undefined && (status.state !== state || status.reason !== reason)),
    }),

  async 'questions.cancel'({ messageId }, call) {
    const { askerId } = await readQuestion(call, messageId);
    if (askerId !== call.caller.id)
      throw new TmError('forbidden', 'Only the one who asked a question can cancel it.');
    await call.db.transaction((tx) =>
      settleQuestions(tx, { ends: [{ questionId: messageId, state: 'cancelled' }] }),
    );
    return toStatus(messageId, await readQuestion(call, messageId));
  },
} satisfies Partial<Operations>;

async function readQuestion({ db, caller }: Call, messageId: string): Promise<QuestionRow> {
  const [row] = await db.query<QuestionRow>(read, [messageId, caller.id]);
  if (!row)
    throw new TmError(
      'question_not_found',
      `No room of yours has a question ${messageId}. Only what was sent with --ask or "tm ask" has a state.`,
    );
  return row;
}

function toStatus(messageId: string, row: QuestionRow): QuestionStatus {
  const status: QuestionStatus = {
    messageId,
    conversationId: row.roomId,
    ...(row.state === 'open'
      ? progressOf(row.runtimes ?? [], row.now)
      : { state: row.state, reason: row.reason ?? undefined }),
    reply: row.reply ?? undefined,
    replyMessageId: row.answerId ?? undefined,
  };
  if (!row.chain) return status;
  const { costMicros, ...counts } = row.chain;
  return { ...status, chain: { ...counts, costUsd: toUsd(costMicros) } };
}
