// What is to become of a job, decided before anything about it changes. These are the rules for all
// jobs; the job's kind has the last word.
import type { RecordedWork } from '../contract/schemas/changes.js';
import type { JobState } from '../contract/schemas/jobs.js';
import type { Policy } from '../contract/schemas/policy.js';
import type { QuestionReason } from '../contract/schemas/questions.js';
import type { CheckedResult } from '../contract/schemas/results.js';
import type { JobRow, LoadedJob } from './job-row.js';

export type EndedState = Exclude<JobState, 'queued' | 'running' | 'suspended'>;

export type Move =
  /** `reason` is for the asker to see. */
  | { move: 'end'; state: EndedState; reason?: QuestionReason }
  /** The same step again, after a backoff. */
  | { move: 'retry' }
  /** The same step again, with no backoff. A job keeps its place unless it is sent `toBack`. */
  | { move: 'requeue'; toBack?: boolean; deferredUntil?: Date }
  /** A new step, with all its attempts before it. */
  | { move: 'next_step'; toBack?: boolean }
  | { move: 'suspend' };

export interface Failure {
  cause: string;
  message: string;
}

/** What led to a verdict. It stands even if the job's kind chooses another move. */
export interface Grounds {
  /** The handler's result, if it counts: its note is stored, its reply posted and its questions sent. */
  result?: CheckedResult;
  /** Its work, if that has just got a new commit: the reply tells of it. */
  committed?: RecordedWork;
  /** It costs the job an attempt. */
  failure?: Failure;
  /** For the job's log, where no attempt failed. */
  error?: string;
  /** The attempt does not count against the chain's calls. */
  excused?: boolean;
}

export type Verdict = Move & Grounds;

export function withMove({ result, failure, error, excused }: Grounds, move: Move): Verdict {
  return { result, failure, error, excused, ...move };
}

export function stateAfter(verdict: Move): JobState {
  if (verdict.move === 'end') return verdict.state;
  return verdict.move === 'suspend' ? 'suspended' : 'queued';
}

export function errorOf({ failure, error }: Grounds): string | undefined {
  return failure ? `${failure.cause}: ${failure.message}` : error;
}

/** Nothing while somebody still wants the job done. */
export function verdictOnUnwanted(job: LoadedJob, now: Date): Verdict | undefined {
  if (job.questionState === 'cancelled') return { move: 'end', state: 'cancelled' };
  // A question stays expired when the clock is set back past its deadline.
  if (job.deadline !== null && (job.deadline <= now || job.questionState === 'expired'))
    return { move: 'end', state: 'expired' };
  if (!job.accessible) return { move: 'end', state: 'skipped', error: 'The room or the contact was closed.' };
  return undefined;
}

/** For an error, a timeout or a lapsed lease. */
export function verdictOnFailure({ failures }: JobRow, failure: Failure, policy: Policy): Verdict {
  const isFinal =
    failures + 1 >= policy.maxAttempts || (failure.cause === 'timeout' && !policy.retryOnTimeout);
  return isFinal ? { move: 'end', state: 'dead_letter', failure } : { move: 'retry', failure };
}

export function verdictOnResult(result: CheckedResult): Verdict {
  if (result.ask) return { move: 'suspend', result };
  if (result.fail !== undefined) return { move: 'end', state: 'failed', error: result.fail, result };
  return { move: 'end', state: result.skip ? 'skipped' : 'completed', result };
}

/** For an attempt that was stopped or turned away, which is nobody's fault. */
export const handBack: Verdict = { move: 'requeue', excused: true };
