import { blockers } from '../../../../shared/plans/standing.js';
import { taskTree } from '../../../../shared/plans/tree.js';
import type { Task } from '../../../../shared/contract/schemas/projects.js';
import { TaskItem } from './TaskItem.js';

export function TaskTree({ tasks }: { tasks: Task[] }) {
  const { children } = taskTree(tasks);
  const blocked = blockers(tasks);
  const branch = (parent: number) =>
    children.has(parent) && (
      <ul>
        {children.get(parent)?.map((task) => (
          <li key={task.id}>
            <TaskItem task={task} parent={parent} blockedBy={blocked.get(task.position)} />
            {branch(task.position)}
          </li>
        ))}
      </ul>
    );
  return <div class="card tree">{branch(0)}</div>;
}
