// The tools as the SDK offers them. Nothing heavy is loaded until one is called.
import { resolve } from 'node:path';
import type { LocalConfig } from '../config/local-config.js';
import type { Caller, ToolOptions } from './caller.js';
import type { ExecInput, ProcessAction, ProcessInput, ToolCall } from './calls.js';
import type { ToolDefinition } from './definitions.js';
import type { ExecResult, ProcessResults, ShutdownResult, ToolResult } from './results.js';

/** What a handler is given. */
export interface Tools {
  exec(input: ExecInput, options?: ToolOptions): Promise<ExecResult>;
  process<Action extends ProcessAction>(
    input: ProcessInput & { action: Action },
    options?: ToolOptions,
  ): Promise<ProcessResults[Action]>;
  /** Either tool, by name, as a model calls it. */
  call(call: ToolCall, options?: ToolOptions): Promise<ToolResult>;
  /** Names, descriptions and JSON Schemas for a model. */
  definitions(): Promise<ToolDefinition[]>;
}

export interface OperatorTools extends Tools {
  /** Whether the local config offers the tools to handlers and MCP hosts. */
  enabled(): Promise<boolean>;
  /** Ends the host, and every command in it. */
  shutdown(): Promise<ShutdownResult>;
}

function toolsOver(
  call: (call: unknown, options?: ToolOptions) => Promise<unknown>,
  definitions: Tools['definitions'],
): Tools {
  const typed = <Result>(input: unknown, options?: ToolOptions) => call(input, options) as Promise<Result>;
  return {
    exec: (input, options) => typed({ ...input, tool: 'exec' }, options),
    process: (input, options) => typed({ ...input, tool: 'process' }, options),
    call: typed,
    definitions,
  };
}

export function toolsOf(caller: Caller): OperatorTools {
  let config: Promise<LocalConfig> | undefined;
  let runner: Promise<typeof import('./run-tool.js')> | undefined;
  const loadConfig = () =>
    (config ??= import('../config/local-config.js').then(({ loadLocalConfig }) => loadLocalConfig(caller)));
  const loadRunner = () => (runner ??= import('./run-tool.js'));
  return {
    ...toolsOver(
      async (call, options = {}) => (await loadRunner()).runTool(call, caller, await loadConfig(), options),
      async () =>
        (await import('./definitions.js')).toolDefinitions({
          background: (await loadConfig()).tools.process.enabled,
        }),
    ),
    enabled: async () => (await loadConfig()).tools.exec.enabled,
    shutdown: async () => (await loadRunner()).shutDownHost(caller),
  };
}

/** The tools for one job: its commands run in its worktree and wake its runtime, and its calls end when it is stopped. */
export function toolsForJob(tools: Tools, job: { chain: string }, signal: AbortSignal, cwd?: string): Tools {
  // What is wrong with a call is for the tool to say.
  const inFolder = (call: ToolCall): ToolCall => {
    if (cwd === undefined || call?.tool !== 'exec') return call;
    const { workdir = '.' } = call;
    return typeof workdir === 'string' ? { ...call, workdir: resolve(cwd, workdir) } : call;
  };
  return toolsOver(
    (call, options) =>
      tools.call(inFolder(call as ToolCall), {
        ...options,
        job,
        signal: options?.signal ? AbortSignal.any([signal, options.signal]) : signal,
      }),
    () => tools.definitions(),
  );
}
