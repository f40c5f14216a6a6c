import type { TerminalMessage } from '../../../sdk/client/terminal-message.js';
import { actionOf, fitsAction } from '../../../sdk/tool-schemas/actions.js';
import { TmError } from '../../../shared/contract/errors.js';
import { isAtRest } from '../../../shared/plans/standing.js';
import { id } from '../../../shared/contract/schemas/primitives.js';
import {
  type Project,
  type ProjectSummary,
  type Task,
  askPlannerInput,
  manageTasksInput,
  projectEndpoints,
} from '../../../shared/contract/schemas/projects.js';
import { strict } from '../../../shared/contract/validate.js';
import { fitPage } from '../bounds.js';
import { serverTool, untrusted } from '../tool.js';
import { messageFields, waitMs } from './fields.js';

const { project, version } = projectEndpoints['projects.approve'].input.shape;

const actions = {
  list: ['after?'],
  open: ['to', 'text', 'mentions?', 'key?'],
  show: ['project', 'waitMs?'],
  receipt: ['project'],
  approve: ['project', 'version'],
  reject: ['project'],
  cancel: ['project'],
  resume: ['project'],
};

export const projects = serverTool({
  name: 'projects',
  title: 'Projects',
  description: [
    'A project is work too large for one answer: an agent plans it as tasks, works through them, and ends with a receipt of what was proved.',
    'open asks an agent for one. show gives its state and tasks, and with waitMs waits until it has ended or needs approval.',
    'approve or reject answers a plan that you asked for; approve only what your user has agreed to.',
    'cancel ends it for good, and resume starts another run after a limit stopped it.',
  ],
  effect: 'destroys',
  input: strict({
    action: actionOf(actions),
    project: project.optional(),
    to: messageFields.to.optional(),
    text: messageFields.text.optional().describe('open: what is to be achieved'),
    mentions: messageFields.mentions,
    key: messageFields.key,
    version: version.describe(
      'approve: the version that show gave, so that no later change is approved unseen',
    ),
    waitMs: waitMs.optional(),
    after: id.optional().describe("list: the last result's next"),
  }).superRefine(fitsAction(actions)),
  async run(input, { client, chain, signal }) {
    const { action, project = '', to = '', text = '', mentions, key, version, waitMs = 0, after } = input;
    switch (action) {
      case 'list':
        return listProjects(client, after, signal);
      case 'open':
        return present(await client.projects.open(to, text, { mentions, key, chain, signal }));
      case 'show':
        return present(await client.projects.wait(project, { timeoutMs: waitMs, signal }));
      case 'receipt':
        return untrusted({ receipt: (await client.projects.receipt(project, { signal })).text });
      case 'approve':
        return present(await client.projects.approve(project, { version, signal }));
      default:
        return present(await client.projects[action](project, { signal }));
    }
  },
});

export const askPlanner = serverTool({
  name: 'ask_planner',
  title: 'Plan work as a project',
  description: [
    'Make a project of work that you were asked for, when it is too large for one answer. Your own runtime then works through it.',
    'Give a plan, or leave it out to have your runtime write one; the project is then still "planning" when this returns.',
    'To have another agent do the work, use projects with open.',
  ],
  effect: 'adds',
  input: strict({ ...askPlannerInput.omit({ chain: true }).shape, key: messageFields.key }),
  run: async (input, { client, chain, signal }) =>
    present(await client.projects.askPlanner({ ...input, chain, signal })),
});

const changes = ['title?', 'acceptance?', 'priority?', 'dependsOn?', 'check?'];

const taskActions = {
  list: ['project', 'task?'],
  add: ['project', 'title', 'acceptance', ...changes.slice(2)],
  update: ['project', 'task', ...changes],
  complete: ['project', 'task', 'evidence'],
  drop: ['project', 'task', 'reason?'],
};

export const manageTasks = serverTool({
  name: 'manage_tasks',
  title: "A project's tasks",
  description: [
    "Read or change a project's tasks. A task counts as done only once complete has recorded evidence for it, and its check, if it has one, has passed.",
    'add and update change the plan, which may then need approval again. drop gives a task up for good, and those that depend on it never run.',
  ],
  effect: 'destroys',
  input: strict({
    ...manageTasksInput.shape,
    task: manageTasksInput.shape.task.describe('Its position or UUID. With list, only this task is shown.'),
  }).superRefine(fitsAction(taskActions)),
  async run(input, { client, signal }) {
    const result = await client.tasks.manage(input, { signal });
    if (!Array.isArray(result))
      return untrusted({ task: presentTask(result), project: summarize(result.project) });
    const wanted = input.task?.toString();
    const tasks = result.filter(({ id, position }) => [undefined, id, String(position)].includes(wanted));
    if (wanted !== undefined && tasks.length === 0)
      throw new TmError(
        'task_not_found',
        `The project has no task ${wanted}. Leave out task to see them all.`,
      );
    return untrusted({ tasks: tasks.map(presentTask) });
  },
});

async function listProjects(client: TerminalMessage, after: string | undefined, signal: AbortSignal) {
  const rest = (await client.projects.list({ signal })).filter((one) => one.id > (after ?? ''));
  const { items, next } = fitPage(rest.map(summarize), (one) => one.id);
  return untrusted({ projects: items, next });
}

function summarize({ id, title, state, stopReason, planFailure, version, progress, agent }: ProjectSummary) {
  return { id, title, state, stopReason, planFailure, version, progress, agent: agent.name };
}

function present(found: Project) {
  return untrusted({
    ...summarize(found),
    room: found.conversationId,
    spend: found.spend,
    refused: found.refused.length > 0 ? found.refused : undefined,
    staleChecks: found.staleChecks,
    changes: found.changes && {
      branch: found.changes.branch,
      commit: found.changes.commit,
      ...found.changes.total,
    },
    tasks: found.tasks.map(presentTask),
    hint: isAtRest(found) ? undefined : 'To follow it, call projects with show and waitMs.',
  });
}

function presentTask(task: Task) {
  const { position, title, acceptance, priority, dependsOn, check, status, evidence, lastFailure } = task;
  const verified = status === 'done' ? task.verified : undefined;
  return { position, title, acceptance, priority, dependsOn, check, status, verified, evidence, lastFailure };
}
