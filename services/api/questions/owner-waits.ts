import type { QuestionStatus } from '../../../shared/contract/schemas/questions.js';
import type { Wait, WaitCause } from '../../../shared/contract/schemas/waits.js';
import type { Queryable } from '../../../shared/db/database.js';
import { isOpenJob } from '../../../shared/questions/outcome.js';
import { viewRuntimes } from '../runtimes/view.js';
import type { Addressed } from './progress.js';

/** These are about single jobs, so they hold up this question only if its own job is one of those. */
const ofOneJob: Partial<Record<WaitCause, (job: NonNullable<Addressed['job']>) => boolean>> = {
  sender_share: (job) => job.deferred,
  model_call: (job) => job.deferred,
  retrying: (job) => job.failures > 0 && !job.deferred,
  person: () => false,
  delegated: () => false,
  approval: () => false,
  executor_off: () => false,
};

/** Adds exactly why a question has not started, as far as that lies with the reader's own agents. */
export async function withOwnerWaits(
  db: Queryable,
  status: QuestionStatus,
  runtimes: Addressed[] | null,
): Promise<QuestionStatus> {
  const own = (runtimes ?? []).filter(
    ({ ownAgentId, job, scanned }) => ownAgentId && (job ? job.state === 'queued' : !scanned),
  );
  const hasStarted = runtimes?.some(({ job }) => job && job.state !== 'queued' && isOpenJob(job.state));
  if (own.length === 0 || hasStarted) return status;
  const views = await viewRuntimes(db, [...new Set(own.flatMap(({ ownAgentId }) => ownAgentId ?? []))]);
  const waits = own.flatMap(({ id, job }) => {
    const applies = ({ cause }: Wait) =>
      cause === 'no_scanner' ? !job : !ofOneJob[cause] || (job !== null && ofOneJob[cause](job));
    return views.find((view) => view.id === id)?.waits.filter(applies) ?? [];
  });
  const distinct = new Map(waits.map((wait) => [JSON.stringify(wait), wait]));
  return distinct.size > 0 ? { ...status, waits: [...distinct.values()] } : status;
}
