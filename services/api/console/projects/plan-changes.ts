// How a plan differs from the one that somebody has read.
import type { Project, Task } from '../../../../shared/contract/schemas/projects.js';

export type ReadPlan = Pick<Project, 'version' | 'tasks'>;

export interface TaskChange {
  position: number;
  verb: 'added' | 'dropped' | 'changed';
  fields: { name: string; before?: string; after: string }[];
}

const fields: Record<string, (task: Task) => string> = {
  Title: ({ title }) => title,
  Acceptance: ({ acceptance }) => acceptance,
  Check: ({ check }) => check ?? 'none',
  Priority: ({ priority }) => priority,
  After: ({ dependsOn }) => dependsOn.join(', ') || 'none',
  Status: ({ status }) => status.replace('_', ' '),
};

/** Tasks are never removed, and keep their positions. */
export function changesSince(read: ReadPlan, { tasks }: ReadPlan): TaskChange[] {
  return tasks.flatMap((task) => {
    const former = read.tasks.find(({ position }) => position === task.position);
    const differing = Object.entries(fields)
      .map(([name, valueOf]) => ({ name, before: former && valueOf(former), after: valueOf(task) }))
      .filter(({ before, after }) => before !== after);
    if (differing.length === 0) return [];
    const verb = !former
      ? 'added'
      : task.status === 'dropped' && former.status !== 'dropped'
        ? 'dropped'
        : 'changed';
    return { position: task.position, verb, fields: differing };
  });
}
