import { z } from 'zod';
import { toStorable } from '../../text/text.js';
import { limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { attachment } from './attachments.js';
import { message } from './messages.js';
import { changeReport } from './changes.js';
import { checkRun, turnFacts } from './plans.js';
import { count, decimal, id, waitMs } from './primitives.js';
import { questionState } from './questions.js';
import { finishedResult, usage } from './results.js';

export const jobState = z.enum([
  'queued',
  'running',
  'suspended',
  'completed',
  'skipped',
  'failed',
  'dead_letter',
  'expired',
  'cancelled',
]);
export type JobState = z.output<typeof jobState>;

export const jobKind = z.enum(['message', 'event', 'plan', 'task', 'recheck']);
export type JobKind = z.output<typeof jobKind>;

export const lease = strict({ owner: id, version: decimal });
export type Lease = z.output<typeof lease>;

export const answer = z.object({
  to: z.string().describe('As it was given in `ask`'),
  state: questionState,
  reason: z.string().optional(),
  reply: z.string().optional(),
  messageId: id.describe("The question's id; `tm status` reads its whole answer"),
  truncated: z.boolean().optional(),
  files: z.array(attachment).optional(),
});
export type Answer = z.output<typeof answer>;

export const allowance = z.object({ tokens: count.optional(), costUsd: z.number().optional() });
export type Allowance = z.output<typeof allowance>;

/** What a handler is told of its job. */
const jobFacts = z.object({
  jobKey: z.string().describe('`RUNTIME_ID:MESSAGE_ID`, the same on every attempt and step'),
  runtimeId: id,
  kind: jobKind,
  attempt: z.int().describe('From 1, within the step'),
  step: z.int().describe('From 1; it grows each time that the job is resumed'),
  chain: id.describe("Pass it with a send to stay inside this job's chain; it is no credential"),
  message,
  threadId: id.describe("The first message of the thread that the job's answer goes to"),
  event: message.shape.payload.optional().describe("The event's payload, if an event started the job"),
  answers: z.array(answer).optional(),
  state: z.unknown().optional(),
  allowance: allowance.optional().describe('What was reserved for this attempt'),
  ...turnFacts,
});
export type JobFacts = z.output<typeof jobFacts>;

const claimedJob = z.object({
  facts: jobFacts,
  lease,
  leaseMs: count,
  maxHandlerMs: count.describe("The policy's `maxHandlerSeconds`"),
  deadlineInMs: count.optional(),
});
export type ClaimedJob = z.output<typeof claimedJob>;

const changes = changeReport.optional().describe('What the worker committed in its worktree');

const outcome = z.discriminatedUnion('type', [
  strict({
    type: z.literal('result'),
    result: finishedResult,
    check: checkRun.optional(),
    rechecks: z.boolean().optional().describe('Beside `check`: this worker can do a job that has `recheck`'),
    rechecked: list(checkRun, limits.checks).optional().describe('The runs that `recheck` asked for'),
    changes,
  }),
  strict({
    type: z.literal('error'),
    cause: z
      .string()
      .regex(/^[a-z_]{1,64}$/)
      .describe('`timeout`, or another short name for the kind of fault'),
    message: z.string(),
    usage: usage.optional(),
    startFault: z
      .string()
      .min(1)
      .overwrite(toStorable)
      .max(limits.fingerprintChars)
      .optional()
      .describe(
        'The fingerprint of an unknown error before any model output. Three in a row pause the runtime.',
      ),
  }),
  strict({
    type: z.literal('stopped'),
    usage: usage.optional(),
    waitsFor: z
      .enum(['budget', 'higher_ceiling'])
      .optional()
      .describe(
        'The meter stopped it, and its work will go on: when the day has room, or when its project is resumed',
      ),
    changes,
  }),
]);
export type AttemptOutcome = z.output<typeof outcome>;

const owner = id.describe(
  "The new lease's random owner. A claim repeated with the same one returns the same lease.",
);
const workerId = id.optional().describe('Counts a worker that has no socket as connected');
const holder = id.optional().describe("The worker's id, by which `runtimes.release` finds the new lease");

export const jobEndpoints = {
  'jobs.claim': {
    summary: 'Take the next job under a lease',
    input: strict({ runtimeId: id, owner: owner.optional(), holder, waitMs, workerId }),
    output: z.object({ job: claimedJob.nullable() }),
  },
  'jobs.heartbeat': {
    summary: 'Renew a lease',
    input: strict({ runtimeId: id, lease, workerId }),
    output: z.object({
      leaseMs: count,
      stop: z.enum(['cancelled', 'no_access']).optional().describe('Why the handler must stop now'),
    }),
  },
  'jobs.finish': {
    summary: 'End an attempt and, with `next`, claim the next job in the same transaction',
    input: strict({ runtimeId: id, lease, outcome, next: strict({ owner, holder }).optional() }),
    output: z.object({
      state: jobState.describe("The job's state after this attempt"),
      replyMessageId: id.optional(),
      next: claimedJob.nullable().optional(),
    }),
  },
};
