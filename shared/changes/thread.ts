// What an ordinary job's finish does to its thread's commits.
import type { ChangeReport } from '../contract/schemas/changes.js';
import type { AttemptOutcome } from '../contract/schemas/jobs.js';
import type { LoadedJob } from '../jobs/job-row.js';
import type { RuntimeWork } from '../jobs/runtime-work.js';
import type { Verdict } from '../jobs/verdict.js';
import { applyReport, isOnBranch } from './rules.js';
import { readRecorded, writeRecorded } from './store.js';

export function judgeChanges(
  work: RuntimeWork,
  job: LoadedJob,
  proposed: Verdict,
  outcome: AttemptOutcome,
): Promise<Verdict> | Verdict {
  const report = outcome.type === 'error' ? undefined : outcome.changes;
  return report ? record(work, job, proposed, report) : proposed;
}

async function record(
  { tx, runtime, now }: RuntimeWork,
  job: LoadedJob,
  proposed: Verdict,
  report: ChangeReport,
): Promise<Verdict> {
  const isDone =
    proposed.move === 'end' && (proposed.state === 'completed' || proposed.result?.skip === true);
  if (proposed.move === 'end' && !isDone) return proposed;
  const { replyThreadId: id, replyRoomId: roomId, messageId, senderId } = job;
  const { version, work } = applyReport(await readRecorded(tx, id, runtime.id), report, {
    step: messageId,
    isDone,
  });
  // Only a draft needs to be found again.
  const steps = Object.fromEntries(Object.entries(work.steps).filter(([, { ref }]) => ref));
  const key = {
    id,
    runtimeId: runtime.id,
    roomId,
    messageId,
    requesterId: senderId,
    agentId: runtime.agentId,
  };
  writeRecorded(tx, { ...key, kind: 'thread' }, { version, work: { ...work, steps } }, now);
  return isOnBranch(report, work) ? { ...proposed, committed: work } : proposed;
}
