// What a handler may return.
import { z } from 'zod';
import { limits } from '../limits.js';
import { byteLength, cutToBytes } from '../../text/text.js';
import { isNestedWithin, list, strict } from '../validate.js';
import { uploadIds } from './attachments.js';
import { noteWrite } from './notes.js';
import { plan, taskResult } from './plans.js';
import { count, id, roomReference, text } from './primitives.js';

export const usage = strict({
  modelCalls: count.max(1e6).optional(),
  inputTokens: count.max(1e11).optional(),
  outputTokens: count.max(1e11).optional(),
  costUsd: z.number().min(0).max(1e6).optional(),
  estimated: z.boolean().optional().describe('`costUsd` was worked out from tokens and a list of prices'),
});
export type Usage = z.output<typeof usage>;

function fitsAsState(value: unknown): boolean {
  try {
    return byteLength(JSON.stringify(value)) <= limits.askStateBytes;
  } catch {
    return false;
  }
}

/** A finish wraps the state in three levels of its own. */
const stateDepth = limits.jsonDepth - 3;

// Only this much is kept, and an uncut one could make a finish too large to send.
const cutText = (maxBytes: number) =>
  z
    .string()
    .min(1)
    .overwrite((value) => cutToBytes(value, maxBytes));

const reason = cutText(limits.errorBytes);

export const refusal = strict({
  what: cutText(limits.refusalBytes).describe('What the agent was refused, such as "run `npm publish`"'),
  allow: cutText(limits.refusalBytes).describe('The option that would allow it, such as "--access full"'),
});
export type Refusal = z.output<typeof refusal>;

const longestPathBytes = 4096;

/** It may have been paid for, so the worker splits what a message cannot hold. */
const answerText = text(Infinity).describe(
  `Past ${limits.textBytes} UTF-8 bytes it goes in parts, or as a file`,
);

const resultFields = {
  reply: answerText.optional(),
  files: list(text(longestPathBytes), limits.mostFilesPerMessage)
    .optional()
    .describe('The paths of files to send with the reply'),
  skip: z.boolean().optional(),
  note: noteWrite.optional(),
  usage: usage.optional().describe('What is left out is unknown'),
  fail: reason.optional().describe('Why the job fails for good, with no retry'),
  retryAfterMs: z
    .number()
    .min(0)
    .optional()
    .describe('The provider is out of quota or overloaded: pause the runtime for this long'),
  retryReason: reason.optional().describe('With `retryAfterMs`: why, for the operator'),
  ask: list(strict({ to: roomReference, text: text(limits.textBytes) }), limits.askQuestions, 1)
    .optional()
    .describe('Questions to send; the job is suspended until all have ended'),
  state: z
    .unknown()
    .refine((value) => isNestedWithin(value, stateDepth), {
      message: `is nested deeper than the limit of ${stateDepth} levels`,
      abort: true,
    })
    .refine(fitsAsState, `must be JSON of at most ${limits.askStateBytes} bytes`)
    .optional()
    .describe(`With \`ask\`: up to ${limits.askStateBytes} bytes of JSON, handed back with the answers`),
  plan: plan.optional().describe('Only on a planning turn'),
  task: taskResult.optional().describe('Only on a task turn'),
  refused: list(refusal, limits.refusals)
    .optional()
    .describe("What the agent was not allowed to do; a project's receipt lists it"),
};

/** Each of these says how the job goes on, so a result holds one at most. */
const verdicts = ['reply', 'replyParts', 'skip', 'fail', 'retryAfterMs', 'pause', 'ask', 'plan', 'task'];
const verdictsWithoutNote = ['skip', 'fail', 'retryAfterMs', 'pause'];

function checkCombination(result: Record<string, unknown>, context: z.RefinementCtx): void {
  const given = verdicts.filter((field) => result[field] !== undefined && result[field] !== false);
  if (given.length > 1) context.addIssue(`${given.join(' and ')} cannot be returned together`);
  const noteless = given.find((field) => verdictsWithoutNote.includes(field));
  if (noteless && result.note !== undefined)
    context.addIssue(`${noteless} and note cannot be returned together`);
  if (noteless && Array.isArray(result.files) && result.files.length > 0)
    context.addIssue(`${noteless} and files cannot be returned together`);
  if (result.state !== undefined && result.ask === undefined)
    context.addIssue('state is only kept together with ask');
  if (result.retryReason !== undefined && result.retryAfterMs === undefined)
    context.addIssue('retryReason is only kept together with retryAfterMs');
}

/** The result of a `--process` handler. */
export const processResult = strict(resultFields).superRefine(checkCombination);

const handlerFields = {
  ...resultFields,
  replyParts: z
    .array(answerText)
    .min(1)
    .optional()
    .describe(`One long answer. With more than ${limits.replyParts} parts it goes as a file.`),
  pause: reason.optional().describe('Why the runtime must pause until a person resumes it'),
};

/** The result of a handler in the worker's own process. */
export const handlerResult = strict(handlerFields).superRefine(checkCombination);
export type HandlerResult = z.input<typeof handlerResult>;

/** What a finish carries: the handler's result, once the worker has uploaded its files. */
export const finishedResult = strict({
  ...handlerFields,
  reply: text(limits.textBytes).optional(),
  replyParts: list(text(limits.textBytes), limits.replyParts, 1)
    .optional()
    .describe('One long answer, stored as consecutive replies'),
  files: uploadIds.optional(),
  wholeText: id.optional().describe('The one of `files` of which the reply is only the start'),
}).superRefine(checkCombination);
export type CheckedResult = z.output<typeof finishedResult>;
