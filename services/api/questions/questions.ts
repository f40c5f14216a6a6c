import { TmError } from '../../../shared/contract/errors.js';
import type { QuestionReason, QuestionStatus } from '../../../shared/contract/schemas/questions.js';
import { type JobSpend, spendOfMessage } from '../../../shared/jobs/job-spend.js';
import type { JobKinds } from '../../../shared/jobs/runtime-work.js';
import type { StoredFile } from '../../../shared/files/uploads.js';
import { fileFields } from '../../../shared/messages/stored.js';
import type { EndState } from '../../../shared/questions/outcome.js';
import { answerFiles, answerText, questionStateNow } from '../../../shared/questions/read.js';
import { settleQuestions } from '../../../shared/questions/settle.js';
import { resolveRoom } from '../../../shared/rooms/resolve.js';
import { toUsd } from '../../../shared/runtimes/money.js';
import type { Call, Operations } from '../call.js';
import { holdUntil } from '../signals/hold.js';
import { connectedWorkers } from '../signals/presence.js';
import { addresseeCounts } from './addressees.js';
import { withOwnerError } from './owner-error.js';
import { withOwnerWaits } from './owner-waits.js';
import { type Addressed, progressOf } from './progress.js';
import { runningAttempt } from './running.js';

interface ProgressRow {
  state: EndState | 'open';
  reason: QuestionReason | null;
  now: Date;
  runtimes: Addressed[] | null;
}

interface QuestionRow extends ProgressRow {
  roomId: string;
  askerId: string;
  settled: boolean;
  reply: string | null;
  answerId: string | null;
  files: StoredFile[] | null;
  changes: QuestionStatus['changes'] | null;
  chain: JobSpend | null;
  addressees: QuestionStatus['addressees'] | null;
}

const progressColumns = (reader: string) => `${questionStateNow} AS state, q.reason, tm_now() AS now,
    CASE WHEN q.state = 'open' THEN ARRAY(
      SELECT json_build_object('id', r.id, 'pause', r.pause, 'hold', r.hold,
        'ownAgentId', (SELECT CASE WHEN owner_id = ${reader} THEN id END FROM identities WHERE id = r.agent_id),
        'scanned', EXISTS (SELECT FROM cursors WHERE runtime_id = r.id AND room_id = q.room_id AND seq >= q.seq),
        'hasWorker', ${connectedWorkers} + coalesce((r.job_counts ->> 'running')::int, 0) > 0,
        'job', (SELECT json_build_object('kind', kind, 'state', state, 'failures', failures,
          'deferred', deferred AND ready_at > tm_now(), 'running', ${runningAttempt(reader)})
          FROM jobs WHERE message_id = q.message_id AND runtime_id = r.id))
      FROM runtimes r WHERE r.agent_id = ANY(q.addressees)) END AS runtimes`;

const inPage = `
  SELECT q.message_id, ${progressColumns('$4::uuid')}
  FROM (SELECT id, seq FROM messages WHERE room_id = $1 AND seq > $2 ORDER BY seq LIMIT $3) page
    JOIN questions q ON q.message_id = page.id
  ORDER BY page.seq`;

const read = `
  SELECT q.room_id, q.asker_id, q.state <> 'open' AS settled, ${progressColumns('$2::uuid')}, ${answerText} AS reply, q.answer_id,
    ${addresseeCounts} AS addressees, ${answerFiles} AS files,
    (SELECT changes FROM messages WHERE id = q.answer_id) AS changes,
    CASE WHEN q.asker_id = $2 AND q.parent_job_id IS NULL THEN ${spendOfMessage('q.message_id')} END AS chain
  FROM questions q
  WHERE q.message_id = $1 AND (SELECT open FROM members WHERE room_id = q.room_id AND identity_id = $2)`;

export const questionOperations = {
  async 'questions.list'({ room, after, limit }, { db, kinds, caller }) {
    const { id } = await resolveRoom(db, caller.id, room);
    const rows = await db.query<ProgressRow & { messageId: string }>(inPage, [id, after, limit, caller.id]);
    return rows.map((row) => ({ messageId: row.messageId, ...toProgress(row, kinds) }));
  },

  async 'questions.status'({ messageId, waitMs, state, reason }, call) {
    const seen = await holdUntil(call, {
      topics: [`question:${messageId}`],
      waitMs,
      async look() {
        const row = await readQuestion(call, messageId);
        return { status: toStatus(messageId, row, call.kinds), runtimes: row.runtimes };
      },
      isNews: ({ status }) =>
        (status.state !== 'waiting' && status.state !== 'running') ||
        (state !== undefined && (status.state !== state || status.reason !== reason)),
    });
    if (seen.status.state === 'failed') return withOwnerError(call.db, seen.status, call.caller.id);
    return seen.status.state === 'waiting'
      ? withOwnerWaits(call.db, seen.status, seen.runtimes)
      : seen.status;
  },

  async 'questions.cancel'({ messageId }, call) {
    const { askerId } = await readQuestion(call, messageId);
    if (askerId !== call.caller.id)
      throw new TmError('forbidden', 'Only the one who asked a question can cancel it.');
    await call.db.transaction((tx) =>
      settleQuestions(tx, { ends: [{ questionId: messageId, state: 'cancelled' }] }),
    );
    return toStatus(messageId, await readQuestion(call, messageId), call.kinds);
  },
} satisfies Partial<Operations>;

async function readQuestion(call: Call, messageId: string): Promise<QuestionRow> {
  const { db, caller } = call;
  const [row] = await db.query<QuestionRow>(read, [messageId, caller.id]);
  if (!row)
    throw new TmError(
      'question_not_found',
      `No room of yours has a question ${messageId}. Only what was sent with --ask or "tm ask" has a state.`,
    );
  if (row.settled || row.state !== 'expired') return row;
  // An answer that came in time may be committing at this moment. Only the question's lock can tell.
  await db.transaction((tx) => settleQuestions(tx, { ends: [{ questionId: messageId, state: 'expired' }] }));
  return readQuestion(call, messageId);
}

function toProgress(
  { state, reason, runtimes, now }: ProgressRow,
  kinds: JobKinds,
): Pick<QuestionStatus, 'state' | 'reason'> {
  return state === 'open' ? progressOf(runtimes ?? [], now, kinds) : { state, reason: reason ?? undefined };
}

function toStatus(messageId: string, row: QuestionRow, kinds: JobKinds): QuestionStatus {
  const running = row.runtimes?.find(({ job }) => job?.running)?.job?.running;
  const status: QuestionStatus = {
    messageId,
    conversationId: row.roomId,
    ...toProgress(row, kinds),
    running: running ? { forMs: running.forMs, step: running.step || undefined } : undefined,
    reply: row.reply ?? undefined,
    replyMessageId: row.answerId ?? undefined,
    ...fileFields(row.files),
    ...(row.changes && { changes: row.changes }),
    addressees: row.addressees ?? undefined,
  };
  if (!row.chain) return status;
  const { costMicros, reported, priced, ...counts } = row.chain;
  return {
    ...status,
    chain: { ...counts, costUsd: toUsd(costMicros), unpriced: counts.calls - priced || undefined },
  };
}
