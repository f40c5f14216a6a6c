// How an error names one of a plan's tasks.

export function nameTask(position: number, { title }: { title: string }): string {
  return `task ${position} ("${title}")`;
}

/** Where a fault in one of a plan's tasks is. A path counts from 0, and plans count from 1. */
export function placeInPlan(value: unknown, path: PropertyKey[]): string | undefined {
  const at = path.indexOf('tasks') + 1;
  const index = path[at];
  if (at === 0 || typeof index !== 'number') return undefined;
  const title = [...path.slice(0, at + 1), 'title'].reduce(
    (part: unknown, key) => (part as Record<PropertyKey, unknown> | null)?.[key],
    value,
  );
  const task =
    typeof title === 'string' ? nameTask(index + 1, { title: title.slice(0, 60) }) : `task ${index + 1}`;
  return [task, ...path.slice(at + 1, at + 2)].join(', ');
}
