import type { RuntimeWork } from '../../shared/jobs/runtime-work.js';
import { addJob, endJob } from '../../shared/jobs/transitions.js';
import { lineageOf } from '../../shared/messages/lineage.js';
import type { StoredMessage } from '../../shared/messages/stored.js';
import { countJobs } from '../../shared/runtimes/runtime-row.js';
import { type TriggerFacts, startsJob } from '../../shared/runtimes/triggers.js';

export interface ScannedMessage extends Omit<TriggerFacts, 'startedHere'> {
  message: StoredMessage;
  /** For the exit of a command that one of this runtime's jobs started: what that job replied to. */
  firstReplyTo: string | null;
}

export async function addJobs(work: RuntimeWork, scanned: ScannedMessage[]): Promise<void> {
  const slotHolders = await holdersOfEverySlot(work, scanned);
  for (const { firstReplyTo, ...facts } of scanned) {
    const { message } = facts;
    if (
      message.lineage?.hasJob ||
      !startsJob({ ...facts, startedHere: firstReplyTo !== null }, work.runtime, work.now)
    ) {
      if (message.attention === 'question') work.questions.doneWith.push(message.id);
      continue;
    }
    const { chainId, ancestors } = lineageOf(message);
    const job = addJob(work, {
      kind: message.event ? 'event' : 'message',
      messageId: message.id,
      roomId: message.roomId,
      senderId: message.sender.id,
      replyTo: firstReplyTo ?? message.id,
      chainId,
      deadline: message.deadline == null ? null : new Date(message.deadline),
    });
    if (message.attention === 'question' && slotHolders?.every((jobId) => ancestors.includes(jobId))) {
      const error =
        'Every slot is held by a job that this question came from, so they could only wait for each other.';
      endJob(work, job, 'failed', { error, reason: 'chain_limit' });
    }
  }
}

/** The running jobs, if they fill the runtime and a message on the page could descend from them. */
async function holdersOfEverySlot(
  { tx, runtime }: RuntimeWork,
  scanned: ScannedMessage[],
): Promise<string[] | undefined> {
  const full = countJobs(runtime, 'running') >= runtime.policy.concurrency;
  if (!full || !scanned.some(({ message }) => message.lineage?.ancestors.length)) return undefined;
  const leases = await tx.query<{ jobId: string }>(
    'SELECT job_id FROM attempts WHERE runtime_id = $1 AND ended_at IS NULL',
    [runtime.id],
  );
  return leases.map(({ jobId }) => jobId);
}
