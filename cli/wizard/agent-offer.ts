// The wizard's offer of a coding agent, by `--command` or `--acp`.
import { resolve } from 'node:path';
import { locateProgram } from '../../sdk/handlers/program-config.js';
import type { HandlerFlags } from '../worker/handler-options.js';
import { loadHandler } from '../worker/load-handler.js';
import type { OfferedHandler } from './handler-offers.js';
import type { Prompter } from './prompter.js';
import { typedCommand, typedPath } from './typed-words.js';

export interface AgentFlags {
  /** What stood after `--`. */
  program: string[];
}

const offers = {
  claude: { flags: { command: true, output: 'claude' }, usual: 'claude -p --output-format json' },
  codex: { flags: { command: true, output: 'codex' }, usual: 'codex exec --json -' },
  command: { flags: { command: true }, usual: undefined },
  acp: { flags: { acp: true }, usual: undefined },
} as const;

/** The policy's usual two minutes are too few for coding. */
const maxHandlerSeconds = 1800;

export async function offerAgent(
  ask: Prompter,
  choice: keyof typeof offers,
  given: HandlerFlags & AgentFlags,
): Promise<OfferedHandler> {
  const flags: HandlerFlags = { ...offers[choice].flags, ...given };
  const program =
    given.program.length > 0
      ? located(given.program)
      : await ask.text({
          flag: '-- PROGRAM',
          given: undefined,
          message: 'The command that starts it',
          fallback: offers[choice].usual,
          parse: (typed) => located(typedCommand(typed)),
        });
  const cwd = await ask.text({
    flag: '--cwd',
    given: flags.cwd,
    message: 'The folder that it works in',
    fallback: process.cwd(),
    parse(typed) {
      locateProgram({ command: program[0] ?? '', cwd: typedPath(typed), env: [] });
      return typedPath(typed);
    },
  });
  await loadHandler({ ...flags, cwd }, program);

  const { output, allow, env, prompt } = flags;
  const options = { output, cwd, allow: allow?.join(), env: env?.join(), prompt: prompt && resolve(prompt) };
  const args = Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
  return {
    args: [flags.acp ? '--acp' : '--command', ...args, '--', ...program],
    policy: { maxHandlerSeconds },
    asksForSenders: true,
  };
}

/** A path is made absolute. A name stays one, so that an update which moves the program breaks nothing. */
function located([name = '', ...args]: string[]): string[] {
  const { command } = locateProgram({ command: name, env: [] });
  return [name.includes('/') ? command : name, ...args];
}
