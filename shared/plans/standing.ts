import type { ProjectSummary, StopReason, Task } from '../contract/schemas/projects.js';
import { dependencyOrder } from './graph.js';

export function isUnfinished({ status }: Pick<Task, 'status'>): boolean {
  return status === 'open' || status === 'in_progress';
}

/** Its check passed in its turn, and has failed since. */
export function hasRegressed({ status, check, verified }: Task): boolean {
  return status === 'done' && check !== null && !verified;
}

/** What stands behind a done task. */
export function proofOf(task: Pick<Task, 'check' | 'verified'>): 'verified' | 'regressed' | 'self-reported' {
  if (task.verified) return 'verified';
  return task.check === null ? 'self-reported' : 'regressed';
}

export const resumableStops: readonly StopReason[] = ['cap', 'budget', 'blocked', 'regressed'];

/** Whether `resume` could start another run. */
export function isResumable({ stopReason }: Pick<ProjectSummary, 'stopReason'>): boolean {
  return stopReason !== null && resumableStops.includes(stopReason);
}

export function progressOf(tasks: Task[]): ProjectSummary['progress'] {
  const regressed = tasks.filter(hasRegressed).length;
  return {
    total: tasks.length,
    done: tasks.filter(({ status }) => status === 'done').length,
    verified: tasks.filter(({ verified }) => verified).length,
    dropped: tasks.filter(({ status }) => status === 'dropped').length,
    ...(regressed > 0 && { regressed }),
  };
}

/** For each task that can never run: the positions of the dropped tasks that it waits for, directly or not. */
export function blockers(tasks: Task[]): Map<number, number[]> {
  const blocked = new Map<number, number[]>();
  for (const position of dependencyOrder(tasks)) {
    const task = tasks[position - 1] as Task;
    const dropped = task.dependsOn.flatMap((other) =>
      tasks[other - 1]?.status === 'dropped' ? other : (blocked.get(other) ?? []),
    );
    if (isUnfinished(task) && dropped.length > 0)
      blocked.set(
        position,
        [...new Set(dropped)].sort((a, b) => a - b),
      );
  }
  return blocked;
}

/** Whether the project can move only when somebody acts on it, or not at all. */
export function isAtRest({ state }: Pick<ProjectSummary, 'state'>): boolean {
  return state !== 'planning' && state !== 'active';
}

/** What people type for a project. A UUID's start is its time, so only its end tells two apart. */
export function shortId(projectId: string): string {
  return projectId.slice(-8);
}
