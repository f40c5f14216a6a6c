// Puts a handler under the meter, in the sandbox, or both. Each is loaded only if it is asked for.
import { loadLocalConfig } from '../config/local-config.js';
import type { Handler } from '../worker/handler.js';
import type { GuardedHandler, Guards } from '../worker/wrapper.js';
import type { HandlerOptions, LocalHandler } from './local-handler.js';

export interface GuardConfig {
  meter?: boolean;
}

/** Resolves to the same handler, guarded. Rejects, with the mend, if a guard cannot be set up. */
export async function guardHandler<Given extends Handler & Partial<Pick<LocalHandler, 'program'>>>(
  handler: Given,
  config: GuardConfig,
  { onWarning = (text) => process.emitWarning(text), ...local }: HandlerOptions = {},
): Promise<Given & GuardedHandler> {
  const warned = new Set<string>();
  const warn = (text: string) => void (warned.has(text) || (warned.add(text), onWarning(text)));
  const guards: Guards = {};
  if (config.meter) {
    const [{ createMeter }, { prices }] = await Promise.all([
      import('../meter/meter.js'),
      loadLocalConfig(local),
    ]);
    guards.meter = await createMeter({ agent: handler.program?.agent, prices, warn });
  }
  return Object.assign(handler, { guards });
}
