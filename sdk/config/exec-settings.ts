import { z } from 'zod';
import { limits } from '../../shared/contract/limits.js';
import { list, strict, validate } from '../../shared/contract/validate.js';
import { execLimits } from './exec-limits.js';

export const waitMs = z
  .int()
  .min(0)
  .max(execLimits.timeoutSec * 1000);
export const timeoutSec = z.number().positive().max(execLimits.timeoutSec);
const outputChars = z.int().min(1).max(execLimits.outputChars);

const cleanupRangeMs = [60_000, 10_800_000] as const;

/** The settings that an environment variable overrides. */
export const settingVariables = {
  backgroundMs: 'PI_BASH_YIELD_MS',
  maxOutputChars: 'PI_BASH_MAX_OUTPUT_CHARS',
  pendingMaxOutputChars: 'OPENCLAW_BASH_PENDING_MAX_OUTPUT_CHARS',
  cleanupMs: 'PI_BASH_JOB_TTL_MS',
} as const;

export const execSettings = strict({
  enabled: z.boolean().default(false).describe('Whether handlers and MCP hosts are offered the tools'),
  backgroundMs: waitMs.default(10_000).describe('The default `yieldMs`'),
  timeoutSec: timeoutSec.default(1800).describe('The default `timeout`'),
  maxOutputChars: outputChars.default(200_000).describe('Output kept per session'),
  pendingMaxOutputChars: outputChars.default(30_000).describe('Unpolled output kept per stream'),
  cleanupMs: z
    .int()
    .min(0)
    .overwrite((ms) => Math.min(Math.max(ms, cleanupRangeMs[0]), cleanupRangeMs[1]))
    .default(1_800_000)
    .describe(`How long a finished session is kept; clamped to ${cleanupRangeMs.join(' to ')}`),
  notifyOnExit: z.boolean().default(true).describe('Whether exits are posted at all'),
  notifyOnExitEmptySuccess: z
    .boolean()
    .default(false)
    .describe('Whether exit 0 with no output is posted too'),
  notifyTailChars: z
    .int()
    .min(0)
    .max(limits.exitTailChars)
    .default(0)
    .describe("How much of the output's end goes into the notice, and so to the server"),
  sandbox: z.enum(['off', 'bubblewrap']).default('off').describe('What confines commands'),
  workspace: z
    .string()
    .min(1)
    .optional()
    .describe('Where commands run, and what a sandboxed `workdir` must be in; by default the current folder'),
  hide: list(z.string().min(1), 64)
    .default([])
    .describe('More folders and files that the sandbox hides; `~/` and `$NAME` are filled in'),
  allowNetwork: z.boolean().default(false).describe('Whether sandboxed commands have the network'),
  elevated: z.boolean().default(false).describe('Whether a call may ask to run outside the sandbox'),
});
export type ExecSettings = z.output<typeof execSettings>;

export const processSettings = strict({
  enabled: z.boolean().default(true).describe('When false, every command stays in the foreground'),
});

export function withEnvironment(settings: ExecSettings, env: NodeJS.ProcessEnv): ExecSettings {
  const merged = { ...settings };
  for (const key of Object.keys(settingVariables) as (keyof typeof settingVariables)[]) {
    const variable = settingVariables[key];
    const text = env[variable]?.trim();
    if (!text) continue;
    const schema = z
      .string()
      .regex(/^\d+$/, 'must be a whole number, in digits only')
      .transform(Number)
      .pipe(execSettings.shape[key].unwrap());
    merged[key] = validate(z.record(z.string(), schema), { [variable]: text }, 'invalid_config')[variable]!;
  }
  return merged;
}
