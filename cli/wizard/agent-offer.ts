// The wizard's offer of a coding agent: one of the four by `--agent`, or any by `--command` or `--acp`.
import { resolve } from 'node:path';
import type { AccessLevel } from '../../sdk/agents/access/levels.js';
import { type AgentName, agentHandlerSeconds } from '../../sdk/agents/vendors/catalog.js';
import { locateProgram, requireFolder } from '../../sdk/handlers/program-config.js';
import { type HandlerFlags, optionName } from '../worker/handler-options.js';
import { loadHandler } from '../worker/load-handler.js';
import type { OfferFlags, OfferedHandler } from './offer.js';
import type { Prompter } from './prompter.js';
import { offerSafeguards } from './safeguards.js';
import { typedCommand, typedPath } from './typed-words.js';

const accessChoices: { value: AccessLevel; name: string }[] = [
  { value: 'read', name: 'read: only read its folder' },
  { value: 'edit', name: 'edit: also edit it, and run the commands that you name' },
  { value: 'full', name: 'full: anything that this OS user may' },
];

export async function offerAgent(
  ask: Prompter,
  agent: AgentName,
  given: OfferFlags,
): Promise<OfferedHandler> {
  const cwd = await askForFolder(ask, given);
  const access = await ask.choice({
    flag: '--access',
    given: given.access,
    message: 'What may it do?',
    fallback: 'read',
    choices: accessChoices,
  });
  const allowCommand =
    given.allowCommand ??
    (access === 'edit'
      ? await ask.text({
          flag: '--allow-command',
          given: given.access && 'none',
          message: 'Which commands may it run? (such as npm test, with commas)',
          fallback: 'none',
          parse: (typed) =>
            typed
              .split(',')
              .map((line) => line.trim())
              .filter((line) => line && line !== 'none'),
        })
      : []);
  // One that is asked for is tried as it is given, and refused if it cannot work.
  const open = (['meter', 'sandbox'] as const).filter((guard) => !given[guard]);
  const { keys, notes } = await offerSafeguards(agent, cwd, open);
  const flags = { ...given, ...keys, agent, access, allowCommand, cwd };
  return { ...(await offered(['--agent', agent], flags, given.program)), notes };
}

export async function offerProgram(
  ask: Prompter,
  kind: 'command' | 'acp',
  given: OfferFlags,
): Promise<OfferedHandler> {
  const program =
    given.program.length > 0
      ? located(given.program)
      : await ask.text({
          flag: '-- PROGRAM',
          given: undefined,
          message: 'The command that starts it',
          parse: (typed) => located(typedCommand(typed)),
        });
  return offered([`--${kind}`], { ...given, [kind]: true, cwd: await askForFolder(ask, given) }, program);
}

function askForFolder(ask: Prompter, { cwd }: HandlerFlags): Promise<string> {
  return ask.text({
    flag: '--cwd',
    given: cwd,
    message: 'The folder that it works in',
    fallback: process.cwd(),
    parse: (typed) => requireFolder(typedPath(typed)),
  });
}

/** The handler is loaded first, so that the command which is printed is one that starts. */
async function offered(kind: string[], flags: HandlerFlags, program: string[]): Promise<OfferedHandler> {
  await loadHandler(flags, program);
  const { access, allowCommand, model, output, cwd, allow, env, prompt } = flags;
  const options = {
    access,
    allowCommand,
    model,
    output,
    cwd,
    allow: allow?.join(),
    env: env?.join(),
    prompt: prompt && resolve(prompt),
  };
  const args = [...asArguments(options), ...guardArguments(flags)];
  return {
    args: [...kind, ...args, ...(program.length > 0 ? ['--', ...program] : [])],
    policy: { maxHandlerSeconds: agentHandlerSeconds },
    asksForSenders: true,
  };
}

function asArguments(options: Record<string, string | string[] | boolean | undefined>): string[] {
  return Object.entries(options).flatMap(([flag, values]) =>
    [values]
      .flat()
      .flatMap((value) => (!value ? [] : value === true ? optionName(flag) : [optionName(flag), value])),
  );
}

export function guardArguments({
  meter,
  allowSearch,
  sandbox,
  allowHost,
  allowPath,
}: HandlerFlags): string[] {
  // The sandbox fills a variable in itself.
  const paths = allowPath?.map((path) => (path.startsWith('$') ? path : typedPath(path)));
  return asArguments({ meter, allowSearch, sandbox, allowHost, allowPath: paths });
}

/** A path is made absolute. A name stays one, so that an update which moves the program breaks nothing. */
function located([name = '', ...args]: string[]): string[] {
  const { command } = locateProgram({ command: name, env: [] });
  return [name.includes('/') ? command : name, ...args];
}
