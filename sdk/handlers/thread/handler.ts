import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { TmError } from '../../../shared/contract/errors.js';
import { defaults } from '../../../shared/contract/limits.js';
import type { HandlerResult } from '../../../shared/contract/schemas/results.js';
import { withoutCredentials } from '../../children/environment.js';
import { HandlerError, type Job } from '../../worker/handler.js';
import type { HandlerOptions, LocalHandler } from '../local-handler.js';
import { createOutputTail } from '../../worker/output-tail.js';
import { runThread } from './run-thread.js';

/** A handler that calls the module's `handle` in a fresh thread for each job. Rejects if it does not load. */
export async function createThreadHandler(file: string, options: HandlerOptions = {}): Promise<LocalHandler> {
  const moduleUrl = pathToFileURL(file).href;
  const fault = await findLoadFault(file, moduleUrl);
  if (fault !== undefined)
    throw new TmError('invalid_config', `${file} cannot be used as a handler: ${fault}`);

  async function handle({
    signal,
    context,
    tools,
    folders,
    progress,
    askPerson,
    ...facts
  }: Job): Promise<HandlerResult> {
    const tail = createOutputTail();
    const { onPrint = tail.add } = options;
    const paths = folders && {
      attachments: folders.attachments,
      outbox: folders.outbox,
      scratch: folders.scratch,
    };
    const end = await runThread(
      { moduleUrl, facts, folders: paths, hasTools: tools !== undefined },
      { signal, onPrint, progress, calls: { ...context, askPerson, ...tools, fetch: folders?.fetch } },
    );
    if (end.type === 'result') return end.result;
    throw new HandlerError(end.fault.code, end.fault.message, {
      usage: end.usage,
      detail: tail.detail(end.detail),
    });
  }

  return Object.assign(handle, { variables: Object.keys(withoutCredentials()), warnings: [] });
}

async function findLoadFault(file: string, moduleUrl: string): Promise<string | undefined> {
  if (!/\.m?js$/.test(file)) return 'it must be a .mjs or .js module (for other languages, use --process)';
  if (!existsSync(file)) return 'there is no such file';
  const signal = AbortSignal.timeout(defaults.handlerTimeoutMs);
  const end = await runThread({ moduleUrl }, { signal, onPrint() {} });
  if (end.type === 'result') return undefined;
  if (signal.aborted) return `it was still loading after ${defaults.handlerTimeoutMs} ms`;
  const [cause] = end.fault.message.split('\n');
  // Node keeps the place of a syntax error from a dynamic import.
  return end.detail?.includes('SyntaxError') ? `${cause} (running it with node shows the line)` : cause;
}
