// A job that asks others: its questions go out as it is suspended, and their answers come with its next step.
import { v7 as uuid } from 'uuid';
import { TmError } from '../../../shared/contract/errors.js';
import type { Answer } from '../../../shared/contract/schemas/jobs.js';
import type { StoredFile } from '../../../shared/files/uploads.js';
import type { LoadedJob } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { lineageUnder } from '../../../shared/messages/lineage.js';
import { fileFields } from '../../../shared/messages/stored.js';
import type { EndState } from '../../../shared/questions/outcome.js';
import { answerFiles, answerText } from '../../../shared/questions/read.js';
import { resolveAddressee } from '../../../shared/rooms/resolve.js';

const outcomes = `
  SELECT q.message_id, q.state, q.reason, ${answerFiles} AS files,
    CASE WHEN (SELECT open FROM members WHERE room_id = q.room_id AND identity_id = q.asker_id) THEN ${answerText} END AS reply
  FROM questions q WHERE q.message_id = ANY($1)`;

export async function sendQuestions(
  work: RuntimeWork,
  job: LoadedJob,
  questions: { to: string; text: string }[],
  state: unknown,
): Promise<void> {
  const senderId = work.runtime.agentId;
  job.asked = [];
  for (const { to, text } of questions) {
    const room = await resolveAddressee(work.tx, senderId, to);
    if (room.kind === 'group')
      throw new TmError(
        'invalid_result',
        `ask: ${to} is a group, where nobody has to answer. Ask one of its members.`,
      );
    const id = uuid();
    // A question back to the one who asked belongs in their thread.
    const replyTo = room.id === job.replyRoomId ? job.replyTo : undefined;
    work.post({
      id,
      roomId: room.id,
      senderId,
      text,
      replyTo,
      attention: 'question',
      deadline: job.deadline,
      lineage: { ...lineageUnder(job), awaited: true },
    });
    job.asked.push({ to, messageId: id });
  }
  job.handlerState = state === undefined ? null : JSON.stringify(state);
}

/** In the order asked. */
export async function readAnswers(
  { tx }: RuntimeWork,
  asked: NonNullable<LoadedJob['asked']>,
): Promise<Answer[]> {
  type Row = {
    messageId: string;
    state: EndState;
    reason: string | null;
    reply: string | null;
    files: StoredFile[] | null;
  };
  const rows = await tx.query<Row>(outcomes, [asked.map(({ messageId }) => messageId)]);
  return asked.map(({ to, messageId }) => {
    const { state, reason, reply, files: stored } = rows.find((row) => row.messageId === messageId) as Row;
    const { files, wholeText } = fileFields(reply === null ? null : stored);
    const answer = { to, state, reason: reason ?? undefined, reply: reply ?? undefined, messageId };
    return { ...answer, ...(files && { files }), ...(wholeText && { truncated: true }) };
  });
}
