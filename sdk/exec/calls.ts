// What the two tools take. The descriptions are written for a model.
import { z } from 'zod';
import { actionOf, fitsAction, oneOf } from '../tool-schemas/actions.js';
import { byteLength } from '../../shared/text/text.js';
import { describeUnknown, list, strict, validate } from '../../shared/contract/validate.js';
import { encodeKey, keyNames } from './keys.js';
import { execLimits } from '../config/exec-limits.js';
import { timeoutSec, waitMs } from '../config/exec-settings.js';

function bounded(maxBytes: number) {
  return z
    .string()
    .refine(
      (value) => value.length <= maxBytes && byteLength(value) <= maxBytes,
      `is longer than the limit of ${maxBytes} UTF-8 bytes`,
    );
}

const argument = bounded(execLimits.commandBytes).refine((value) => !value.includes('\0'), 'holds NUL');
const input = bounded(execLimits.inputBytes);

export const execInput = strict({
  command: argument
    .refine((value) => value.trim() !== '', 'is empty')
    .describe(`A shell command line, up to ${execLimits.commandBytes} bytes`),
  yieldMs: waitMs.optional().describe('Go to the background if still running after this many milliseconds'),
  background: z.boolean().optional().describe('Go to the background at once'),
  timeout: timeoutSec
    .optional()
    .describe('Seconds after which the command is killed, also in the background'),
  pty: z.boolean().optional().describe('Give it a real terminal, for a REPL or another interactive program'),
  workdir: argument.min(1).optional().describe('The folder to run in'),
  env: z
    .record(z.string().regex(/^[A-Za-z_]\w*$/), argument, {
      error: ({ code }) => (code === 'invalid_key' ? 'is not a variable name' : undefined),
    })
    .optional()
    .describe('More environment variables'),
  elevated: z.boolean().optional().describe('Run outside the sandbox; refused unless the operator allows it'),
});
export type ExecInput = z.output<typeof execInput>;

const key = z.string().refine((name) => encodeKey(name) !== undefined, {
  error: ({ input: name }) =>
    `${describeUnknown('key name', String(name), keyNames)}; text goes in "literal"`,
});
const hexBytes = input.regex(
  /^\s*(?:(?:0x)?[\da-f]{2}\s*)+$/i,
  'must be pairs of hex digits, such as "1b 5b 41"',
);

const actionFields = {
  list: [],
  poll: ['sessionId', 'waitMs?'],
  log: ['sessionId', 'offset?', 'limit?'],
  write: ['sessionId', 'data?', 'eof?'],
  'send-keys': ['sessionId', 'keys?', 'hex?', 'literal?'],
  submit: ['sessionId'],
  paste: ['sessionId', 'text', 'bracketed?'],
  kill: ['sessionId'],
  clear: ['sessionId'],
  remove: ['sessionId'],
} as const;
export type ProcessAction = keyof typeof actionFields;

/** An action needs at least one of these. */
const contentFields: { [Action in ProcessAction]?: ('data' | 'eof' | 'keys' | 'hex' | 'literal')[] } = {
  write: ['data', 'eof'],
  'send-keys': ['keys', 'hex', 'literal'],
};

export const processInput = strict({
  action: actionOf(actionFields),
  sessionId: z.string().max(64).optional().describe('From exec; every action but list needs it'),
  waitMs: waitMs.optional().describe('poll: wait this long for output or the exit'),
  offset: z.int().min(0).optional().describe('log: the first line, from 0; left out, the end is shown'),
  limit: z.int().min(1).optional().describe('log: how many lines'),
  data: input.optional().describe('write: text for stdin; no newline is added'),
  eof: z.boolean().optional().describe('write: then end the input'),
  keys: list(key, execLimits.keys)
    .optional()
    .describe("send-keys: keys in tmux's names, such as Enter, Tab, Escape, BSpace, Up, F5, C-c, M-x"),
  hex: z
    .preprocess((value: string | string[]) => (Array.isArray(value) ? value.join(' ') : value), hexBytes)
    .optional()
    .describe('send-keys: raw bytes, such as "1b 5b 41", sent before keys'),
  literal: input.optional().describe('send-keys: text typed as it is, sent before hex and keys'),
  text: input.optional().describe('paste: the text'),
  bracketed: z.boolean().optional().describe('paste: false sends it without bracketed-paste marks'),
})
  .superRefine(fitsAction(actionFields))
  .superRefine((call, context) => {
    const content = contentFields[call.action];
    if (content?.every((field) => call[field] === undefined))
      context.addIssue(`${call.action} needs ${content.join(' or ')}`);
  });
export type ProcessInput = z.input<typeof processInput>;
export type ProcessCall = z.output<typeof processInput>;

export type ToolCall = ({ tool: 'exec' } & ExecInput) | ({ tool: 'process' } & ProcessInput);

const namesTool = z.looseObject(
  { tool: oneOf('tool', ['exec', 'process']) },
  'a call is a JSON object, such as {"tool":"exec","command":"ls"}',
);

/** Parts a call into its tool's name and its parameters, which that tool then checks. */
export function splitCall(call: unknown): { tool: ToolCall['tool']; parameters: unknown } {
  const { tool, ...parameters } = validate(namesTool, call);
  return { tool, parameters };
}
