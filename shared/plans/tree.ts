import type { Task } from '../contract/schemas/projects.js';
import { dependencyOrder } from './graph.js';
import { blockers, proofOf } from './standing.js';

const marks = { open: '[ ]', in_progress: '[>]', done: '[x]', dropped: '[-]' };

/** Deeper tasks are drawn at this depth, so that a long chain does not run off the screen. */
const deepest = 6;

/**
 * The tasks as a tree, by position; 0 is its root. Each stands below all that it depends on, and
 * hangs from the last of those.
 */
export function taskTree(tasks: Task[]): { children: Map<number, Task[]>; parents: Map<number, number> } {
  const children = new Map<number, Task[]>();
  const parents = new Map<number, number>();
  const depthOf = (position: number): number =>
    position === 0 ? 0 : 1 + depthOf(parents.get(position) ?? 0);
  const drawnOrder = (parent: number): number[] =>
    (children.get(parent) ?? []).flatMap(({ position }) => [position, ...drawnOrder(position)]);

  for (const position of dependencyOrder(tasks)) {
    const task = tasks[position - 1] as Task;
    const last = drawnOrder(0).findLast((other) => task.dependsOn.includes(other)) ?? 0;
    const parent = depthOf(last) < deepest ? last : (parents.get(last) ?? 0);
    parents.set(position, parent);
    children.set(parent, [...(children.get(parent) ?? []), task]);
  }
  return { children, parents };
}

export function drawTaskTree(tasks: Task[]): string {
  const blocked = blockers(tasks);
  const { children, parents } = taskTree(tasks);

  function label(task: Task): string {
    const { position, status, dependsOn, check, priority } = task;
    const notes = [
      status === 'done' && (task.verified ? `verified by ${check}` : proofOf(task)),
      status === 'dropped' && 'dropped',
      blocked.has(position) && 'blocked',
      status !== 'done' && check !== null && `check: ${check}`,
      priority !== 'medium' && priority,
      dependsOn.some((other) => other !== parents.get(position)) && `after ${dependsOn.join(', ')}`,
    ].filter(Boolean);
    return `${marks[status]} ${position}. ${task.title}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
  }

  const draw = (parent: number, indent: string): string[] =>
    (children.get(parent) ?? []).flatMap((task, index, siblings) => {
      const [branch, trunk] = index === siblings.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
      return [indent + branch + label(task), ...draw(task.position, indent + trunk)];
    });
  return draw(0, '').join('\n');
}
