import type { Task } from '../../shared/contract/schemas/projects.js';
import type { CheckedResult } from '../../shared/contract/schemas/results.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { retryPassingFaults } from '../connection/retry.js';
import type { Job } from './handler.js';

export function endsTurn({ ask, retryAfterMs, pause, fail }: CheckedResult): boolean {
  return [ask, retryAfterMs, pause, fail].every((verdict) => verdict === undefined);
}

/** The job's task as the ledger has it now, since a handler may have claimed it there. */
export async function findTask(client: TerminalMessage, job: Job): Promise<Task | undefined> {
  const { project, task, signal } = job;
  if (!project) return undefined;
  return retryPassingFaults(() => client.tasks.list(project.id, { signal }), { signal }).then(
    (tasks) => tasks.find(({ id }) => id === task?.id),
    // If the room has been closed, the finish says so.
    () => undefined,
  );
}
