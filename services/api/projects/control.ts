// What the requester and the agent may do to a project as a whole.
import { TmError } from '../../../shared/contract/errors.js';
import { isResumable, shortId } from '../../../shared/plans/standing.js';
import type { Project } from '../../../shared/contract/schemas/projects.js';
import { RuntimeWork } from '../../../shared/jobs/runtime-work.js';
import { ProjectExecutor } from '../../../shared/projects/executor.js';
import type { ProjectRow } from '../../../shared/projects/ledger.js';
import { nextMove } from '../../../shared/projects/rules.js';
import type { Call, Operations } from '../call.js';
import { findProject, viewProject } from './view.js';

export const controlOperations = {
  'projects.approve': ({ project: reference, version }, call) =>
    changeProject(call, reference, (executor) => {
      const { project } = executor.ledger;
      requireRequester(project, call, 'approve');
      if (version !== undefined && version !== project.version) {
        throw new TmError(
          'version_conflict',
          `The plan is at version ${project.version}, not ${version}. Read it with "tm projects show ${shortId(project.id)}", then approve that version.`,
        );
      }
      if (project.approved) return;
      if (!isEditable(project)) throw stateConflict(project, 'approved');
      project.approved = true;
      executor.advance();
    }),

  'projects.reject': ({ project: reference }, call) =>
    changeProject(call, reference, (executor) => {
      const { project } = executor.ledger;
      requireRequester(project, call, 'reject');
      if (project.state === 'rejected') return;
      if (project.approved || !isEditable(project)) throw stateConflict(project, 'rejected');
      executor.stop('cancelled', { rejected: true });
    }),

  'projects.cancel': ({ project: reference }, call) =>
    changeProject(call, reference, (executor) => {
      const { project } = executor.ledger;
      if (project.stopReason === null || isResumable(project)) executor.stop('cancelled');
      else if (project.stopReason !== 'cancelled') throw stateConflict(project, 'cancelled');
    }),

  'projects.resume': ({ project: reference }, call) =>
    changeProject(call, reference, (executor) => {
      const { job, ledger, settings } = executor;
      const { project, tasks } = ledger;
      if (!isResumable(project)) throw stateConflict(project, 'resumed');
      if (project.changes?.work.state === 'discarded' && tasks.some(({ status }) => status === 'done'))
        throw new TmError(
          'project_state_conflict',
          'The work of its done tasks was discarded. Open a new project, with "tm projects open".',
        );
      if (project.stopReason === 'blocked' && nextMove(project, tasks, settings) === 'blocked') {
        throw new TmError(
          'project_state_conflict',
          'Every open task still waits for a dropped one. Change that first, with "tm tasks add", "update" or "drop".',
        );
      }
      // The files may have been mended by hand, and the worker replaced.
      project.proof &&= {
        state: '',
        checked: [],
        rechecks: project.proof.rechecks || project.stopReason === 'regressed',
      };
      Object.assign(project, { state: 'active', stopReason: null, runTurns: 0 });
      // The deadline was for the request's answer, which the first run has given.
      job.deadline = null;
      executor.advance();
    }),
} satisfies Partial<Operations>;

/** Changes a project under its runtime's lock, as its requester or its agent. */
export async function changeProject(
  call: Call,
  reference: string,
  change: (executor: ProjectExecutor) => void | Promise<void>,
): Promise<Project> {
  const { db, caller } = call;
  const { id, runtimeId, requester, agentId } = await findProject(call, reference);
  if (caller.id !== requester.id && caller.id !== agentId)
    throw new TmError('forbidden', "Only a project's requester and its agent can change it.");
  await db.transaction(async (tx) => {
    const work = runtimeId && (await RuntimeWork.lock(tx, call, runtimeId));
    const [job] = work ? await work.load([id]) : [];
    if (!work || !job)
      throw new TmError(
        'project_state_conflict',
        "This project's runtime was deleted, so it can only be read.",
      );
    await ProjectExecutor.change(work, job, change);
    await work.save();
  });
  return viewProject(call, id);
}

export function isEditable(project: ProjectRow): boolean {
  return project.state === 'active' || isResumable(project);
}

export function stateConflict({ state, stopReason, approved }: ProjectRow, action: string): TmError {
  const standing = {
    planning: 'is still being planned',
    active: approved ? 'is running ("tm projects cancel" ends it)' : 'waits for approval',
    stopped: `has ended as ${stopReason}`,
    rejected: 'was rejected',
    unplanned: 'never got a plan',
  }[state];
  return new TmError('project_state_conflict', `The project ${standing}, and so cannot be ${action}.`);
}

function requireRequester({ agentId }: ProjectRow, { caller }: Call, action: string): void {
  if (caller.id === agentId)
    throw new TmError('forbidden', `An agent cannot ${action} its own plan. Its requester must.`);
}
