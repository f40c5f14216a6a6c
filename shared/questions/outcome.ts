import type { JobState } from '../contract/schemas/jobs.js';
import type { QuestionReason, QuestionState } from '../contract/schemas/questions.js';

export type EndState = Exclude<QuestionState, 'waiting' | 'running'>;

export interface Outcome {
  state: EndState;
  reason?: QuestionReason | null;
}

export function isOpenJob(state: JobState): boolean {
  return state === 'queued' || state === 'running' || state === 'suspended';
}

/** How a question with no answer ends, once every addressed runtime has scanned it. Nothing while a job is open. */
export function outcomeOfJobs(
  jobs: { state: JobState; endReason: QuestionReason | null }[],
): Outcome | undefined {
  if (jobs.some((job) => isOpenJob(job.state))) return undefined;
  const failed = jobs.find((job) => job.state === 'failed' || job.state === 'dead_letter');
  if (failed) return { state: 'failed', reason: failed.endReason };
  // The question's own deadline may lie ahead again, if the clock has just been set back.
  if (jobs.some((job) => job.state === 'expired')) return { state: 'expired' };
  return { state: jobs.some((job) => job.state === 'cancelled') ? 'cancelled' : 'unanswered' };
}
