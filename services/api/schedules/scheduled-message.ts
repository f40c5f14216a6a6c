import type { Checked } from '../../../shared/contract/endpoints.js';
import { TmError } from '../../../shared/contract/errors.js';
import type { JobSource } from '../../../shared/jobs/job-row.js';
import { resolveRecipient } from '../../../shared/rooms/resolve.js';
import type { ScheduledMessage } from '../../../shared/schedules/schedule-row.js';
import { tieToJob } from '../events/origin.js';
import type { Caller } from '../authenticate.js';
import { jobToJoin, toDraft } from '../messages/send.js';

/** What the schedule will send, checked as if it were sent now. */
export async function prepareMessage(
  source: JobSource,
  caller: Caller,
  scheduleId: string,
  { deadlineInMs, ...input }: Checked<'schedules.add'>,
): Promise<{ roomId: string; message: ScheduledMessage }> {
  const { db } = source;
  // A cron schedule would outlive any chain's limit of calls, so each of its runs starts a chain.
  const chain = input.cron === undefined ? input.chain : undefined;
  const room = await resolveRecipient(db, caller.id, input.room);
  if (room.kind === 'own') {
    // Nobody could answer a reminder, so it is never a question.
    const attention = input.kind === 'information' ? input.kind : undefined;
    const { text, replyTo } = await toDraft(db, caller, { ...input, kind: attention });
    const { lineage, origin } = await tieToJob(source, caller.id, chain);
    const event = { kind: 'schedule' as const, scheduleId, origin };
    return { roomId: room.id, message: { text, replyTo, attention, event, lineage } };
  }

  const job = chain === undefined ? undefined : await jobToJoin(source, chain);
  const { text, replyTo, mentions, notify, lineage, deadline, answersRequest } = await toDraft(
    db,
    caller,
    input,
    job,
  );
  if (answersRequest)
    throw new TmError('invalid_request', "A running job's request cannot be answered later. Answer it now.");
  const deadlines = { deadline: deadline?.toISOString(), deadlineInMs };
  return {
    roomId: room.id,
    message: { text, replyTo, attention: input.kind, mentions, notify, lineage, ...deadlines },
  };
}
