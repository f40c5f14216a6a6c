// What `--command` and `--acp` share: their config, and how their program is started for a job.
import { resolve } from 'node:path';
import { z } from 'zod';
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import type { Program } from '../../children/child.js';
import { readProjectAnswer } from '../../agents/projects/read-answer.js';
import type { Job } from '../../worker/handler.js';
import type { LocalHandler } from '../local-handler.js';
import { systemText } from '../../config/system-text.js';
import { locateProgram, requirePosix, variableNames } from '../program-config.js';
import { buildPrompt, templateWarnings } from './prompt.js';

export const agentFields = {
  command: systemText.min(1).describe('A path, or a name to find on PATH'),
  args: z.array(systemText).default([]),
  cwd: systemText.min(1).optional(),
  env: variableNames,
  prompt: z
    .string()
    .refine((template) => template.includes('{text}'), "must hold {text}, where the message's text goes")
    .optional(),
};

export interface AgentTurn {
  job: Job;
  program: Program & { cwd: string };
  prompt: string;
}

const allowancePlaceholder = '{allowanceUsd}';

const reachWarning =
  "Whoever may ask this agent can reach all that this OS user can read. Name them in the policy's allowedSenders.";

/** Checks the program now, and makes the handler that gives `ask` each job's program and prompt. */
export function createAgentHandler(
  config: z.output<z.ZodObject<typeof agentFields>>,
  ask: (turn: AgentTurn) => Promise<HandlerResult>,
): LocalHandler {
  requirePosix();
  const { command, env, warnings } = locateProgram(config, ['HOME']);
  const cwd = resolve(config.cwd ?? '.');

  async function handle(job: Job): Promise<HandlerResult> {
    const [usd, tokens] = [job.allowance?.costUsd?.toString(), job.allowance?.tokens?.toString()];
    if (usd === undefined && config.args.some((arg) => arg.includes(allowancePlaceholder))) {
      return { pause: `The arguments hold ${allowancePlaceholder}, but the policy has no reserveCostUsd` };
    }
    const program = {
      command,
      args: config.args.map((arg) => arg.replaceAll(allowancePlaceholder, usd ?? '')),
      cwd,
      env: { ...env, TM_CHAIN: job.chain, TM_ALLOWANCE_USD: usd, TM_ALLOWANCE_TOKENS: tokens },
    };
    return readProjectAnswer(job, await ask({ job, program, prompt: await buildPrompt(job, config.prompt) }));
  }

  return Object.assign(handle, {
    runsLong: true,
    cwd,
    variables: [...Object.keys(env), 'TM_CHAIN'],
    warnings: [reachWarning, ...warnings, ...templateWarnings(config.prompt ?? '')],
  });
}
