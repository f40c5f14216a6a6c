import { z } from 'zod';
import { limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { sender } from './identities.js';
import { jobKind, jobState } from './jobs.js';
import { checkName } from './plans.js';
import { policy } from './policy.js';
import {
  agentReference,
  count,
  decimal,
  done,
  id,
  name,
  pageSize,
  runtimeReference,
  time,
  unpriced,
} from './primitives.js';
import { wait } from './waits.js';

const from = z.enum(['beginning', 'now']);

const runtime = z.object({
  id,
  name: z.string(),
  agent: sender,
  version: z.int(),
  from,
  policy,
  state: z.enum(['idle', 'running', 'waiting', 'paused']),
  waits: z.array(wait).describe('All that keeps its jobs waiting, or would if one came'),
  reason: z
    .enum([
      'paused',
      'quota',
      'outside_hours',
      'budget',
      'concurrency',
      'no_worker',
      'no_dispatcher',
      'retrying',
      'queued',
    ])
    .optional()
    .describe('In one word, why queued jobs wait or why it is paused'),
  until: time.optional().describe('When that reason ends by itself'),
  pauseNote: z.string().optional().describe('What the handler said when it paused the runtime'),
  running: z.array(z.object({ messageId: id, kind: jobKind, sender, since: time })),
  jobs: z.record(jobState, count),
  budget: z.object({
    callsThisHour: count,
    tokensToday: count.describe('Spent and reserved'),
    costUsdToday: z.number().describe('Spent and reserved'),
  }),
  unpricedToday: count.describe(
    "Today's attempts whose cost is unknown; `budget` holds only their reservations",
  ),
  workers: count,
  workerIds: z.array(id),
  createdAt: time,
});
export type Runtime = z.output<typeof runtime>;

const usageHour = z.object({ hour: time, calls: count, tokens: count, costUsd: z.number(), unpriced });

const stats = z.object({
  claims: count.describe('Attempts started'),
  reportedModelCalls: count,
  reportedInputTokens: count,
  reportedOutputTokens: count,
  reportedCostUsd: z.number(),
  unpriced,
  unreported: count.describe('Attempts that ended without usage'),
  unfinished: count.describe('Attempts that never reported an end: running, or lost in a crash'),
  overshoots: count.describe('Attempts that reported more than was reserved for them'),
  hours: z.array(usageHour).describe('The last 48 hours that had calls, as counted against the ceilings'),
});
export type RuntimeStats = z.output<typeof stats>;

const logEntry = z.object({
  position: decimal.describe('Pass the last one as `before` for the next page'),
  jobKey: z.string(),
  messageId: id,
  conversationId: id,
  sender: z.object({ number: z.string(), name: z.string() }),
  kind: jobKind,
  step: z.int(),
  state: jobState,
  attempts: count,
  costUsd: z.number(),
  unpriced,
  closed: z.boolean().describe('The agent has lost the room. Only its owner sees such a row, with no error.'),
  lastError: z.string().nullable(),
  updatedAt: time,
});
export type JobLogEntry = z.output<typeof logEntry>;

const named = strict({ runtime: runtimeReference });

export const runtimeEndpoints = {
  'runtimes.register': {
    summary: 'Create a runtime, or find the one of that name if its settings agree',
    input: strict({
      name,
      from: from.optional(),
      policy: policy.optional(),
      policyIfNew: policy
        .optional()
        .describe('Used only if this call creates the runtime and gives no `policy`'),
      checks: list(checkName, limits.checks)
        .optional()
        .describe('The names of the checks that plans may pick'),
      worktree: z
        .boolean()
        .optional()
        .describe("With `checks`: the worker undoes a failed attempt's edits, so its claims are void too"),
      handlerTimeoutMs: z
        .int()
        .min(1)
        .optional()
        .describe("Refused if it is above the policy's `maxHandlerSeconds`"),
    }),
    output: runtime.extend({
      created: z.boolean(),
      backlog: z
        .object({ messages: count, questions: count })
        .describe('The history from others that a new runtime will work through'),
      otherRuntimes: z.array(z.string()),
    }),
  },
  'runtimes.list': {
    summary: "The agent's runtimes, or those of a person's agents",
    input: strict({ agent: agentReference.optional() }),
    output: z.array(runtime),
  },
  'runtimes.inspect': { summary: 'One runtime, and why it waits', input: named, output: runtime },
  'runtimes.stats': { summary: "A runtime's attempts and reported usage", input: named, output: stats },
  'runtimes.log': {
    summary: "A runtime's jobs, newest first",
    input: strict({
      runtime: runtimeReference,
      state: jobState.optional(),
      before: decimal.optional(),
      limit: pageSize(20, limits.pageItems),
    }),
    output: z.array(logEntry),
  },
  'runtimes.configure': {
    summary: "Replace a runtime's policy",
    input: strict({ runtime: runtimeReference, version: z.int().min(0), policy }),
    output: runtime,
  },
  'runtimes.apply': {
    summary: 'Create a runtime with this policy, or replace its policy, also while jobs run',
    input: strict({
      runtime: runtimeReference,
      policy,
      from: from.optional().describe('Where a new one starts'),
    }),
    output: runtime.extend({ created: z.boolean() }),
  },
  'runtimes.set': {
    summary: "Change some keys of a runtime's policy, also while jobs run",
    input: strict({
      runtime: runtimeReference,
      changes: z
        .record(z.string(), z.unknown())
        .describe('Keys such as `concurrency` or `core_loop.plan_approval`; null restores a default'),
    }),
    output: runtime,
  },
  'runtimes.release': {
    summary: 'Declare a worker dead, so that its job goes on at once and not when its lease lapses',
    input: strict({ runtime: runtimeReference, workerId: id }),
    output: done,
  },
  'runtimes.pause': { summary: 'Start no more jobs', input: named, output: runtime },
  'runtimes.resume': { summary: 'End a pause, also one for a quota', input: named, output: runtime },
  'runtimes.delete': { summary: 'Delete a runtime with its jobs and notes', input: named, output: done },
  'runtimes.retry': {
    summary: "Revive one message's dead letter, or with no `messageId` all of them",
    input: strict({ runtime: runtimeReference, messageId: id.optional() }),
    output: z.object({ revived: count }),
  },
};
