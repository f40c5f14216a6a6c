import { z } from 'zod';
import { limits } from '../limits.js';
import { strict } from '../validate.js';
import { recordedWork } from './changes.js';
import { sender } from './identities.js';
import { sendFields } from './messages.js';
import { checkRun, evidence, plan, plannedTask, priorities, taskFields } from './plans.js';
import { count, id, listPaging, pageSize, runtimeReference, time, waitMs } from './primitives.js';
import { refusal } from './results.js';

const stopReason = z.enum(['complete', 'partial', 'blocked', 'cap', 'budget', 'cancelled', 'regressed']);
export type StopReason = z.output<typeof stopReason>;

const task = z.object({
  id,
  position: z.int().describe('From 1; it never changes'),
  title: z.string(),
  acceptance: z.string(),
  priority: z.enum(priorities),
  dependsOn: z.array(z.int()),
  check: z.string().nullable(),
  status: z.enum(['open', 'in_progress', 'done', 'dropped']),
  verified: z
    .boolean()
    .describe('Done, and its check passed when it was last run. A done task with no check is self-reported.'),
  evidence: z.string().nullable().describe('On a task that is not done: a claim that waits for its check'),
  attempts: count.describe('Turns spent on it'),
  lastFailure: z.string().nullable(),
  lastCheck: checkRun.nullable(),
});
export type Task = z.output<typeof task>;

const spend = z.object({
  calls: count.describe('Handler calls: planning, retries and those of the agents that it asked included'),
  unreported: count.describe('Calls whose usage is unknown'),
  inputTokens: count,
  outputTokens: count,
  costUsd: z.number().nullable().describe('Null if no call reported a cost'),
  unpriced: count.optional().describe('Beside a cost: the calls that it leaves out, since theirs is unknown'),
});

const summary = z.object({
  id,
  title: z.string(),
  state: z
    .enum(['planning', 'awaiting_approval', 'active', 'stopped', 'rejected', 'unplanned'])
    .describe('`unplanned`: the planner gave no usable plan'),
  stopReason: stopReason.nullable().describe('Null while the run goes on'),
  planFailure: z.string().nullable().describe('Why it is `unplanned`'),
  version: z.int().describe("The plan's version: 1 when it is written, and one more with each edit"),
  conversationId: id,
  messageId: id.describe('The request'),
  requester: sender,
  agent: sender,
  turns: count.describe('Task turns that have ended, over all runs'),
  progress: z.object({
    total: count,
    done: count,
    verified: count,
    dropped: count,
    regressed: count.optional().describe('Done tasks whose check has failed since, if any'),
  }),
  spend,
  createdAt: time,
  updatedAt: time,
});
export type ProjectSummary = z.output<typeof summary>;

const project = summary.extend({
  tasks: z.array(task).describe('In plan order'),
  refused: z.array(refusal).describe('What the agent was not allowed to do'),
  changes: recordedWork.optional().describe('Its commits, if it is worked on in a worktree'),
  staleChecks: z
    .array(z.string())
    .optional()
    .describe('Checks that passed, but were not run on the state in which the run ended'),
});
export type Project = z.output<typeof project>;

const turn = z.object({
  number: z.int().describe('From 1'),
  position: z.int().describe("The task's"),
  step: z.int(),
  outcome: z.enum(['done', 'no_progress', 'dropped', 'interrupted']),
  failure: z.string().nullable(),
  check: checkRun.nullable(),
  endedAt: time,
});
export type ProjectTurn = z.output<typeof turn>;

const projectReference = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    /^([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{4})?[0-9a-f]{8}$/,
    'must be an id from "tm projects list": a UUID, or its last 8 characters',
  )
  .describe("A project's UUID, or its last 8 characters");

const taskReference = z.string().trim().toLowerCase().max(36).describe("A task's position or UUID");

const { room, text, mentions, key, chain } = sendFields;
const named = { project: projectReference };
const namedTask = { ...named, task: taskReference };
const changedTask = task.extend({ project: summary });
const taskChanges = strict({
  ...taskFields,
  check: taskFields.check.nullable().describe('The name of a check, or null for none'),
}).partial().shape;

export const askPlannerInput = strict({
  room: room.describe('The room of the conversation'),
  messageId: id.optional().describe('The message that asked for the work; its sender is the requester'),
  goal: text.describe('What is to be achieved'),
  plan: plan.optional().describe("The agent's own plan. Left out, its runtime gets a planning turn."),
  runtime: runtimeReference.optional().describe('Left out, the oldest that takes projects'),
  key,
  chain,
});

/** The ledger's operations as one tool call. */
export const manageTasksInput = strict({
  action: z.enum(['list', 'add', 'update', 'complete', 'drop']),
  ...named,
  task: z
    .union([z.int(), taskReference])
    .optional()
    .describe('Its position or UUID; not for `list` or `add`'),
  ...taskChanges,
  evidence: evidence.optional().describe('For `complete`: what shows that the task is done'),
  reason: evidence.optional().describe('For `drop`'),
});
export type ManageTasksInput = z.input<typeof manageTasksInput>;

export const projectEndpoints = {
  'projects.open': {
    summary: 'Ask an agent for a project, skipping intake and, with a plan, the planner',
    input: strict({ room, text, plan: plan.optional(), mentions, key, chain }),
    output: project,
  },
  'projects.plan': {
    summary: '`ask_planner`: an agent makes a project of what a conversation asks for',
    input: askPlannerInput,
    output: project,
  },
  'projects.list': {
    summary: "The projects of the caller's rooms",
    input: strict({
      room: room.optional(),
      messageId: id.optional().describe('Only those of this request, also while they are being planned'),
      ...listPaging,
    }),
    output: z.array(summary),
  },
  'projects.get': {
    summary: 'A project with its tasks; with `waitMs`, as soon as it has ended or needs approval',
    input: strict({ ...named, waitMs }),
    output: project,
  },
  'projects.receipt': {
    summary: 'What the ledger shows as proved and as not proved',
    input: strict(named),
    output: project.extend({ text: z.string() }),
  },
  'projects.turns': {
    summary: "A project's turns, oldest first",
    input: strict({ ...named, after: count.max(1e9).default(0), limit: pageSize(limits.pageItems) }),
    output: z.array(turn),
  },
  'projects.approve': {
    summary: 'Let a plan run; only its requester may',
    input: strict({ ...named, version: count.optional().describe('Refused if the plan has changed since') }),
    output: project,
  },
  'projects.reject': {
    summary: 'Refuse a plan that waits for approval',
    input: strict(named),
    output: project,
  },
  'projects.cancel': { summary: 'End a project for good', input: strict(named), output: project },
  'projects.resume': {
    summary: 'Start another run after `cap`, `budget`, `blocked` or `regressed`',
    input: strict(named),
    output: project,
  },
  'tasks.add': {
    summary: 'Add a task to a plan',
    input: strict({ ...named, ...plannedTask.shape }),
    output: changedTask,
  },
  'tasks.update': {
    summary: 'Change a task that has not ended',
    input: strict({ ...namedTask, ...taskChanges }),
    output: changedTask,
  },
  'tasks.complete': {
    summary: 'Record a task as done; on a checked task, claim so during its turn',
    input: strict({ ...namedTask, evidence }),
    output: changedTask,
  },
  'tasks.drop': {
    summary: 'Give a task up for good',
    input: strict({ ...namedTask, reason: evidence.optional() }),
    output: changedTask,
  },
};
