// The first tm.yaml of a folder, from the flags or the wizard's questions.
import { existsSync, linkSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { stringify } from 'yaml';
import type { AccessLevel } from '../../sdk/agents/access/levels.js';
import { type AgentName, agentNames, catalog } from '../../sdk/agents/vendors/catalog.js';
import { findInstallation } from '../../sdk/agents/vendors/installation.js';
import { findProgram } from '../../sdk/children/find-program.js';
import { builtins } from '../../sdk/handlers/builtins.js';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { validate } from '../../shared/contract/validate.js';
import { dollars } from '../input/values.js';
import type { Output } from '../output/output.js';
import { Prompter } from '../wizard/prompter.js';
import { flagsAsKeys } from '../worker/as-keys.js';
import { sameName } from './file/entry-rules.js';
import { wantedAgents } from './file/read.js';
import { type AgentEntry, upFile } from './file/schema.js';
import type { WantedAgent } from './file/wanted.js';
import { offerSafeguards } from '../wizard/safeguards.js';
import { isLeftUp, listApplied } from './state/applied.js';

type Builtin = keyof typeof builtins;

export interface DraftFlags {
  agent?: AgentName | Builtin;
  name?: string;
  access?: AccessLevel;
  budget?: number;
}

const isBuiltin = (choice: string): choice is Builtin => Object.hasOwn(builtins, choice);

export async function writeFirstFile(
  file: string,
  wizard: Prompter,
  flags: DraftFlags,
  output: Output,
  config?: string,
): Promise<void> {
  const folder = dirname(file);
  if (!existsSync(folder)) throw new TmError('usage', `The folder ${folder} does not exist.`);
  if (flags.agent === undefined && !wizard.interactive)
    throw new TmError(
      'usage',
      `There is no ${file}. To write one, give --agent (${[...agentNames, 'echo'].join(', ')}), or run "tm up" on a terminal.`,
    );
  // Whoever names the agent has asked for no questions.
  const ask = flags.agent === undefined ? wizard : new Prompter(false);
  const choice = await askForAgent(ask, flags, output);
  const name = await askForName(ask, flags.name, choice, file);
  const entry: AgentEntry = isBuiltin(choice)
    ? { builtin: choice, access: flags.access, budget: flags.budget }
    : await askForTerms(ask, choice, flags, folder, output);

  const draft = { agents: { [name]: entry } };
  await wantedAgents(validate(upFile, draft, 'usage'), folder, config);
  if (
    createOnce(
      file,
      `# The agents of this folder. After an edit, run "tm up" again.\n${stringify(draft)}${suggestions(entry)}`,
    )
  )
    output.hint(`Wrote ${file}.`);
}

function suggestions({ agent, worktree, sandbox }: AgentEntry): string {
  const lines = [
    agent && 'allowCommand: [npm test]   # what it may run without asking you',
    agent && 'projects: true             # plan a large request, and work it off once you approve',
    worktree && 'setup: npm ci              # runs once in each worktree',
    sandbox && 'allowHost: [example.com]   # what it and "setup" may reach, such as your package registry',
  ];
  return lines.map((line) => (line ? `    # ${line}\n` : '')).join('');
}

async function askForAgent(ask: Prompter, flags: DraftFlags, output: Output): Promise<AgentName | Builtin> {
  if (flags.agent) return flags.agent;
  const installed = agentNames.filter((name) => findProgram(name));
  if (installed.length === 0) output.hint(`None of ${agentNames.join(', ')} is on PATH.`);
  const choices = [
    ...installed.map((value) => ({ value, name: catalog[value].title })),
    { value: 'echo', name: 'echo: built in, repeats the question' } as const,
  ];
  return ask.choice<AgentName | Builtin>({
    flag: '--agent',
    given: undefined,
    message: 'What answers?',
    choices,
  });
}

function askForName(ask: Prompter, given: string | undefined, usual: string, file: string): Promise<string> {
  const taken = listApplied().filter((other) => other.file !== file && isLeftUp(other.file));
  return ask.text({
    flag: '--name',
    given,
    message: 'Its name',
    fallback: usual,
    parse(typed) {
      const [name = ''] = Object.keys(validate(upFile, { agents: { [typed]: {} } }, 'usage').agents);
      const other = taken.find(({ agents }) => agents.some((agent) => sameName(agent.name, name)));
      if (other)
        throw new TmError('usage', `${other.file} has an agent named ${name}. Choose another with --name.`);
      return name;
    },
  });
}

async function askForTerms(
  ask: Prompter,
  agent: AgentName,
  flags: DraftFlags,
  folder: string,
  output: Output,
): Promise<AgentEntry> {
  findInstallation(agent);
  const { keys, notes } = await offerSafeguards(agent, folder, ['worktree', 'meter', 'sandbox'], flagsAsKeys);
  const access = await ask.choice<AccessLevel>({
    flag: '--access',
    given: flags.access,
    message: 'What may it do?',
    // Only on a branch of its own are edits harmless.
    fallback: 'worktree' in keys ? 'edit' : 'read',
    choices: [
      { value: 'read', name: 'read: only read this folder' },
      { value: 'ask', name: 'ask: ask you before each edit and command' },
      { value: 'edit', name: 'edit: edit, and ask you before a command' },
      { value: 'full', name: 'full: edit and run commands unasked' },
    ],
  });
  const budget = await ask.text({
    flag: '--budget',
    given: flags.budget?.toString(),
    message: 'The most dollars that it may spend in a day (or "none")',
    fallback: '5',
    parse: (typed) => (typed.trim().toLowerCase() === 'none' ? undefined : dollars(typed)),
  });
  notes.forEach((note) => output.hint(note));
  return { agent, access, budget, ...keys };
}

/** Whole or not at all. Of two that write at once, the first counts. */
function createOnce(file: string, text: string): boolean {
  const draft = `${file}.${process.pid}.new`;
  try {
    writeFileSync(draft, text, { flush: true });
    linkSync(draft, file);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw new TmError(
      'invalid_config',
      `${file} cannot be written: ${messageOf(error)}. Choose another with --file.`,
    );
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The flags only write a first file. Repeated, they must say what it says, or one of the two would be passed over. */
export function checkFlagsAgainst(file: string, wanted: WantedAgent[], flags: DraftFlags): void {
  const { agent, name, access, budget } = flags;
  if ([agent, name, access, budget].every((flag) => flag === undefined)) return;
  const agrees = (given: unknown, written: unknown) => given === undefined || given === written;
  const matches = (each: WantedAgent) =>
    agrees(agent, each.settings.agent ?? each.settings.builtin) &&
    agrees(name?.trim(), each.name) &&
    agrees(access, each.settings.access ?? 'read') &&
    agrees(budget, each.policy.maxCostUsdPerDay);
  if (wanted.some(matches)) return;
  throw new TmError(
    'usage',
    `${file} says otherwise than these flags, which only write a first file. Edit it, and run "tm up" without them.`,
  );
}
