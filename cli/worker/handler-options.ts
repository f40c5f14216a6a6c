// The flags that choose a handler, shared by `tm worker run`, `tm worker try` and `tm init`.
import { type Command, Option } from 'commander';
import { toolKinds } from '../../sdk/handlers/acp/tool-kinds.js';
import { builtins } from '../../sdk/handlers/builtins.js';
import { outputFormats } from '../../sdk/handlers/command/output-reader.js';
import { TmError } from '../../shared/contract/errors.js';
import { several, positiveNumber } from '../input/values.js';

export interface HandlerFlags {
  builtin?: keyof typeof builtins;
  handler?: string;
  process?: string;
  command?: boolean;
  acp?: boolean;
  output?: (typeof outputFormats)[number];
  allow?: string[];
  prompt?: string;
  cwd?: string;
  env?: string[];
  handlerTimeout?: number;
}

export const handlerKinds = ['builtin', 'handler', 'process', 'command', 'acp'] as const;
export type HandlerKind = (typeof handlerKinds)[number];

const agents: HandlerKind[] = ['command', 'acp'];
const kindsOfFlag: Partial<Record<keyof HandlerFlags, HandlerKind[]>> = {
  output: ['command'],
  allow: ['acp'],
  prompt: agents,
  cwd: agents,
  env: agents,
};

export function withHandlerOptions(command: Command): Command {
  return command
    .addOption(new Option('--builtin <name>', 'a handler that is built in').choices(Object.keys(builtins)))
    .option('--handler <file>', 'a JavaScript module that exports handle; a thread for each job')
    .option('--process <file>', 'the config of a program that speaks the process ABI')
    .option('--command', 'the program after -- reads a prompt on stdin and prints the answer')
    .option('--acp', 'the program after -- speaks the Agent Client Protocol')
    .addOption(
      new Option('--output <format>', 'what --command prints (default: text)').choices(outputFormats),
    )
    .option('--allow <kinds>', `the tools that --acp permits: ${toolKinds.join(', ')}`, several)
    .option('--prompt <file>', 'a template for the prompt of --command or --acp')
    .option('--cwd <folder>', 'where --command or --acp runs')
    .option('--env <name>', 'a variable that --command or --acp is given; may be repeated', variableNames)
    .option('--handler-timeout <ms>', 'how long one job may run, in milliseconds', positiveNumber)
    .exitOverride((error) => {
      const flags = command.opts<HandlerFlags>();
      if (error.code !== 'commander.unknownOption' || !(flags.command ?? flags.acp)) throw error;
      const fault = error.message.replace(/^error: /, '');
      throw new TmError('usage', `${fault}. A program and its own options go last, after --.`);
    });
}

/** A NAME=VALUE is left whole for the handler to refuse, so that no part of a secret is taken for a name. */
function variableNames(text: string, earlier: string[] = []): string[] {
  return text.includes('=') ? [...earlier, text] : several(text, earlier);
}

/** The one kind of handler that the flags name. `program` is what stood after `--`. */
export function handlerKind(flags: HandlerFlags, program: string[]): HandlerKind {
  const [kind, other] = handlerKinds.filter((name) => flags[name] !== undefined);
  if (kind === undefined || other !== undefined)
    throw new TmError(
      'usage',
      'Give exactly one handler: --builtin NAME, --handler FILE, --process FILE, --command or --acp.',
    );
  for (const [flag, kinds] of Object.entries(kindsOfFlag)) {
    if (flags[flag as keyof HandlerFlags] !== undefined && !kinds.includes(kind))
      throw new TmError('usage', `--${flag} is for --${kinds.join(' and --')}, not for --${kind}.`);
  }
  if (agents.includes(kind) && program.length === 0)
    throw new TmError('usage', `--${kind} needs a program, at the end: --${kind} -- PROGRAM ARGS...`);
  if (!agents.includes(kind) && program.length > 0)
    throw new TmError(
      'usage',
      `--${kind} takes no program, but ${JSON.stringify(program[0])} was given too.`,
    );
  return kind;
}
