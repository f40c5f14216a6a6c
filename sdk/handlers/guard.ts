// Puts a handler under the meter, in the sandbox, or both. Each is loaded only if it is asked for.
import { TmError } from '../../shared/contract/errors.js';
import { loadLocalConfig } from '../config/local-config.js';
import type { Handler } from '../worker/handler.js';
import type { GuardedHandler, Guards } from '../worker/wrapper.js';
import { reachWarning } from './coding-program.js';
import type { HandlerOptions, LocalHandler } from './local-handler.js';

export interface GuardConfig {
  meter?: boolean;
  /** Lets the provider's own web search through the meter, which counts it only afterwards. */
  allowSearch?: boolean;
  sandbox?: boolean;
  /** What the sandbox may reach: `example.com`, `*.example.com` or `localhost:5432`. */
  allowHosts?: string[];
  /** More folders that the sandbox may read. */
  allowPaths?: string[];
  /** Files that the sandbox may not change though they lie in its folder, such as its own policy. */
  readOnly?: string[];
}

/** Resolves to the same handler, guarded. Rejects, with the mend, if a guard cannot be set up. */
export async function guardHandler<
  Given extends Handler & Partial<Pick<LocalHandler, 'program' | 'variables' | 'warnings'>>,
>(
  handler: Given,
  config: GuardConfig,
  { onWarning = (text) => process.emitWarning(text), ...local }: HandlerOptions = {},
): Promise<Given & GuardedHandler> {
  const warned = new Set<string>();
  const warn = (text: string) => void (warned.has(text) || (warned.add(text), onWarning(text)));
  const { allowHosts = [], allowPaths = [], readOnly = [], allowSearch } = config;
  if (allowSearch && !config.meter)
    throw new TmError('usage', '--allow-search widens the meter, so it needs --meter.');
  if (!config.sandbox && allowHosts.length + allowPaths.length > 0)
    throw new TmError('usage', '--allow-host and --allow-path widen the sandbox, so they need --sandbox.');
  if (config.sandbox && !handler.program)
    throw new TmError(
      'usage',
      "The sandbox confines a handler's program, and this handler runs inside the worker.",
    );
  const guards: Guards = {};
  if (config.meter) {
    const [{ createMeter }, { prices }] = await Promise.all([
      import('../meter/meter.js'),
      loadLocalConfig(local),
    ]);
    guards.meter = await createMeter({
      agent: handler.program?.agent,
      prices,
      allowSearch,
      isSandboxed: config.sandbox,
      warn,
    });
  }
  if (config.sandbox) {
    const { createSandbox } = await import('../sandbox/sandbox.js');
    const { realKeys } = await import('../meter/environment.js');
    guards.sandbox = await createSandbox({
      ...local,
      ...handler.program,
      folder: handler.cwd ?? '.',
      variables: handler.variables ?? [],
      allowHosts,
      allowPaths,
      settings: readOnly,
      isMetered: config.meter ?? false,
      keys: config.meter ? realKeys() : [],
      warn,
    });
    handler.warnings &&= handler.warnings.filter((text) => text !== reachWarning);
  }
  return Object.assign(handler, { guards });
}
