import { z } from 'zod';
import { byteLength } from '../../text/text.js';
import { limits } from '../limits.js';
import { list, strict } from '../validate.js';
import { sender } from './identities.js';
import { lease } from './jobs.js';
import { id, line, listPaging, text, time, waitMs } from './primitives.js';

const shown = text(limits.actionBytes);
const paths = list(shown, 1000);

export const requestedAction = z
  .discriminatedUnion('kind', [
    strict({ kind: z.literal('run'), command: shown, cwd: shown.optional() }),
    strict({
      kind: z.literal('edit'),
      paths,
      diff: shown.optional(),
      ordinary: z
        .boolean()
        .optional()
        .describe("They are plain files of the agent's folder, so `always` allows all such edits"),
    }),
    strict({ kind: z.literal('read'), paths }),
    strict({ kind: z.literal('other'), title: shown, detail: shown.optional() }),
  ])
  .refine(
    (action) => byteLength(JSON.stringify(action)) <= limits.actionBytes,
    `is too long to show: the limit is ${limits.actionBytes} bytes`,
  );
export type RequestedAction = z.output<typeof requestedAction>;

export const personQuestion = strict({
  text: text(limits.textBytes).optional(),
  choices: list(line(limits.nameChars), limits.requestChoices)
    .refine((all) => new Set(all.map((one) => one.toLowerCase())).size === all.length, 'holds one twice')
    .optional(),
  allowText: z.boolean().optional().describe('Whether an answer that is none of the choices is taken too'),
  to: z.enum(['asker', 'approver']).optional().describe('Default: the asker'),
  action: requestedAction.optional().describe('In place of all the others: asks an approver for permission'),
}).refine(
  ({ action, text, choices, allowText, to }) =>
    action ? (text ?? choices ?? allowText) === undefined && to !== 'asker' : text !== undefined,
  'give text, or else an action alone',
);
export type PersonQuestion = z.input<typeof personQuestion>;

const requestState = z.enum(['waiting', 'answered', 'expired', 'cancelled']);

const personAnswer = z.object({
  state: z.enum([...requestState.options, 'unanswered']).describe('`unanswered` if there is nobody to ask'),
  choice: z.string().optional().describe('A permission request that got no answer has `deny`'),
  text: z.string().optional().describe('An answer in words, or those that came with the choice'),
  by: sender.optional(),
  reason: z.string().optional().describe('Why nobody could be asked, and the mend'),
});
export type RequestOutcome = z.output<typeof personAnswer>;
export type PersonAnswer = RequestOutcome & { state: Exclude<RequestOutcome['state'], 'waiting'> };

const request = z.object({
  messageId: id,
  conversationId: id,
  kind: z.enum(['permission', 'question']),
  agent: sender,
  text: z.string().describe('For a permission request: all of `action` as harmless text'),
  choices: z.array(z.string()),
  allowText: z.boolean(),
  action: requestedAction.optional().describe("The agent's own text: escape it before showing it"),
  about: z
    .object({
      messageId: id,
      from: sender,
      hook: z.string().optional().describe("The webhook that asked it in that person's name"),
    })
    .describe('The message that the agent is working on'),
  createdAt: time,
  expiresAt: time,
  state: requestState.describe('`cancelled` if it was withdrawn'),
  answer: personAnswer.pick({ choice: true, text: true, by: true }).optional(),
});
export type PersonRequest = z.output<typeof request>;

export const requestEndpoints = {
  'jobs.ask': {
    summary: 'Ask a person on behalf of a running attempt; with `waitMs`, wait for the answer',
    input: strict({
      runtimeId: id,
      lease,
      number: z
        .int()
        .min(1)
        .max(limits.requestsPerAttempt, `is past the limit of ${limits.requestsPerAttempt} for one attempt`)
        .describe('From 1, within the attempt. A repeat asks nobody again.'),
      question: personQuestion,
      waitMs,
    }),
    output: personAnswer,
  },
  'requests.list': {
    summary: "What waits for the caller's answer; with `waitMs`, as soon as the first is not `first`",
    input: strict({
      about: id.optional().describe('Only from the work on this message'),
      first: id.optional().describe('The first request as the caller last saw the list'),
      ...listPaging,
      waitMs,
    }),
    output: z.array(request),
  },
  'requests.get': {
    summary: 'One request to the caller, in any state',
    input: strict({ messageId: id }),
    output: request,
  },
  'requests.answer': {
    summary: 'Answer a request. The first answer wins.',
    input: strict({
      messageId: id,
      choice: line(limits.nameChars).optional(),
      text: text(limits.textBytes - 4 * limits.nameChars)
        .optional()
        .describe('Words to go with the choice; or alone, the answer as a person would type it'),
      chain: id.optional().describe('Set if the call comes from inside a job, which can approve nothing'),
    }).refine(({ choice, text }) => (choice ?? text) !== undefined, 'give choice or text'),
    output: request,
  },
};
