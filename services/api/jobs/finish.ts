// What the end of an attempt does to its job.
import { v7 as uuid } from 'uuid';
import { attachedTo, summaryOf } from '../../../shared/changes/rules.js';
import { TmError } from '../../../shared/contract/errors.js';
import { limits } from '../../../shared/contract/limits.js';
import type { AttemptOutcome } from '../../../shared/contract/schemas/jobs.js';
import type { CheckedResult } from '../../../shared/contract/schemas/results.js';
import { type StoredFile, findUploads } from '../../../shared/files/uploads.js';
import type { LoadedJob } from '../../../shared/jobs/job-row.js';
import type { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { breakStreak, verdictOnStartFault } from '../../../shared/jobs/start-faults.js';
import { conclude } from '../../../shared/jobs/transitions.js';
import {
  type Verdict,
  handBack,
  verdictOnFailure,
  verdictOnResult,
  verdictOnUnwanted,
  withMove,
} from '../../../shared/jobs/verdict.js';
import { lineageOf } from '../../../shared/messages/lineage.js';
import type { Draft } from '../../../shared/messages/post.js';
import { later } from '../../../shared/async/time.js';
import type { WantedQuestion } from '../../../shared/questions/settle.js';
import { roomNotFound } from '../../../shared/rooms/resolve.js';
import { setEpisode } from '../../../shared/runtimes/episodes.js';
import { writeNote } from '../../../shared/runtimes/notes.js';
import { type Pause, isPaused } from '../../../shared/runtimes/runtime-row.js';
import { cutToBytes } from '../../../shared/text/text.js';
import { sendQuestions } from './delegation.js';

/** Resolves to the id of the reply, if there is one. A result that is refused raises. */
export async function finishAttempt(
  work: RuntimeWork,
  job: LoadedJob,
  outcome: AttemptOutcome,
): Promise<string | undefined> {
  if (outcome.type === 'result') requireAcceptable(work, job, outcome.result);
  const proposed = await propose(work, job, outcome);
  const judged = (await work.kinds.of(job).judge?.(work, job, proposed, outcome)) ?? proposed;
  const { move, result, committed } = await conclude(work, job, judged);
  if (!result) return undefined;
  if (result.note) await writeNote(work, job.roomId, result.note);
  if (result.ask && move === 'suspend') await sendQuestions(work, job, result.ask, result.state);
  const parts = result.replyParts ?? (result.reply === undefined ? [] : [result.reply]);
  const fileIds = [...(result.files ?? []), ...(committed ? attachedTo(committed) : [])];
  if (fileIds.length === 0 && !committed) return postReply(work, job, parts);
  const files = (await findUploads(work.tx, work.runtime.agentId, fileIds)).map((file): StoredFile =>
    file.id === result.wholeText && parts.length > 0 ? { ...file, wholeText: true } : file,
  );
  const carried = { ...(files.length > 0 && { files }), changes: committed && summaryOf(committed) };
  if (parts.length > 0) return postReply(work, job, parts, carried);
  // Files alone are an answer, unless the answer is still to come or is the kind's own to give.
  const onlyInforms =
    job.onlyInforms || move !== 'end' || result.skip || work.kinds.of(job).ownResult !== undefined;
  return postReply(work, job, [''], carried, onlyInforms);
}

/** A field that is meant for another kind of job would be lost in silence. */
function requireAcceptable({ kinds }: RuntimeWork, job: LoadedJob, result: CheckedResult): void {
  for (const [name, { ownResult }] of kinds.all) {
    if (ownResult && result[ownResult.field] && name !== job.kind)
      throw new TmError(
        'invalid_result',
        `${ownResult.field} is only for a job that has "${ownResult.fact}"`,
      );
  }
  if (!job.accessible) throw roomNotFound();
}

/** What the outcome says of the provider or the program is the runtime's affair, whatever has become of this job. */
async function propose(work: RuntimeWork, job: LoadedJob, outcome: AttemptOutcome): Promise<Verdict> {
  const unwanted = verdictOnUnwanted(job, work.now);
  if (outcome.type === 'error' && outcome.startFault !== undefined) {
    const onTrial = await verdictOnStartFault(work, job, outcome, outcome.startFault);
    if (onTrial) return unwanted ?? onTrial;
  }
  await breakStreak(work);
  const pause = outcome.type === 'result' ? pauseAskedFor(outcome.result, work.now) : undefined;
  if (pause) work.pause(pause, pause.until ? 'quota' : 'handler', job);
  else if (outcome.type === 'result' && !isPaused(work.runtime.pause, work.now))
    setEpisode(work.runtime, 'pause', undefined);
  if (unwanted) return unwanted;
  if (outcome.type === 'error') return verdictOnFailure(job, outcome, work.runtime.policy);
  if (outcome.type === 'stopped' && outcome.waitsFor === 'budget') return untilThereIsRoom(work, job);
  return outcome.type === 'result' && !pause ? verdictOnResult(outcome.result) : handBack;
}

const wantedUntil = `SELECT (wanted->>'until')::timestamptz AS until FROM jobs WHERE id = $1`;

/** The meter found no room for the job's model call. It alone waits, since another's may be smaller. */
async function untilThereIsRoom(work: RuntimeWork, job: LoadedJob): Promise<Verdict> {
  const [row] = await work.tx.query<{ until: Date | null }>(wantedUntil, [job.id]);
  if (!row?.until || row.until <= work.now) return handBack;
  // The dispatcher then looks whether the ceiling has been raised meanwhile.
  work.voidGrant();
  return withMove(handBack, { move: 'requeue', deferredUntil: row.until });
}

/** Returns the id of its first part, which holds the files. */
function postReply(
  work: RuntimeWork,
  job: LoadedJob,
  parts: string[],
  carried?: Pick<Draft, 'files' | 'changes'>,
  onlyInforms = job.onlyInforms,
): string | undefined {
  const drafts = parts.map((text, index) => ({
    id: uuid(),
    roomId: job.replyRoomId,
    senderId: work.runtime.agentId,
    text,
    ...(index === 0 && carried),
    replyTo: job.replyTo,
    attention: onlyInforms ? ('information' as const) : ('response' as const),
    parts: parts.length,
  }));
  work.post(...drafts);
  if (parts.length > 0 && job.questionState === 'open') work.settle({ takenAsWanted: [askedOf(job)] });
  return drafts[0]?.id;
}

function askedOf({ message }: LoadedJob): WantedQuestion {
  return {
    questionId: message.id,
    askerId: message.sender.id,
    hasParent: lineageOf(message).ancestors.length > 0,
  };
}

function pauseAskedFor({ pause, retryAfterMs, retryReason }: CheckedResult, now: Date): Pause | undefined {
  if (pause !== undefined) return { note: cutToBytes(pause, limits.errorBytes) };
  if (retryAfterMs === undefined) return undefined;
  const forMs = Math.min(retryAfterMs, limits.quotaPauseMs);
  return { until: later(now, forMs).toISOString(), forMs, note: retryReason };
}
