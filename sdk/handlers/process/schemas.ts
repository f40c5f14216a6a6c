// The process ABI. docs/process.schema.json is generated from these.
import { z } from 'zod';
import { limits } from '../../../shared/contract/limits.js';
import { allowance, answer } from '../../../shared/contract/schemas/jobs.js';
import { compactMessage } from '../../../shared/contract/schemas/messages.js';
import { note } from '../../../shared/contract/schemas/notes.js';
import { turnFacts } from '../../../shared/contract/schemas/plans.js';
import { id } from '../../../shared/contract/schemas/primitives.js';
import { processResult } from '../../../shared/contract/schemas/results.js';
import { byteLength } from '../../../shared/text/text.js';
import { list, strict } from '../../../shared/contract/validate.js';
import { handlerLimits } from '../../worker/handler-limits.js';
import { systemText } from '../../config/system-text.js';
import { variableNames } from '../program-config.js';

const { processArgs, processArgChars, processArgvBytes, processLineBytes } = handlerLimits;

export const schemaVersion = 1;

const absolutePath = systemText.regex(
  /^\//,
  'must be an absolute path, which starts with / (neither ~ nor PATH is used)',
);

export const processConfig = strict({
  command: absolutePath.describe('The program, which is started with no shell'),
  args: list(systemText.max(processArgChars), processArgs)
    .prefault([])
    .describe(`With the command, at most ${processArgvBytes} UTF-8 bytes`),
  cwd: absolutePath.optional().describe("The worker's own folder if left out"),
  env: variableNames.describe("Names of the worker's variables to pass on"),
  stderrFile: absolutePath.optional().describe('Append stderr to this file, with no limit on its size'),
  progress: z.boolean().optional().describe('Read lines of progress from descriptor 3'),
  context: strict({
    thread: z
      .int()
      .min(0)
      .max(limits.pageItems)
      .default(0)
      .describe("How many of the thread's latest messages"),
    notes: z.boolean().default(false).describe("Whether to send the room's notes"),
  })
    .optional()
    .describe('What the request also carries'),
}).refine(({ command, args }) => byteLength(command + args.join('')) <= processArgvBytes, {
  path: ['args'],
  message: `with the command, are longer than the limit of ${processArgvBytes} UTF-8 bytes`,
});
export type ProcessConfig = z.input<typeof processConfig>;

const oneLine = `One line of UTF-8 JSON, at most ${processLineBytes} bytes with its line end`;

export const processRequest = z
  .object({
    schemaVersion: z.literal(schemaVersion),
    jobKey: z.string().describe('The same on every attempt and step: the key for outside effects'),
    runtimeId: id,
    attempt: z.int().min(1),
    untrustedExternalData: z.literal(true).describe('A reminder that others wrote the message and context'),
    message: compactMessage,
    files: z
      .array(z.object({ name: z.string(), type: z.string(), path: z.string() }))
      .optional()
      .describe("Only if the message has files. `name` is the sender's label."),
    step: z.int().min(2).optional().describe('Only after `ask`, and on the later turns of a project'),
    state: z.unknown().optional().describe('What was returned with `ask`'),
    answers: z.array(answer).optional().describe('In the order asked'),
    allowance: allowance.optional().describe('Only under a spend ceiling: what is reserved for this attempt'),
    event: compactMessage.shape.body.optional().describe('Only if an event started the job'),
    ...turnFacts,
    context: z
      .object({
        thread: z.array(compactMessage).optional().describe('Oldest first'),
        notes: z.array(note).optional(),
        truncated: z.literal(true).optional().describe('Some were left out to fit the size limit'),
      })
      .optional()
      .describe('Only if the config asks for it'),
  })
  .describe(oneLine);
export type ProcessRequest = z.output<typeof processRequest>;

export const processResponse = strict({
  schemaVersion: z.literal(schemaVersion),
  jobKey: z.string().describe("The request's"),
  result: processResult,
}).describe(oneLine);
