// What is kept of a job, for its agent and that agent's owner.
import { z } from 'zod';
import { limits } from '../limits.js';
import { strict } from '../validate.js';
import { sender } from './identities.js';
import { jobKind, jobState } from './jobs.js';
import { count, id, time, unpriced } from './primitives.js';

const attemptRecord = z.object({
  number: z.int().describe('From 1, over all steps and revivals'),
  startedAt: time,
  endedAt: time.optional(),
  end: z
    .enum(['result', 'error', 'paused', 'stopped', 'lapsed'])
    .optional()
    .describe('`paused`: it paused the runtime. `lapsed`: its worker went silent.'),
  error: z.string().optional(),
  tokens: count.optional(),
  costUsd: z.number().optional().describe('Left out if it is unknown'),
});
export type AttemptRecord = z.output<typeof attemptRecord>;
/** What a finish adds to it. */
export type AttemptReport = Pick<AttemptRecord, 'end' | 'error' | 'tokens' | 'costUsd'>;

const jobRecord = z.object({
  messageId: id,
  conversationId: id,
  runtime: z.object({ id, name: z.string() }),
  agent: sender,
  sender,
  kind: jobKind,
  state: jobState,
  projectId: id.optional(),
  calls: count.describe('Attempts started'),
  attempts: z
    .array(attemptRecord)
    .describe(`The latest ${limits.pageItems} of those that are still kept, oldest first`),
  inputTokens: count,
  outputTokens: count,
  costUsd: z.number(),
  unpriced,
  closed: z
    .boolean()
    .describe('The agent has lost the room. Only its owner sees such a job, with no errors.'),
  lastError: z.string().nullable(),
  updatedAt: time,
});
export type JobRecord = z.output<typeof jobRecord>;

export const jobRecordEndpoints = {
  'jobs.ofMessage': {
    summary: "The jobs that a message has started for the calling agent, or for the caller's agents",
    input: strict({ messageId: id }),
    output: z.array(jobRecord),
  },
};
