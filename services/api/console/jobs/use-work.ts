import { hasCode } from '../../../../shared/contract/errors.js';
import type { JobRecord } from '../../../../shared/contract/schemas/job-records.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { QuestionStatus } from '../../../../shared/contract/schemas/questions.js';
import { type Live, useLive } from '../data/use-live.js';
import { useViewer } from '../data/viewer.js';

/** The work on a message, as far as the viewer may see it. */
export interface Work {
  /** For the agent and its owner. */
  job?: JobRecord;
  otherJobs: JobRecord[];
  /** For the members of its room. */
  message?: Message;
  question?: QuestionStatus;
}

/** Whoever only asked gets no signal when the other side pauses or loses its worker. */
const lookAtOpenEveryMs = 3000;

function unlessUnseen(error: unknown): undefined {
  if (!hasCode(error, 'question_not_found', 'room_not_found', 'message_not_found')) throw error;
}

export function useWork(messageId: string, runtimeId?: string): Live<Work> {
  const viewer = useViewer();

  async function read(): Promise<Work> {
    const [jobs, question] = await Promise.all([
      viewer.call('jobs.ofMessage', { messageId }),
      viewer.call('questions.status', { messageId }).catch(unlessUnseen),
    ]);
    const job = jobs.find(({ runtime }) => runtimeId === undefined || runtime.id === runtimeId);
    const room = (job ?? question)?.conversationId;
    const message = room
      ? await viewer.call('messages.get', { room, messageId }).catch(unlessUnseen)
      : undefined;
    return { job, otherJobs: jobs.filter((other) => other !== job), message, question };
  }

  return useLive(read, [messageId, runtimeId], ({ job, question }) =>
    !job && (question?.state === 'waiting' || question?.state === 'running') ? lookAtOpenEveryMs : undefined,
  );
}
