import { z } from 'zod';
import { limits } from '../../../shared/contract/limits.js';
import { strict, validate } from '../../../shared/contract/validate.js';
import { acpRun, acpStartMs } from '../../agents/drivers/acp/run.js';
import { toolKinds } from '../../agents/drivers/acp/tool-kinds.js';
import { openCodeVariables } from '../../agents/vendors/opencode-settings.js';
import { anyProgramFields, createAnyProgramHandler, runs } from '../any-program.js';
import type { HandlerOptions, LocalHandler } from '../local-handler.js';

const acpConfig = strict({
  ...anyProgramFields,
  allow: z
    .array(z.enum(toolKinds))
    .default([])
    .describe('The kinds of tool that get permission when they ask'),
  startTimeoutMs: z
    .int()
    .min(1)
    .max(limits.handlerSeconds * 1000)
    .default(acpStartMs)
    .describe('How long the program may take to show that it speaks ACP'),
});
export type AcpConfig = z.input<typeof acpConfig>;

/** A handler that starts an Agent Client Protocol agent for each job and asks it in a new session. */
export function createAcpHandler(input: AcpConfig, options: HandlerOptions = {}): LocalHandler {
  const { allow, startTimeoutMs, ...config } = validate(acpConfig, input, 'invalid_config');
  const isOpenCode = runs(config, /^opencode(-ai)?(@|$)/);
  return createAnyProgramHandler(config, options, {
    prepare: (program, prompt, _allowance, { images, folders }) =>
      acpRun(
        isOpenCode
          ? {
              ...program,
              env: openCodeVariables(program.env, {
                asks: true,
                runsAnything: allow.includes('execute'),
                folders,
              }),
            }
          : program,
        {
          prompt,
          images,
          startTimeoutMs,
          choosesMode: !isOpenCode,
        },
      ),
    allows: ({ tool }) => (allow as string[]).includes(tool),
    optionThatAllows: ({ tool }) => `--allow ${tool}`,
  });
}
