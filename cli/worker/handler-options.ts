// The flags that choose a handler, shared by `tm worker run`, `tm worker try` and `tm init`.
import { type Command, Option } from 'commander';
import { type AccessLevel, accessLevels } from '../../sdk/agents/access/levels.js';
import { toolKinds } from '../../sdk/agents/drivers/acp/tool-kinds.js';
import { type AgentName, agentNames } from '../../sdk/agents/vendors/catalog.js';
import { builtins } from '../../sdk/handlers/builtins.js';
import { outputFormats } from '../../sdk/handlers/command/output-formats.js';
import { TmError } from '../../shared/contract/errors.js';
import { several, positiveNumber } from '../input/values.js';

export interface HandlerFlags {
  agent?: AgentName;
  access?: AccessLevel;
  allowCommand?: string[];
  talksTo?: string[];
  model?: string;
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
  meter?: boolean;
  allowSearch?: boolean;
  sandbox?: boolean;
  allowHost?: string[];
  allowPath?: string[];
}

const handlerKinds = ['agent', 'builtin', 'handler', 'process', 'command', 'acp'] as const;
export type HandlerKind = (typeof handlerKinds)[number];

const withProgram: HandlerKind[] = ['command', 'acp'];
const agents: HandlerKind[] = [...withProgram, 'agent'];
const guardable: HandlerKind[] = [...agents, 'process'];
const kindsOfFlag: Partial<Record<keyof HandlerFlags, HandlerKind[]>> = {
  access: ['agent'],
  allowCommand: ['agent'],
  talksTo: ['agent'],
  model: ['agent'],
  output: ['command'],
  allow: ['acp'],
  prompt: agents,
  cwd: agents,
  env: agents,
  meter: guardable,
  allowSearch: guardable,
  sandbox: guardable,
  allowHost: guardable,
  allowPath: guardable,
};

export function withHandlerOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--agent <name>', 'a coding agent; its own arguments may follow --').choices(agentNames),
    )
    .addOption(new Option('--access <level>', 'what --agent may do (default: read)').choices(accessLevels))
    .option('--allow-command <prefix>', 'a command that --agent may run; may be repeated', oneMore)
    .option('--talks-to <name>', 'a contact that --agent is told of, and may ask; may be repeated', oneMore)
    .option('--model <name>', 'the model of --agent (default: its own)')
    .addOption(new Option('--builtin <name>', 'a handler that is built in').choices(Object.keys(builtins)))
    .option('--handler <file>', 'a JavaScript module that exports handle; a thread for each job')
    .option('--process <file>', 'the config of a program that speaks the process ABI')
    .option('--command', 'the program after -- reads a prompt on stdin and prints the answer')
    .option('--acp', 'the program after -- speaks the Agent Client Protocol')
    .addOption(
      new Option('--output <format>', 'what --command prints (default: text)').choices(outputFormats),
    )
    .option('--allow <kinds>', `the tools that --acp permits: ${toolKinds.join(', ')}`, several)
    .option('--prompt <file>', 'a template for the prompt of --agent, --command or --acp')
    .option('--cwd <folder>', 'where --agent, --command or --acp runs')
    .option(
      '--env <name>',
      'a variable that --agent, --command or --acp is given; may be repeated',
      variableNames,
    )
    .option('--meter', "hold the provider's key, and stop the program at the policy's ceilings")
    .option('--allow-search', "let the provider's web search through the meter, which cannot bound it")
    .option('--sandbox', 'confine the program and the checks to their folder, with no network')
    .option('--allow-host <host>', 'a host that the sandbox may reach; may be repeated', several)
    .option('--allow-path <folder>', 'a folder that the sandbox may read; may be repeated', oneMore)
    .option('--handler-timeout <ms>', 'how long one job may run, in milliseconds', positiveNumber)
    .exitOverride((error) => {
      const flags = command.opts<HandlerFlags>();
      if (error.code !== 'commander.unknownOption' || !(flags.agent ?? flags.command ?? flags.acp))
        throw error;
      const fault = error.message.replace(/^error: /, '');
      throw new TmError('usage', `${fault}. A program and its own options go last, after --.`);
    });
}

const oneMore = (text: string, earlier: string[] = []) => [...earlier, text];

/** A NAME=VALUE is left whole for the handler to refuse, so that no part of a secret is taken for a name. */
function variableNames(text: string, earlier: string[] = []): string[] {
  return text.includes('=') ? oneMore(text, earlier) : several(text, earlier);
}

/** Whether any flag was given that chooses a handler or belongs to one. */
export function namesHandler(flags: HandlerFlags): boolean {
  return [...handlerKinds, ...(Object.keys(kindsOfFlag) as (keyof HandlerFlags)[])].some(
    (flag) => flags[flag] !== undefined,
  );
}

export const optionName = (flag: string) =>
  `--${flag.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** The first flag that belongs to other kinds of handler. */
export function keyOutOfPlace(flags: HandlerFlags, kind: HandlerKind) {
  return Object.entries(kindsOfFlag)
    .map(([key, kinds]) => ({ key, kinds }))
    .find(({ key, kinds }) => flags[key as keyof HandlerFlags] !== undefined && !kinds.includes(kind));
}

/** The one kind of handler that the flags name. `program` is what stood after `--`. */
export function handlerKind(flags: HandlerFlags, program: string[]): HandlerKind {
  const [kind, other] = handlerKinds.filter((name) => flags[name] !== undefined);
  if (kind === undefined || other !== undefined)
    throw new TmError(
      'usage',
      'Give exactly one handler: --agent NAME, --builtin NAME, --handler FILE, --process FILE, --command or --acp.',
    );
  const misplaced = keyOutOfPlace(flags, kind);
  if (misplaced) {
    const { key, kinds } = misplaced;
    throw new TmError('usage', `${optionName(key)} is for --${kinds.join(' and --')}, not for --${kind}.`);
  }
  if (withProgram.includes(kind) && program.length === 0)
    throw new TmError('usage', `--${kind} needs a program, at the end: --${kind} -- PROGRAM ARGS...`);
  if (!agents.includes(kind) && program.length > 0)
    throw new TmError(
      'usage',
      `--${kind} takes no program, but ${JSON.stringify(program[0])} was given too.`,
    );
  return kind;
}
