import { z } from 'zod';
import { cutToBytes } from '../../text/text.js';
import { limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { sender } from './identities.js';
import { lease } from './jobs.js';
import { count, decimal, id, key, time, waitMs } from './primitives.js';

/** Progress is never refused for its length. */
const cut = (maxBytes: number) =>
  z
    .string()
    .overwrite((value) => cutToBytes(value, maxBytes))
    .describe(`Cut to ${maxBytes} UTF-8 bytes`);

const text = strict({ type: z.literal('text'), text: cut(limits.textBytes) }).describe(
  'A piece of the answer. Pieces join with nothing between them.',
);
const note = strict({ type: z.literal('note'), text: cut(limits.progressDetailBytes) }).describe(
  'A remark on how the work goes',
);
const step = strict({
  type: z.literal('step'),
  id: cut(limits.progressTitleBytes).optional().describe("Joins a step's end to its start"),
  phase: z.enum(['start', 'end']).default('start'),
  title: cut(limits.progressTitleBytes).optional(),
  detail: cut(limits.progressDetailBytes).optional(),
  output: cut(limits.progressDetailBytes).optional(),
  failed: z.boolean().optional(),
}).describe("A tool's start or end");

export const progressEvent = z.discriminatedUnion('type', [text, step, note], 'must be text, step or note');
/** What a handler gives. */
export type ProgressInput = z.input<typeof progressEvent>;
export type ProgressEvent = z.output<typeof progressEvent>;

const storedEvent = z.discriminatedUnion('type', [
  text,
  step,
  note,
  z
    .object({
      type: z.literal('attempt'),
      from: sender,
      text: z.string().describe('How the message begins, if the reader is in its room'),
    })
    .describe('Before the first event of each attempt'),
  z
    .object({ type: z.literal('dropped'), count })
    .describe('How many events of the attempt have been dropped so far'),
]);
export type StoredEvent = z.output<typeof storedEvent>;

const batch = z.object({
  position: decimal,
  messageId: id.describe("The job's message"),
  agent: sender,
  runtimeId: id,
  step: z.int(),
  attempt: z.int().describe('From 1, within the step'),
  at: time,
  events: z.array(storedEvent),
});
export type ProgressBatch = z.output<typeof batch>;

const page = z.object({
  batches: z.array(batch),
  next: decimal.describe('Pass it as `after` to go on'),
  more: z.boolean().describe('Whether more may be stored already'),
  ended: z.boolean().describe("Whether the message's jobs have all ended, and this page is the last"),
});
export type ProgressPage = z.output<typeof page>;

export const progressEndpoints = {
  'jobs.progress': {
    summary: "Store a batch of a running attempt's progress",
    input: strict({
      runtimeId: id,
      lease,
      batch: z.int().min(1).max(1e9).describe('From 1, within the attempt. A repeat stores nothing.'),
      events: list(progressEvent, limits.progressBatchEvents),
      dropped: count.max(1e12).default(0).describe('Events left out since the last batch'),
    }),
    output: z.object({ full: z.boolean().describe('Whether the attempt may store no more') }),
  },
  'progress.ofMessage': {
    summary:
      'The progress of the jobs for a message; with `waitMs`, as soon as there is more or they have ended',
    input: strict({ messageId: id, after: decimal.default('0'), waitMs }),
    output: page,
  },
  'progress.ofAgent': {
    summary: "The progress of all of an agent's jobs, for the agent and its owner",
    input: strict({
      agent: key.describe("The agent's name, number or UUID"),
      after: decimal.optional().describe('If left out, it starts with the latest job'),
      waitMs,
    }),
    output: page,
  },
};

/** What a batch counts towards `limits.progressBytes`, beside its events. */
export const progressRowBytes = 200;
