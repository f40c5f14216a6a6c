// What may come next on a command line. The shell's script asks for it on each Tab.
import type { Command, Option } from 'commander';
import { listProfiles } from '../../sdk/config/profiles.js';
import { Context } from './context.js';
import { quoted } from '../output/format.js';

const serverWithinMs = 1000;

/** The last word is the one being typed. With no candidate, the shell offers files. */
export async function complete(program: Command, words: string[]): Promise<string[]> {
  const typed = words.at(-1) ?? '';
  // Other people choose names, and a shell would run what some of them hold.
  return (await candidates(program, words.slice(0, -1), typed)).filter(
    (word) => word.startsWith(typed) && quoted(word) === word,
  );
}

async function candidates(program: Command, before: string[], typed: string): Promise<string[]> {
  let [command, position] = [program, 0];
  let awaitsValue: Option | undefined;
  let profile: string | undefined;
  const options = () => [...new Set([...command.createHelp().visibleOptions(command), ...program.options])];
  for (const word of before) {
    if (word === '--') return [];
    if (awaitsValue?.long === '--profile') profile = word;
    if (awaitsValue) awaitsValue = undefined;
    else if (word.startsWith('-'))
      awaitsValue = options().find(({ long, required }) => long === word && required);
    else if (command.commands.length === 0) position++;
    else command = command.commands.find((each) => each.name() === word) ?? command;
  }

  if (awaitsValue) return awaitsValue.long === '--profile' ? listProfiles() : (awaitsValue.argChoices ?? []);
  if (typed.startsWith('-')) return options().flatMap(({ long }) => long ?? []);
  if (command.commands.length > 0)
    return command
      .createHelp()
      .visibleCommands(command)
      .map((each) => each.name());
  const argument = command.registeredArguments[position];
  return argument?.argChoices ?? namesOnServer(argument?.name(), profile).catch(() => []);
}

async function namesOnServer(argument: string | undefined, profile: string | undefined): Promise<string[]> {
  const context = new Context({ profile });
  const call = { signal: AbortSignal.timeout(serverWithinMs) };
  try {
    if (argument === 'runtime') return (await context.client.runtimes.list(call)).map(({ name }) => name);
    if (argument === 'number') return (await context.client.contacts.list(call)).map(({ number }) => number);
    if (argument !== 'room' && argument !== 'to' && argument !== 'question') return [];
    return (await context.client.rooms.list(call))
      .filter(({ kind }) => kind !== 'own')
      .map(({ name }) => name);
  } finally {
    context.close();
  }
}
