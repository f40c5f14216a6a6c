// What an asker may know of an open question: a state and a reason, never the receiver's own affairs.
import type { JobState } from '../../../shared/contract/schemas/jobs.js';
import type { QuestionReason, QuestionStatus } from '../../../shared/contract/schemas/questions.js';
import type { JobKinds } from '../../../shared/jobs/runtime-work.js';
import { isOpenJob } from '../../../shared/questions/outcome.js';
import { type Hold, standingHold } from '../../../shared/runtimes/grant.js';
import { type Pause, isPaused } from '../../../shared/runtimes/runtime-row.js';
import type { Running } from './running.js';

/** One of the runtimes that the question was addressed to. */
export interface Addressed {
  id: string;
  /** Its agent, if the reader owns that. */
  ownAgentId: string | null;
  scanned: boolean;
  pause: Pause | null;
  hold: Hold | null;
  hasWorker: boolean;
  job: { kind: string; state: JobState; failures: number; deferred: boolean; running: Running | null } | null;
}

/** With several runtimes, the one that is nearest to an answer speaks for all. */
const nearestFirst = [
  'running',
  'person',
  'project',
  'delegated',
  'queued',
  'retrying',
  'budget',
  'outside_hours',
  'paused',
] as const;

export function progressOf(
  runtimes: Addressed[],
  now: Date,
  kinds: JobKinds,
): Pick<QuestionStatus, 'state' | 'reason'> {
  const steps = runtimes
    .filter(({ job, scanned }) => (job ? isOpenJob(job.state) : !scanned))
    .map((runtime) =>
      runtime.job?.running?.awaitsPerson
        ? 'person'
        : ((runtime.job && kinds.of(runtime.job).waitReason) ?? stepOf(runtime, now)),
    );
  const nearest = nearestFirst.find((step) => steps.includes(step)) ?? steps[0] ?? 'no_worker';
  return nearest === 'running' ? { state: 'running' } : { state: 'waiting', reason: nearest };
}

function stepOf({ job, pause, hold, hasWorker }: Addressed, now: Date): QuestionReason | 'running' {
  if (job?.state === 'running') return 'running';
  if (job?.state === 'suspended') return 'delegated';
  if (isPaused(pause, now)) return 'paused';
  const held = standingHold(hold, now)?.reason ?? (job?.deferred ? 'budget' : undefined);
  return held ?? (!hasWorker ? 'no_worker' : job?.failures ? 'retrying' : 'queued');
}
