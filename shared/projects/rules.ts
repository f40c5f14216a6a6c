// What a project does next, and what a turn does to its task.
import { v7 as uuid } from 'uuid';
import { isUnfinished } from '../plans/standing.js';
import type { CoreLoop } from '../contract/schemas/core-loop.js';
import { type CheckRun, type PlannedTask, type TaskResult, priorities } from '../contract/schemas/plans.js';
import type { StopReason, Task } from '../contract/schemas/projects.js';
import { describeFailedCheck } from '../words/checks.js';
import type { ProjectRow, TaskRow } from './ledger.js';

export function newTask(planned: PlannedTask, position: number): TaskRow {
  const { title, acceptance, priority = 'medium', dependsOn = [], check = null } = planned;
  return {
    id: uuid(),
    position,
    title,
    acceptance,
    priority,
    dependsOn: inOrder(dependsOn),
    check,
    status: 'open',
    verified: false,
    evidence: null,
    attempts: 0,
    lastFailure: null,
    failureDetail: null,
    lastCheck: null,
  };
}

export function inOrder(positions: number[]): number[] {
  return [...new Set(positions)].sort((a, b) => a - b);
}

export function unmetDependencies({ dependsOn }: Task, tasks: Task[]): number[] {
  return dependsOn.filter((position) => tasks[position - 1]?.status !== 'done');
}

/** The task that is in its turn, or else the ready one with the highest priority and then the lowest position. */
export function nextTask<Row extends Task>(tasks: Row[]): Row | undefined {
  const rank = ({ status, priority }: Task) => (status === 'in_progress' ? -1 : priorities.indexOf(priority));
  return tasks
    .filter((task) => isUnfinished(task) && unmetDependencies(task, tasks).length === 0)
    .sort((a, b) => rank(a) - rank(b))[0];
}

export function nextMove(
  { approved, runTurns }: Pick<ProjectRow, 'approved' | 'runTurns'>,
  tasks: Task[],
  settings: CoreLoop,
): 'turn' | 'wait' | StopReason {
  const task = nextTask(tasks);
  if (!task && tasks.some(isUnfinished)) return 'blocked';
  if (!task) return tasks.every(({ status }) => status === 'done') ? 'complete' : 'partial';
  if (!approved || !settings.executor_enabled) return 'wait';
  return task.status === 'open' && runTurns >= settings.executor_max_iterations ? 'cap' : 'turn';
}

export interface Failure {
  /** For everybody in the room. */
  text: string;
  /** For the agent alone. */
  detail?: string | null;
  /** Another turn would be a retry that the handler or the policy has ruled out. */
  final?: boolean;
}

export interface TurnReport {
  claim?: TaskResult;
  check?: CheckRun;
  /** What stands if nothing is claimed. */
  failure: Failure;
}

/** The task after its turn. One that was completed or dropped in the ledger meanwhile stays so. */
export function judgeTurn(
  task: TaskRow,
  { claim, check, failure }: TurnReport,
  maxAttempts: number,
): TaskRow {
  const after = { ...task, attempts: task.attempts + 1 };
  if (task.status !== 'in_progress') return after;
  const fail = ({ text, detail = null, final }: Failure): TaskRow => ({
    ...after,
    status: final || after.attempts >= maxAttempts ? 'dropped' : 'open',
    evidence: null,
    lastFailure: text,
    failureDetail: detail,
  });
  if (claim && claim.status !== 'done')
    return fail({ text: claim.reason, final: claim.status === 'dropped' });

  const evidence = claim?.evidence ?? task.evidence;
  if (evidence === null || (failure.final && !claim)) return fail(failure);
  if (task.check === null) return { ...after, status: 'done', evidence };
  const claimed = `The agent claimed that it was done, but the check "${task.check}"`;
  if (check?.name !== task.check) return fail({ ...failure, text: `${claimed} was not run.` });
  after.lastCheck = check;
  if (check.exitCode === 0) return { ...after, status: 'done', evidence, verified: true };
  return fail({ text: `${claimed} ${describeFailedCheck(check)}.`, detail: check.tail });
}
