// The ledger by hand, which is also the tool `manage_tasks`.
import { isDeepStrictEqual } from 'node:util';
import { TmError } from '../../../shared/contract/errors.js';
import { nameTask } from '../../../shared/contract/place-in-plan.js';
import { checkPlan } from '../../../shared/plans/graph.js';
import { isUnfinished } from '../../../shared/plans/standing.js';
import type { Task } from '../../../shared/contract/schemas/projects.js';
import { worksInWorktrees } from '../../../shared/projects/commits.js';
import type { ProjectExecutor } from '../../../shared/projects/executor.js';
import { type Ledger, type TaskRow, readChecks } from '../../../shared/projects/ledger.js';
import { changedPlanNotice } from '../../../shared/projects/notices.js';
import { inOrder, newTask, unmetDependencies } from '../../../shared/projects/rules.js';
import type { Call, Operations } from '../call.js';
import { changeProject, isEditable, stateConflict } from './control.js';

export const taskOperations = {
  'tasks.add': ({ project, ...planned }, call) =>
    changeTask(call, project, async (executor) => {
      requireEditable(executor.ledger);
      const { tasks } = executor.ledger;
      const task = newTask(planned, tasks.length + 1);
      tasks.push(task);
      await recordEdit(executor, task.check);
      return task;
    }),

  'tasks.update': ({ project, task: reference, ...changes }, call) =>
    changeTask(call, project, async (executor) => {
      const { ledger } = executor;
      const task = findTask(ledger, reference);
      const changed = { ...task, ...changes, dependsOn: inOrder(changes.dependsOn ?? task.dependsOn) };
      if (isDeepStrictEqual(changed, task)) return task;
      requireUnfinished(ledger, task);
      if (
        task.check !== null &&
        changed.check !== task.check &&
        call.caller.id !== ledger.project.requester.id
      )
        throw new TmError('forbidden', "Only the requester can remove or replace a task's check.");
      if (task.status === 'in_progress' && !isDeepStrictEqual(changed.dependsOn, task.dependsOn))
        throw taskConflict(task, 'is in its turn, so what it depends on cannot change now');
      Object.assign(task, changed);
      await recordEdit(executor, changes.check);
      return task;
    }),

  'tasks.complete': ({ project, task: reference, evidence }, call) =>
    changeTask(call, project, async (executor) => {
      const { ledger, job } = executor;
      const task = findTask(ledger, reference);
      if (task.status === 'done' && task.evidence === evidence) return task;
      requireUnfinished(ledger, task);
      const inTurn = task === ledger.current && job.state === 'running';
      if (!ledger.project.approved && !inTurn)
        throw taskConflict(task, 'is in a plan that waits for approval');
      const unmet = unmetDependencies(task, ledger.tasks);
      if (unmet.length > 0)
        throw taskConflict(task, `depends on task ${unmet.join(', ')}, which must be done first`);
      const byAgent = call.caller.id === ledger.project.agentId;
      const awaitsCommit = byAgent && (await worksInWorktrees(executor));
      if (awaitsCommit && !inTurn)
        throw taskConflict(
          task,
          'can be completed by its agent only in its own turn, which commits its work',
        );
      // Whoever did it by hand may have changed the files.
      if (!inTurn && ledger.project.proof) ledger.project.proof.checked = [];
      if (task.check === null && !awaitsCommit) return Object.assign(task, { status: 'done', evidence });
      // Only a claim: the worker finds it when the handler returns, runs the check, and commits.
      if (inTurn && byAgent) return Object.assign(task, { evidence });
      throw new TmError(
        'check_required',
        `The check "${task.check}" decides about ${nameTask(task.position, task)}, and only the worker runs it, in the task's turn.`,
      );
    }),

  'tasks.drop': ({ project, task: reference, reason }, call) =>
    changeTask(call, project, async (executor) => {
      const { ledger } = executor;
      const task = findTask(ledger, reference);
      if (task.status === 'dropped') return task;
      requireUnfinished(ledger, task);
      const lastFailure = `Dropped by ${call.caller.name}${reason ? `: ${reason}` : '.'}`;
      Object.assign(task, { status: 'dropped', evidence: null, lastFailure, failureDetail: null });
      // To give up the task that it was handed is the result of an agent's turn, and no change of plan.
      if (task !== ledger.current || call.caller.id !== ledger.project.agentId) await recordEdit(executor);
      return task;
    }),
} satisfies Partial<Operations>;

async function changeTask(
  call: Call,
  reference: string,
  change: (executor: ProjectExecutor) => TaskRow | Promise<TaskRow>,
) {
  let position = 0;
  const { tasks, ...project } = await changeProject(call, reference, async (executor) => {
    ({ position } = await change(executor));
    executor.advance();
  });
  return { ...(tasks[position - 1] as Task), project };
}

/** The plan is checked whole again, gets a new version, and loses its approval. */
async function recordEdit(executor: ProjectExecutor, namedCheck?: string | null): Promise<void> {
  const { work, ledger, settings } = executor;
  const { project, tasks } = ledger;
  // A check that the operator has withdrawn since must not stand in the way of an edit that mends it.
  const withNamedCheck = tasks.map((task) => ({
    ...task,
    check: task.check === namedCheck ? namedCheck : null,
  }));
  checkPlan(withNamedCheck, await readChecks(work.tx, work.runtime.id));
  project.version += 1;
  if (!project.approved || !settings.plan_approval) return;
  project.approved = false;
  if (tasks.some(isUnfinished))
    executor.post('information', changedPlanNotice(ledger), { notice: 'approval' });
}

function findTask({ tasks }: Ledger, reference: string): TaskRow {
  const task = tasks.find(({ id, position }) => reference === id || reference === String(position));
  if (task) return task;
  throw new TmError(
    'task_not_found',
    `The project has no task ${reference}. "tm tasks list" shows their numbers.`,
  );
}

function requireEditable({ project }: Ledger): void {
  if (!isEditable(project)) throw stateConflict(project, 'edited');
}

function requireUnfinished(ledger: Ledger, task: TaskRow): void {
  requireEditable(ledger);
  if (!isUnfinished(task)) throw taskConflict(task, `is ${task.status} for good; add a new one in its place`);
}

function taskConflict({ position, title }: TaskRow, fault: string): TmError {
  return new TmError('task_state_conflict', `Task ${position} ("${title}") ${fault}.`);
}
