// The rules of a plan as a graph. Tasks are in plan order, and name each other by position from 1.
import { TmError } from '../contract/errors.js';
import { limits } from '../contract/limits.js';
import { nameTask } from '../contract/place-in-plan.js';

interface Node {
  title: string;
  dependsOn?: number[];
}

const faultsShown = 5;

/** Positions in an order in which each task follows all that it depends on. Those on or behind a cycle are left out. */
export function dependencyOrder(tasks: Node[]): number[] {
  const placed = new Set<number>();
  for (;;) {
    const next = tasks.findIndex(
      ({ dependsOn = [] }, index) => !placed.has(index + 1) && dependsOn.every((other) => placed.has(other)),
    );
    if (next < 0) return [...placed];
    placed.add(next + 1);
  }
}

/** Throws one `invalid_plan` that names the tasks at fault. */
export function checkPlan(tasks: (Node & { check?: string | null })[], checks: readonly string[]): void {
  if (tasks.length > limits.planTasks) refuse([`it has more than the limit of ${limits.planTasks} tasks`]);
  const onOffer = checks.length > 0 ? `on offer: ${checks.join(', ')}` : 'the runtime offers none';
  const faults = tasks.flatMap((task, index) => {
    const { dependsOn = [], check } = task;
    const missing = dependsOn.filter((other) => other < 1 || other > tasks.length);
    return [
      dependsOn.includes(index + 1) && 'depends on itself',
      missing.length > 0 && `depends on ${missing.join(', ')}, but positions run from 1 to ${tasks.length}`,
      check != null && !checks.includes(check) && `names the unknown check "${check}" (${onOffer})`,
    ].flatMap((fault) => (fault ? `${nameTask(index + 1, task)} ${fault}` : []));
  });
  if (faults.length > 0) refuse(faults);
  const cycle = findCycle(tasks).map((position) => nameTask(position, tasks[position - 1] as Node));
  if (cycle.length > 0) refuse([`there is a cycle, in which each waits for the next: ${cycle.join(', ')}`]);
}

/** Every task that cannot be placed waits for another such task, so following them must come round. */
function findCycle(tasks: Node[]): number[] {
  const placed = new Set(dependencyOrder(tasks));
  const path: number[] = [];
  let position = tasks.findIndex((_, index) => !placed.has(index + 1)) + 1;
  if (position === 0) return [];
  while (!path.includes(position)) {
    path.push(position);
    position = tasks[position - 1]?.dependsOn?.find((other) => !placed.has(other)) as number;
  }
  return path.slice(path.indexOf(position));
}

function refuse(faults: string[]): never {
  const more = faults.length > faultsShown ? `; and ${faults.length - faultsShown} more faults` : '';
  throw new TmError(
    'invalid_plan',
    `The plan is refused: ${faults.slice(0, faultsShown).join('; ')}${more}.`,
  );
}
