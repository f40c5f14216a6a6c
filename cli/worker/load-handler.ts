// Each kind of handler is imported only when it is chosen, to keep the worker's start short.
import type { AcpConfig } from '../../sdk/handlers/acp/handler.js';
import { builtins } from '../../sdk/handlers/builtins.js';
import { handlerLimits } from '../../sdk/worker/handler-limits.js';
import type { HandlerOptions, LocalHandler } from '../../sdk/handlers/local-handler.js';
import type { Handler } from '../../sdk/worker/handler.js';
import { TmError } from '../../shared/contract/errors.js';
import { limits } from '../../shared/contract/limits.js';
import { type HandlerFlags, handlerKind } from './handler-options.js';

export type LoadedHandler = Handler & Partial<Pick<LocalHandler, 'variables' | 'warnings'>>;

/** Rejects if the handler could not run, so that nothing is registered for it. */
export async function loadHandler(
  flags: HandlerFlags & { policy?: string },
  program: string[],
  options: HandlerOptions = {},
): Promise<LoadedHandler> {
  handlerKind(flags, program);
  const handler = await createHandler(flags, program, options);
  const { meter, sandbox, allowSearch, allowHost: allowHosts, allowPath: allowPaths } = flags;
  if (!meter && !sandbox && !allowSearch && !allowHosts && !allowPaths) return handler;
  const { guardHandler } = await import('../../sdk/handlers/guard.js');
  const readOnly = [flags.process, flags.prompt, flags.policy].filter((path) => path !== undefined);
  return guardHandler(handler, { meter, sandbox, allowSearch, allowHosts, allowPaths, readOnly }, options);
}

async function createHandler(
  flags: HandlerFlags,
  program: string[],
  options: HandlerOptions,
): Promise<LoadedHandler> {
  if (flags.builtin) return builtins[flags.builtin];
  if (flags.handler !== undefined) {
    const { createThreadHandler } = await import('../../sdk/handlers/thread/handler.js');
    return createThreadHandler(flags.handler, options);
  }
  if (flags.process !== undefined) {
    const { createProcessHandler } = await import('../../sdk/handlers/process/handler.js');
    const { readProcessConfig } = await import('../../sdk/handlers/process/config-file.js');
    // The worker applies the policy's own limit, which may be above the 120 s of the SDK's default.
    const timeoutMs = limits.handlerSeconds * 1000;
    return createProcessHandler(await readProcessConfig(flags.process), { ...options, timeoutMs });
  }
  const prompt = flags.prompt === undefined ? undefined : await readTemplate(flags.prompt);
  const common = { cwd: flags.cwd, env: flags.env, prompt };
  if (flags.agent) {
    const { createAgentHandler } = await import('../../sdk/handlers/agent/handler.js');
    const { agent, access, allowCommand: allowCommands, talksTo, model } = flags;
    return createAgentHandler(
      { ...common, agent, access, allowCommands, talksTo, model, args: program },
      options,
    );
  }
  const [command = '', ...args] = program;
  const agent = { ...common, command, args };
  if (flags.acp) {
    const { createAcpHandler } = await import('../../sdk/handlers/acp/handler.js');
    return createAcpHandler({ ...agent, allow: flags.allow as AcpConfig['allow'] }, options);
  }
  const { createCommandHandler } = await import('../../sdk/handlers/command/handler.js');
  return createCommandHandler({ ...agent, output: flags.output }, options);
}

async function readTemplate(path: string): Promise<string> {
  const { readTextFile } = await import('../../sdk/config/config-file.js');
  const template = await readTextFile(path, handlerLimits.fileBytes);
  // UTF-16 with no byte order mark passes for UTF-8 that is full of NUL.
  if (template.includes('\0'))
    throw new TmError('invalid_config', `${path} is not UTF-8 text. Save it as UTF-8.`);
  return template;
}
