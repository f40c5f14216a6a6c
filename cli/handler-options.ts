// The flags that choose a handler, shared by `tm worker run` and `tm worker try`.
import { type Command, Option } from 'commander';
import { builtins } from '../sdk/handlers/builtins.js';
import type { Handler } from '../sdk/worker/handler.js';
import { TmError } from '../shared/contract/errors.js';
import type { Context } from './context.js';
import { wholeNumber } from './values.js';

export interface HandlerOptions {
  builtin?: keyof typeof builtins;
  handlerTimeout?: number;
}

export function withHandlerOptions(command: Command): Command {
  return command
    .addOption(new Option('--builtin <name>', 'a handler that is built in').choices(Object.keys(builtins)))
    .option('--handler-timeout <ms>', 'how long one job may run, in milliseconds', wholeNumber);
}

/** `program` is what stood after `--`. */
export function loadHandler(
  _context: Context,
  { builtin }: HandlerOptions,
  program: string[],
): Promise<Handler> {
  if (!builtin || program.length > 0) throw new TmError('usage', 'Give exactly one handler: --builtin NAME.');
  return Promise.resolve(builtins[builtin]);
}
