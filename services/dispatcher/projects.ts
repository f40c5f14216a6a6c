import type { RuntimeWork } from '../../shared/jobs/runtime-work.js';
import { ProjectExecutor } from '../../shared/projects/executor.js';
import type { Spent } from '../../shared/runtimes/grant.js';
import { countJobs } from '../../shared/runtimes/runtime-row.js';
import { isSpendUsedUp } from './admission.js';

// A turn that has answers to read keeps them, and waits for the next day like any job.
const needingReview = `
  SELECT p.id FROM projects p JOIN jobs j ON j.id = p.id
  WHERE p.runtime_id = $1 AND p.state = 'active'
    AND (j.state = 'suspended' AND p.parked AND p.approved OR j.state = 'queued' AND $2 AND j.asked IS NULL
      AND j.kind <> 'recheck'
      -- Most of what a model call reserves comes back.
      AND NOT EXISTS (SELECT FROM attempts a JOIN model_calls c USING (runtime_id, version)
        WHERE a.runtime_id = $1 AND a.ended_at IS NULL AND c.settled_at IS NULL))
  LIMIT 50`;

/**
 * Starts the projects that waited for the executor to be turned on, and stops those whose next turn
 * the day's ceilings have no room for. Any change of a job brings another visit, which takes the rest.
 */
export async function reviewProjects(work: RuntimeWork, spent: Spent): Promise<void> {
  const { tx, runtime } = work;
  const { executor_enabled, executor_stop_on_budget } = runtime.policy.core_loop;
  if (!executor_enabled) return;
  const outOfBudget = executor_stop_on_budget && isSpendUsedUp(runtime.policy, spent);
  if (!outOfBudget && countJobs(runtime, 'suspended') === 0) return;
  const rows = await tx.query<{ id: string }>(needingReview, [runtime.id, outOfBudget]);
  for (const job of await work.load(rows.map(({ id }) => id))) {
    if (work.hasTouched(job)) continue;
    await ProjectExecutor.change(work, job, (executor) =>
      job.state === 'queued' ? executor.endRun('budget') : executor.advance(),
    );
  }
}
