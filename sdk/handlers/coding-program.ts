// What `--agent`, `--command` and `--acp` share: their config, and how their program is set up for a job.
import { resolve } from 'node:path';
import { z } from 'zod';
import type { HandlerResult } from '../../shared/contract/schemas/results.js';
import { type PriceList, loadPriceList } from '../agents/cost/prices.js';
import { templateWarnings } from '../agents/prompt/prompt.js';
import type { RunRules } from '../agents/run/follow.js';
import type { Run } from '../agents/stream/driver.js';
import { loadLocalConfig } from '../config/local-config.js';
import { systemText } from '../config/system-text.js';
import type { Job } from '../worker/handler.js';
import type { HandlerOptions, LocalHandler } from './local-handler.js';
import { locateProgram, requirePosix, variableNames } from './program-config.js';

export const programFields = {
  args: z.array(systemText).default([]),
  cwd: systemText.min(1).optional(),
  env: variableNames,
  prompt: z
    .string()
    .refine((template) => template.includes('{text}'), "must hold {text}, where the message's text goes")
    .optional(),
};

export type ProgramConfig = z.output<z.ZodObject<typeof programFields>> & { command: string };

/** Answers one job. `rules` lacks only what differs from one kind of handler, or one run, to the next. */
export type Answer = (
  job: Job,
  program: Run['program'],
  rules: Pick<RunRules, 'signal' | 'priceOf' | 'onPrint' | 'onWarning' | 'progress'>,
) => Promise<HandlerResult>;

const allowancePlaceholder = '{allowanceUsd}';

export const reachWarning =
  "Whoever may ask this agent can reach all that this OS user can read. Name them in the policy's allowedSenders.";

/** Checks the program now. It is given the variables in `alsoPass` as well as those that the config names. */
export function createCodingHandler(
  config: ProgramConfig,
  { onPrint, onWarning, ...local }: HandlerOptions,
  { alsoPass, warnings: more = [], answer }: { alsoPass: string[]; warnings?: string[]; answer: Answer },
): LocalHandler {
  requirePosix();
  const { command, env, warnings } = locateProgram(config, alsoPass);
  const cwd = resolve(config.cwd ?? '.');
  const warned = new Set<string>();
  let priceOf: PriceList | undefined;

  function warnOnce(text: string): void {
    if (!warned.has(text)) (onWarning ?? ((text) => process.emitWarning(text)))(text);
    warned.add(text);
  }

  async function handle(job: Job): Promise<HandlerResult> {
    const [usd, tokens] = [job.allowance?.costUsd?.toString(), job.allowance?.tokens?.toString()];
    if (usd === undefined && config.args.some((arg) => arg.includes(allowancePlaceholder))) {
      const why = job.meter ? 'the meter takes its place' : 'the policy has no reserveCostUsd';
      return { pause: `The arguments hold ${allowancePlaceholder}, but ${why}` };
    }
    const program = {
      command,
      args: config.args.map((arg) => arg.replaceAll(allowancePlaceholder, usd ?? '')),
      cwd: job.cwd ?? cwd,
      guard: job.guard,
      env: {
        ...env,
        TM_CHAIN: job.chain,
        TM_OUTBOX: job.folders?.outbox,
        TM_ALLOWANCE_USD: usd,
        TM_ALLOWANCE_TOKENS: tokens,
      },
    };
    priceOf ??= await loadPriceList((await loadLocalConfig(local)).prices);
    return answer(job, program, {
      signal: job.signal,
      progress: job.progress,
      priceOf,
      onPrint,
      onWarning: warnOnce,
    });
  }

  return Object.assign(handle, {
    runsLong: true,
    program: {},
    cwd,
    variables: [...Object.keys(env), 'TM_CHAIN', 'TM_OUTBOX'],
    warnings: [reachWarning, ...more, ...warnings, ...templateWarnings(config.prompt ?? '')],
  });
}
