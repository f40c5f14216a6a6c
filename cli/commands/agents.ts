import { isatty } from 'node:tty';
import type { Command } from 'commander';
import { agentHandlerSeconds } from '../../sdk/agents/vendors/catalog.js';
import {
  freeProfileName,
  profileNameFor,
  removeProfilesOf,
  reserveProfile,
} from '../../sdk/config/new-profile.js';
import { resolveCredentials } from '../../sdk/config/profiles.js';
import { TmError } from '../../shared/contract/errors.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { readPolicyFile } from '../input/policy-file.js';
import { readToken } from '../input/secret-input.js';
import { lines, localTime, named, quoted, table } from '../output/format.js';

export function addAgentCommands(program: Command): void {
  const agents = command(program, 'agents', 'Create and manage the agents that you own', 'tm agents list');

  command(
    agents,
    'create <name>',
    'Create an agent, with a runtime of that name and a profile for its worker',
    'tm agents create coder --policy policy.yaml',
  )
    .option('--policy <file>', 'its triggers, budgets and hours, as JSON or YAML')
    .action(run(create));

  command(agents, 'list', 'List them', 'tm agents list').action(
    run(async ({ client, output, tm }) => {
      const all = await client.agents.list();
      const rows = all.map(({ name, number, createdAt }) => [name, number, localTime(createdAt)]);
      await output.result(all, () =>
        all.length > 0
          ? table([['NAME', 'NUMBER', 'CREATED'], ...rows])
          : `You own no agents. To make one: ${tm} agents create NAME`,
      );
    }),
  );

  command(
    agents,
    'token <agent>',
    "Create a token for an agent's workers, which is shown only once",
    'tm agents token coder --name build-box',
  )
    .option('--name <name>', 'what it is for, as "tm tokens list --for AGENT" will show it')
    .option('--replace', 'revoke the earlier tokens of that name')
    .action(
      run(async ({ client, output }, agent: string, flags: { name?: string; replace?: boolean }) => {
        const created = await client.agents.token(agent, flags);
        await output.result(created, () => created.token);
        output.hint(
          `It is shown only this once. Give it to "tm login", or use it as TM_TOKEN. Its id is ${created.id}.`,
        );
      }),
    );

  command(
    agents,
    'adopt [profile]',
    'Become the owner of an agent, given its profile or, on stdin or at a prompt, its token',
    'tm --profile me agents adopt bot',
  ).action(run(adopt));

  command(
    agents,
    'delete <agent>',
    'Delete it for good, with its runtimes, tokens and contacts',
    'tm agents delete coder',
  )
    .option('-y, --yes', 'do not ask on a terminal')
    .action(run(remove));
}

/** Run again after it was cut short, it makes what is missing. */
async function create(
  { client, output, tm }: Context,
  name: string,
  flags: { policy?: string },
): Promise<void> {
  const policy =
    flags.policy === undefined
      ? { maxHandlerSeconds: agentHandlerSeconds }
      : await readPolicyFile(flags.policy, { replaces: true });
  const profile = freeProfileName(profileNameFor(name));
  const keep = reserveProfile(profile);
  const { created, createdAt, ...identity } = await client.agents.create(name);
  if (!created && (await client.agents.tokens(identity.id)).length > 0) {
    throw new TmError(
      'agent_exists',
      `You own "${identity.name}" already. For another token: ${tm} agents token ${quoted(identity.name)}`,
    );
  }
  const [stored] = await client.runtimes.list({ agent: identity.id });
  const runtime = stored && !flags.policy ? stored : await client.runtimes.apply(identity.id, { policy });
  const { token } = await client.agents.token(identity.id, { name: `profile ${profile}`.slice(0, 64) });
  keep({ server: client.connection.server, identity, token });
  const workerCommand = `tm --profile ${quoted(profile)} worker run ${quoted(runtime.name)} --builtin echo`;
  await output.result({ ...identity, createdAt, profile, workerCommand }, () =>
    lines(
      `${named(identity)} is yours, and your contact. Its worker's token is in the profile "${profile}".`,
      '',
      table([
        ['To start answering:', workerCommand],
        ['To ask it:', `${tm} ask ${quoted(identity.name)} 'Hello'`],
        ['To set a limit:', `${tm} runtimes set ${quoted(identity.name)} maxCallsPerHour=30`],
      ]),
    ),
  );
}

async function adopt({ client, output }: Context, profile?: string): Promise<void> {
  const { server } = client.connection;
  // With the server named, a profile of another server is refused, and its token stays here.
  const token =
    profile === undefined
      ? await readToken("The agent's token")
      : resolveCredentials({ profile, server }).token;
  const agent = await client.agents.adopt(token);
  await output.result(
    agent,
    () =>
      `${named(agent)} is yours. Its workers go on, but its own tokens can no longer change its limits or contacts.`,
  );
}

async function remove({ client, output }: Context, agent: string, flags: { yes?: boolean }): Promise<void> {
  const { Prompter } = await import('../wizard/prompter.js');
  const onTerminal = isatty(0) && isatty(2) && output.mode === 'text';
  const agreed = await new Prompter(onTerminal).confirm({
    flag: '--yes',
    given: flags.yes,
    message: `Delete ${agent} for good? Its conversations close, and its jobs, notes and usage go.`,
    fallback: !onTerminal,
  });
  if (!agreed) return output.hint('Nothing was deleted.');
  const deleted = await client.agents.delete(agent);
  const profiles = removeProfilesOf(deleted.id);
  await output.result(deleted, () =>
    lines(`${named(deleted)} is deleted.`, ...profiles.map((profile) => `So is its profile "${profile}".`)),
  );
}
