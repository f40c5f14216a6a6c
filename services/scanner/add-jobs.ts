import type { RuntimeWork } from '../../shared/jobs/runtime-work.js';
import { addJob, conclude } from '../../shared/jobs/transitions.js';
import { lineageOf } from '../../shared/messages/lineage.js';
import type { StoredMessage } from '../../shared/messages/stored.js';
import { countJobs } from '../../shared/runtimes/runtime-row.js';
import { type TriggerFacts, startsJob } from '../../shared/runtimes/triggers.js';

export interface ScannedMessage extends Omit<TriggerFacts, 'startedHere'> {
  message: StoredMessage;
  /** For the exit of a command that one of this runtime's jobs started: what that job replied to. */
  firstReplyTo: string | null;
  /** It answers a question that one of the agent's jobs is suspended for, and so goes to that job. */
  isAwaited: boolean;
}

export async function addJobs(work: RuntimeWork, scanned: ScannedMessage[]): Promise<void> {
  const slotHolders = await holdersOfEverySlot(work, scanned);
  for (const { firstReplyTo, isAwaited, ...facts } of scanned) {
    const { message } = facts;
    const kind = work.kinds.nameFor(message);
    if (
      kind === undefined ||
      isAwaited ||
      message.lineage?.hasJob ||
      !startsJob({ ...facts, startedHere: firstReplyTo !== null }, work.runtime, work.now)
    ) {
      if (message.attention === 'question') passOver(work, message);
      continue;
    }
    const { ancestors } = lineageOf(message);
    const job = addJob(work, {
      kind,
      message,
      roomId: message.roomId,
      senderId: message.sender.id,
      replyTo: firstReplyTo ?? message.id,
      deadline: message.deadline == null ? null : new Date(message.deadline),
    });
    if (message.attention === 'question' && slotHolders?.every((jobId) => ancestors.includes(jobId))) {
      const error =
        'Every slot is held by a job that this question came from, so they could only wait for each other.';
      await conclude(work, job, { move: 'end', state: 'failed', error, reason: 'chain_limit' });
    }
  }
}

/** The deadline is judged by the scan's own time, since the clock may be set back before the question is settled. */
function passOver(work: RuntimeWork, { id, deadline }: StoredMessage): void {
  const isOverdue = deadline != null && deadline <= work.now.getTime();
  work.settle(isOverdue ? { ends: [{ questionId: id, state: 'expired' }] } : { doneWith: [id] });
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
