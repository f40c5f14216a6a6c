import { z } from 'zod';
import { limits } from '../limits.js';
import { strict } from '../validate.js';
import { attachment } from './attachments.js';
import { changeSummary } from './changes.js';
import { message } from './messages.js';
import { count, decimal, id, pageSize, roomReference, unpriced, waitMs } from './primitives.js';
import { wait } from './waits.js';

export const questionState = z.enum([
  'waiting',
  'running',
  'answered',
  'unanswered',
  'failed',
  'expired',
  'cancelled',
]);
export type QuestionState = z.output<typeof questionState>;

const reason = z.enum([
  'queued',
  'no_worker',
  'outside_hours',
  'budget',
  'paused',
  'retrying',
  'delegated',
  'person',
  'project',
  'chain_limit',
  'invalid_plan',
]);
export type QuestionReason = z.output<typeof reason>;

const status = z.object({
  messageId: id,
  conversationId: id,
  state: questionState,
  reason: reason.optional(),
  running: z
    .object({ forMs: count, step: z.string().optional().describe('For those who may see its steps') })
    .optional()
    .describe('While a handler has it: for how long, and the title of its latest step'),
  waits: z.array(wait).optional().describe("For the agent's owner: exactly why it has not started"),
  lastError: z.string().optional().describe("For the agent's owner: the error with which it failed"),
  reply: z.string().optional().describe("The answer's text, its parts joined"),
  replyMessageId: id.optional(),
  changes: changeSummary.optional().describe('What the agent has committed in its worktree'),
  files: z.array(attachment).optional().describe("The answer's files"),
  wholeText: id
    .optional()
    .describe('If the answer was too long for its parts: the file that holds all of it'),
  addressees: z
    .object({ total: count, answered: count, pending: count, failed: count })
    .optional()
    .describe(
      'If it mentions several: how they stand. The first answer is `reply`, and all are in its thread.',
    ),
  chain: z
    .object({
      calls: count,
      modelCalls: count,
      inputTokens: count,
      outputTokens: count,
      costUsd: z.number(),
      unpriced: unpriced.optional(),
    })
    .optional()
    .describe("For the chain's first asker: its handler calls and the usage that they reported"),
});
export type QuestionStatus = z.output<typeof status>;

const progress = status.pick({ messageId: true, state: true, reason: true });
export type QuestionProgress = z.output<typeof progress>;

export const questionEndpoints = {
  'questions.list': {
    summary: 'The states of the questions in a page of a room',
    input: strict({
      room: roomReference,
      after: decimal.default('0').describe('The page starts after this seq'),
      limit: pageSize(limits.pageItems).describe('Messages in the page, be they questions or not'),
    }),
    output: z.array(progress),
  },
  'questions.waiting': {
    summary: "The latest open questions that are put to the caller, without running agents' requests",
    input: strict({ limit: pageSize(limits.pageItems) }),
    output: z.array(message),
  },
  'questions.status': {
    summary: "A question's state; with `waitMs`, as soon as it has ended or differs from the one given",
    input: strict({ messageId: id, waitMs, state: questionState.optional(), reason: reason.optional() }),
    output: status,
  },
  'questions.cancel': {
    summary: "Cancel the caller's question; one that has ended keeps its outcome",
    input: strict({ messageId: id }),
    output: status,
  },
};
