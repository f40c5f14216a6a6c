// What a turn in a worktree does to its project's commits.
import { applyReport, attachedTo, isOnBranch, summaryOf } from '../changes/rules.js';
import type { ChangeReport } from '../contract/schemas/changes.js';
import { findUploads } from '../files/uploads.js';
import type { ProjectExecutor } from './executor.js';
import type { TaskRow } from './ledger.js';
import { commitNotice } from './notices.js';

/** Only a task that is done moves the branch. Any other's commit is its draft, and stays so if it is dropped. */
export async function recordCommit(executor: ProjectExecutor, task: TaskRow, report: ChangeReport) {
  const { project } = executor.ledger;
  const step = { step: String(task.position), isDone: task.status === 'done' };
  const { work } = (project.changes = applyReport(project.changes, report, step));
  if (!isOnBranch(report, work)) return;
  const files = await findUploads(executor.work.tx, project.agentId, attachedTo(work));
  const carried = { changes: summaryOf(work), ...(files.length > 0 && { files }) };
  executor.post('information', commitNotice(task, work), carried);
}

export async function worksInWorktrees({ work }: ProjectExecutor): Promise<boolean> {
  const statement = 'SELECT FROM runtimes WHERE id = $1 AND in_worktrees';
  return (await work.tx.query(statement, [work.runtime.id])).length > 0;
}

/** What an attempt claimed in the ledger ends with it, since its edits may have been undone. */
export async function forgetClaim(executor: ProjectExecutor): Promise<void> {
  const task = executor.ledger.current;
  if (task?.status !== 'in_progress' || task.evidence === null) return;
  if (await worksInWorktrees(executor)) task.evidence = null;
}

/** Whether the attempt's edits stay off the branch, whatever becomes of its task. */
export function isDraft({ commit, parent, ready }: ChangeReport): boolean {
  return commit !== parent && !ready;
}
