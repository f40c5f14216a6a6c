import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { agentNames, catalog } from '../../sdk/agents/vendors/catalog.js';
import { findProgram } from '../../sdk/children/find-program.js';
import { TmError } from '../../shared/contract/errors.js';
import { handlerKind, namesHandler } from '../worker/handler-options.js';
import { guardArguments, offerAgent, offerProgram } from './agent-offer.js';
import type { OfferFlags, OfferedHandler } from './offer.js';
import type { Prompter } from './prompter.js';
import { starterModule, starterPython } from './starters.js';
import { typedPath } from './typed-words.js';

const choices = [
  { value: 'echo', name: 'echo: built in, repeats the question' },
  { value: 'uppercase', name: 'uppercase: built in, repeats it in capitals' },
  ...agentNames.map((value) => ({ value, name: catalog[value].title })),
  { value: 'acp', name: 'an agent that speaks ACP' },
  { value: 'command', name: 'any command that reads stdin and prints an answer' },
  { value: 'handler', name: 'your own JavaScript module' },
  { value: 'process', name: 'your own program, in Python or any other language' },
] as const;

export function choosesHandler(flags: OfferFlags): boolean {
  return flags.program.length > 0 || namesHandler(flags);
}

export async function offerHandler(
  ask: Prompter,
  flags: OfferFlags,
  folder: string,
): Promise<OfferedHandler> {
  const kind = choosesHandler(flags) ? handlerKind(flags, flags.program) : undefined;
  const choice = await ask.choice({
    flag: '--builtin',
    given: kind === 'builtin' || kind === 'agent' ? flags[kind] : kind,
    message: 'What answers?',
    fallback: 'echo',
    choices: [...choices],
  });
  switch (choice) {
    case 'echo':
    case 'uppercase':
      return { args: ['--builtin', choice] };
    case 'handler':
      return offerFile(ask, '--handler', flags.handler, "The module's path", () => moduleStarter(folder));
    case 'process':
      return offerProcess(ask, flags, folder);
    case 'command':
    case 'acp':
      return offerProgram(ask, choice, flags);
    default:
      return offerAgent(ask, choice, flags);
  }
}

async function offerProcess(ask: Prompter, flags: OfferFlags, folder: string): Promise<OfferedHandler> {
  const offered = await offerFile(ask, '--process', flags.process, "Its config's path", () => {
    if (!flags.sandbox) return processStarter(folder);
    throw new TmError(
      'usage',
      "The starter lies in the config folder, which the sandbox hides. Give your own config's path.",
    );
  });
  return { ...offered, args: [...offered.args, ...guardArguments(flags)] };
}

function offerFile(
  ask: Prompter,
  flag: string,
  given: string | undefined,
  what: string,
  starter: () => OfferedHandler,
): Promise<OfferedHandler> {
  return ask.text({
    flag,
    given,
    message: `${what}, or "new" for a starter to edit`,
    fallback: 'new',
    parse(typed) {
      if (typed.trim() === 'new') return starter();
      const path = typedPath(typed);
      if (existsSync(path)) return { args: [flag, path] };
      throw new TmError('usage', `${path} does not exist. For a starter to edit, give "new".`);
    },
  });
}

function moduleStarter(folder: string): OfferedHandler {
  const module = join(folder, 'handler.mjs');
  return { args: ['--handler', module], files: { [module]: starterModule } };
}

function processStarter(folder: string): OfferedHandler {
  const command = findProgram('python3');
  if (!command) throw new TmError('usage', "The starter needs python3 on PATH. Give your own config's path.");
  const [script, config] = [join(folder, 'agent.py'), join(folder, 'process.json')];
  const configText = `${JSON.stringify({ command, args: [script], env: [] }, null, 2)}\n`;
  return { args: ['--process', config], files: { [script]: starterPython, [config]: configText } };
}
