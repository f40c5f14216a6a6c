// The last step of a run: the worker runs the checks that passed once more, and calls no handler.
import type { AttemptOutcome } from '../contract/schemas/jobs.js';
import type { CheckRun, TurnFacts } from '../contract/schemas/plans.js';
import type { LoadedJob } from '../jobs/job-row.js';
import type { RuntimeWork } from '../jobs/runtime-work.js';
import type { Verdict } from '../jobs/verdict.js';
import { ProjectExecutor } from './executor.js';
import { applyRun, dueChecks } from './proof.js';

const ending = `SELECT id FROM projects WHERE runtime_id = $1 AND state = 'active' AND proof ? 'ending' ORDER BY id`;

/** No check can have this name, so a worker that knows no `recheck` fails the step before it calls its handler. */
const guardOfOldWorkers = 'all that passed (this needs a newer tm)';

export async function findRechecks({ tx, runtime }: RuntimeWork): Promise<string[]> {
  if (!runtime.policy.core_loop.executor_enabled) return [];
  return (await tx.query<{ id: string }>(ending, [runtime.id])).map(({ id }) => id);
}

export function beginRecheck(work: RuntimeWork, job: LoadedJob): Promise<void> {
  return ProjectExecutor.change(work, job, (executor) => void executor.updateProof());
}

export async function recheckFacts(work: RuntimeWork, job: LoadedJob): Promise<TurnFacts | undefined> {
  const { project, tasks = [] } = (await ProjectExecutor.open(work, job))?.ledger ?? {};
  if (!project?.proof) return undefined;
  const { id, title, requester } = project;
  return {
    project: { id, title, requester: requester.number },
    task: {
      id,
      position: 0,
      title: 'Run the checks again',
      acceptance: 'They pass',
      check: guardOfOldWorkers,
    },
    recheck: { checks: dueChecks(tasks, project.proof) },
  };
}

export function judgeRecheck(
  work: RuntimeWork,
  job: LoadedJob,
  proposed: Verdict,
  outcome: AttemptOutcome,
): Promise<Verdict> | Verdict {
  if (outcome.type === 'error' && outcome.cause === 'unknown_check' && proposed.move === 'retry')
    return { move: 'end', state: 'failed', failure: proposed.failure };
  if (outcome.type !== 'result' || proposed.move !== 'end' || !proposed.result) return proposed;
  return ProjectExecutor.review(work, job, { move: 'end', state: 'completed' }, (executor) =>
    endRecheck(executor, outcome.rechecked ?? []),
  );
}

/** A check that was due and is not among the runs is given up, and the receipt says so. */
export function endRecheck(executor: ProjectExecutor, runs: CheckRun[]): void {
  const { project, tasks } = executor.ledger;
  if (!project.proof || project.state !== 'active') return;
  const before = { ...project.proof, state: executor.stateOfWork };
  const proof = runs.reduce((known, run) => applyRun(tasks, known, run), before);
  project.proof = { ...proof, rechecks: dueChecks(tasks, proof).length === 0 };
  executor.advance();
}

/** `rechecks` is whether the worker that ran it can run it again at the end. */
export function notePassedCheck(executor: ProjectExecutor, run: CheckRun, rechecks = false): void {
  const { project, tasks } = executor.ledger;
  const proof = executor.updateProof() ?? { state: executor.stateOfWork, checked: [] };
  project.proof = applyRun(tasks, { ...proof, rechecks }, run);
}
