import { TmError } from '../../shared/contract/errors.js';
import { isUuid } from '../../shared/contract/references.js';
import { validate } from '../../shared/contract/validate.js';
import type { LocalConfig } from '../config/local-config.js';
import { configDirectory } from '../config/profiles.js';
import { execInput, processInput, splitCall } from './calls.js';
import { askHost, askOrStartHost } from './host-client.js';
import { planLaunch } from './launch.js';
import { sessionNotFound } from './protocol.js';
import type { ShutdownResult, ToolResult } from './results.js';
import { socketPath } from './socket-path.js';
import type { Caller, ToolOptions } from './caller.js';

/** A host belongs to a token, so whoever cannot act as the agent cannot name its host. */
function hostOf({ owner, configDir }: Caller): string {
  return socketPath(owner?.token ?? configDir ?? configDirectory());
}

export async function runTool(
  call: unknown,
  caller: Caller,
  config: LocalConfig,
  { signal, job, maxWaitMs = Infinity }: ToolOptions,
): Promise<ToolResult> {
  const { tool, parameters } = splitCall(call);
  if (tool === 'exec') {
    const input = validate(execInput, parameters);
    const chain = job?.chain ?? (process.env.TM_CHAIN || undefined);
    if (chain !== undefined && !isUuid(chain))
      throw new TmError('usage', "TM_CHAIN or job.chain must be a job's chain, which is a UUID.");
    const path = hostOf(caller);
    const launch = await planLaunch(input, config, { ...caller, chain });
    const yieldMs = launch.yieldMs && Math.min(launch.yieldMs, maxWaitMs);
    return askOrStartHost(path, { launch: { ...launch, yieldMs, owner: caller.owner } }, signal);
  }

  const input = validate(processInput, parameters);
  if (!config.tools.process.enabled) {
    throw new TmError(
      'tool_disabled',
      'The process tool is off, since tools.process.enabled is false in the local config.',
    );
  }
  const waitMs = input.waitMs && Math.min(input.waitMs, maxWaitMs);
  const result = await askHost<ToolResult>(hostOf(caller), { process: { ...input, waitMs } }, signal);
  if (result) return result;
  if (input.sessionId === undefined) return { sessions: [] };
  throw sessionNotFound(input.sessionId);
}

export async function shutDownHost(caller: Caller): Promise<ShutdownResult> {
  return (await askHost(hostOf(caller), { shutdown: true })) ?? { stopped: false, endedSessions: 0 };
}
