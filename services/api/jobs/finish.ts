// What the end of an attempt does to its job.
import { v7 as uuid } from 'uuid';
import { limits } from '../../../shared/contract/limits.js';
import type { AttemptOutcome } from '../../../shared/contract/schemas/jobs.js';
import type { CheckedResult } from '../../../shared/contract/schemas/results.js';
import { cutToBytes } from '../../../shared/text/text.js';
import type { LoadedJob } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { breakStreak, tryStartFault } from '../../../shared/jobs/start-faults.js';
import { endIfUnwanted, endJob, failAttempt, queueJob } from '../../../shared/jobs/transitions.js';
import { later } from '../../../shared/platform/time.js';
import { roomNotFound } from '../../../shared/rooms/resolve.js';
import type { Pause } from '../../../shared/runtimes/runtime-row.js';
import { writeNote } from '../../../shared/runtimes/notes.js';
import { delegate } from './delegation.js';

/** Returns the id of the reply, if there is one. A result that is refused raises. */
export async function applyOutcome(
  work: RuntimeWork,
  job: LoadedJob,
  outcome: AttemptOutcome,
): Promise<string | undefined> {
  if (outcome.type === 'result' && !job.accessible) throw roomNotFound();
  // A provider's quota is the runtime's affair, whatever has become of this job.
  const pause = outcome.type === 'result' ? pauseAskedFor(outcome.result, work.now) : undefined;
  if (pause) work.pause(pause);
  if (outcome.type === 'error' && outcome.startFault !== undefined) {
    if (await tryStartFault(work, job, { ...outcome, startFault: outcome.startFault })) return undefined;
  }
  await breakStreak(work);
  if (endIfUnwanted(work, job)) return undefined;

  if (outcome.type === 'error') await failAttempt(work, job, outcome.cause, outcome.message);
  else if (outcome.type === 'result' && !pause) return applyResult(work, job, outcome.result);
  else handBack(work, job);
  return undefined;
}

async function applyResult(
  work: RuntimeWork,
  job: LoadedJob,
  result: CheckedResult,
): Promise<string | undefined> {
  if (result.note) await writeNote(work, job.roomId, result.note);
  if (result.ask) await delegate(work, job, result.ask, result.state);
  else if (result.fail !== undefined) endJob(work, job, 'failed', { error: result.fail });
  else endJob(work, job, result.skip ? 'skipped' : 'completed');
  return draftReply(work, job, result.replyParts ?? (result.reply === undefined ? [] : [result.reply]));
}

/** Returns the id of its first part. */
function draftReply(work: RuntimeWork, job: LoadedJob, parts: string[]): string | undefined {
  const drafts = parts.map((text) => ({
    id: uuid(),
    roomId: job.replyRoomId,
    senderId: work.runtime.agentId,
    text,
    replyTo: job.replyTo,
    attention: job.reportsOnProject ? ('information' as const) : ('response' as const),
    parts: parts.length,
  }));
  work.drafts.push(...drafts);
  if (parts.length > 0 && job.questionState === 'open') work.questions.takenAsWanted.push(job.messageId);
  return drafts[0]?.id;
}

/** The attempt is nobody's fault, so it counts neither as a failure nor against the chain. */
function handBack(work: RuntimeWork, job: LoadedJob): void {
  job.excused += 1;
  queueJob(work, job);
}

function pauseAskedFor({ pause, retryAfterMs, retryReason }: CheckedResult, now: Date): Pause | undefined {
  if (pause !== undefined) return { note: cutToBytes(pause, limits.errorBytes) };
  if (retryAfterMs === undefined) return undefined;
  const forMs = Math.min(retryAfterMs, limits.quotaPauseMs);
  return { until: later(now, forMs).toISOString(), forMs, note: retryReason };
}
