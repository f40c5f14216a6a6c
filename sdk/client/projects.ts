import type { Input } from '../../shared/contract/endpoints.js';
import { TmError } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import { isAtRest } from '../../shared/plans/standing.js';
import type { PlannedTask } from '../../shared/contract/schemas/plans.js';
import type { ManageTasksInput, Project, ProjectTurn } from '../../shared/contract/schemas/projects.js';
import { onAbort } from '../../shared/async/abort.js';
import { msUntil } from '../../shared/async/time.js';
import type { CallOptions, Connection } from '../connection/connection.js';
import { retryPassingFaults } from '../connection/retry.js';
import { defaultWaitMs } from './wait.js';

type OpenOptions = Omit<Input<'projects.open'>, 'room' | 'text'> & CallOptions;
type TaskChanges = Omit<Input<'tasks.update'>, 'project' | 'task'>;

/** Every `project` is a UUID, or its last 8 characters. */
export function projectsOf(connection: Connection) {
  const call =
    <Name extends 'get' | 'receipt' | 'reject' | 'cancel' | 'resume'>(name: Name) =>
    (project: string, options?: CallOptions) =>
      connection.call(`projects.${name}`, { project } as Input<`projects.${Name}`>, options);
  return {
    /** Asks an agent for a project. With `plan`, its planner is skipped. */
    open: (to: string, text: string, { signal, key = crypto.randomUUID(), ...rest }: OpenOptions = {}) =>
      connection.call('projects.open', { room: to, text, key, ...rest }, { signal }),
    /**
     * The tool `ask_planner`, for an agent. Without `plan` it resolves while the project is still
     * `planning`, since the planning turn may need the very worker that made this call.
     */
    askPlanner: ({ signal, key = crypto.randomUUID(), ...input }: Input<'projects.plan'> & CallOptions) =>
      connection.call('projects.plan', { key, ...input }, { signal }),
    list: ({ signal, room, messageId }: { room?: string; messageId?: string } & CallOptions = {}) =>
      connection.all((paging) =>
        connection.call('projects.list', { room, messageId, ...paging }, { signal }),
      ),
    get: call('get'),
    receipt: call('receipt'),
    /** Resolves when the project has ended or needs approval, or as it stands when the time runs out. */
    wait: (project: string, options: { timeoutMs?: number } & CallOptions = {}) =>
      waitForRest(connection, project, options),
    async turns(project: string, options?: CallOptions): Promise<ProjectTurn[]> {
      const turns: ProjectTurn[] = [];
      for (;;) {
        const page = await connection.call('projects.turns', { project, after: turns.length }, options);
        turns.push(...page);
        if (page.length < limits.pageItems) return turns;
      }
    },
    /** With `version`, it is refused if the plan has changed since that version was read. */
    approve: (project: string, { signal, version }: { version?: number } & CallOptions = {}) =>
      connection.call('projects.approve', { project, version }, { signal }),
    reject: call('reject'),
    cancel: call('cancel'),
    resume: call('resume'),
  };
}

/** Every `task` is a position or a UUID. */
export function tasksOf(connection: Connection) {
  const list = async (project: string, options?: CallOptions) =>
    (await connection.call('projects.get', { project }, options)).tasks;
  return {
    list,
    add: (project: string, task: PlannedTask, options?: CallOptions) =>
      connection.call('tasks.add', { ...task, project }, options),
    update: (project: string, task: number | string, changes: TaskChanges, options?: CallOptions) =>
      connection.call('tasks.update', { ...changes, project, task: String(task) }, options),
    complete: (project: string, task: number | string, evidence: string, options?: CallOptions) =>
      connection.call('tasks.complete', { project, task: String(task), evidence }, options),
    drop: (project: string, task: number | string, reason?: string, options?: CallOptions) =>
      connection.call('tasks.drop', { project, task: String(task), reason }, options),
    /** The tool `manage_tasks`: any of the above as one call. The server refuses fields that do not fit the action. */
    async manage({ action, task, ...fields }: ManageTasksInput, options?: CallOptions) {
      if (action === 'list') return list(fields.project, options);
      if (!['add', 'update', 'complete', 'drop'].includes(action))
        throw new TmError('invalid_request', 'action: must be list, add, update, complete or drop');
      const name = `tasks.${action}` as const;
      return connection.call(name, { ...fields, task: task?.toString() } as Input<typeof name>, options);
    },
  };
}

async function waitForRest(
  connection: Connection,
  project: string,
  { timeoutMs = defaultWaitMs, signal }: { timeoutMs?: number } & CallOptions,
): Promise<Project> {
  const until = performance.now() + timeoutMs;
  const timeLeft = () => msUntil(until);
  const stop = new AbortController();
  const stopListening = onAbort([signal, connection.closing], () => stop.abort(signal?.reason));
  try {
    let known = await connection.call('projects.get', { project }, { signal: stop.signal });
    const held = async () => {
      const input = { project, waitMs: Math.min(timeLeft(), limits.longPollMs) };
      return input.waitMs === 0
        ? known
        : connection.call('projects.get', input, { signal: stop.signal, retries: 0 });
    };
    while (!isAtRest(known) && timeLeft() > 0)
      known = await retryPassingFaults(held, { signal: stop.signal });
    return known;
  } finally {
    stopListening();
  }
}
