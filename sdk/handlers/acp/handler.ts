import { z } from 'zod';
import { limits } from '../../../shared/contract/limits.js';
import { strict, validate } from '../../../shared/contract/validate.js';
import { agentFields, createAgentHandler } from '../agents/program.js';
import type { HandlerOptions, LocalHandler } from '../local-handler.js';
import { toolKinds } from './tool-kinds.js';

const acpConfig = strict({
  ...agentFields,
  allow: z
    .array(z.enum(toolKinds))
    .default([])
    .describe('The kinds of tool that get permission when they ask'),
  startTimeoutMs: z
    .int()
    .min(1)
    .max(limits.handlerSeconds * 1000)
    .default(60_000)
    .describe('How long the program may take to show that it speaks ACP'),
});
export type AcpConfig = z.input<typeof acpConfig>;

/** A handler that starts an Agent Client Protocol agent for each job and asks it in a new session. */
export function createAcpHandler(input: AcpConfig, options: HandlerOptions = {}): LocalHandler {
  const config = validate(acpConfig, input, 'invalid_config');
  return createAgentHandler(config, async (turn) => {
    const { askInSession } = await import('./session.js');
    return askInSession(turn, config, options);
  });
}
