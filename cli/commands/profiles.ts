import type { Command } from 'commander';
import { TerminalMessage } from '../../sdk/client/terminal-message.js';
import {
  defaultProfile,
  defaultServer,
  listProfiles,
  parseServer,
  readProfile,
  setDefaultProfile,
} from '../../sdk/config/profiles.js';
import { messageOf } from '../../shared/contract/errors.js';
import { type Context, run } from '../framework/context.js';
import { command } from '../framework/help.js';
import { forceFlag, reserveFor } from '../framework/new-profile.js';
import { readToken } from '../input/secret-input.js';
import { named, table } from '../output/format.js';

export function addProfileCommands(program: Command): void {
  command(
    program,
    'login',
    'Make a profile from a token, given on stdin or at a hidden prompt',
    'tm --server https://tm.example.com login',
    'tm --profile coder --server https://tm.example.com login < token.txt',
  )
    .option(...forceFlag)
    .action(run(login));

  const profiles = command(
    program,
    'profiles',
    'List your profiles, and pick the default',
    'tm profiles list',
  );

  command(profiles, 'list', 'List the profiles on this machine', 'tm profiles list').action(
    run(async ({ output }) => {
      const all = listProfiles().map(summaryOf);
      await output.result(all, () =>
        all.length === 0
          ? 'No profiles yet. "tm up", "tm init", "tm join" and "tm login" each make one.'
          : table([
              ['', 'PROFILE', 'NAME', 'NUMBER', 'KIND', 'SERVER'],
              ...all.map(({ profile, isDefault, identity, server, error }) => [
                isDefault ? '*' : '',
                profile,
                identity?.name,
                identity?.number,
                identity?.kind,
                server ?? error,
              ]),
            ]),
      );
    }),
  );

  command(profiles, 'use <profile>', 'Make it the one that a plain "tm" uses', 'tm profiles use work').action(
    run(async ({ output }, profile: string) => {
      setDefaultProfile(profile);
      await output.result(summaryOf(profile), () => `"${profile}" is the default profile.`);
      const overriding = ['TM_TOKEN', 'TM_PROFILE'].find((variable) => process.env[variable]);
      if (overriding) output.warn(`${overriding} is set, and comes before the default.`);
    }),
  );
}

/** Never the token. A damaged file is listed too, so that it does not hide the others. */
function summaryOf(profile: string) {
  const isDefault = profile === defaultProfile();
  try {
    const { server, identity } = readProfile(profile);
    return { profile, isDefault, server, identity };
  } catch (error) {
    return { profile, isDefault, error: messageOf(error) };
  }
}

async function login(context: Context, { force }: { force?: boolean }): Promise<void> {
  const server = parseServer(context.globals.server ?? (process.env.TM_SERVER || defaultServer));
  const token = await readToken(`A token for ${server}`);
  const client = new TerminalMessage({ server, token });
  const identity = await client.whoami().finally(() => client.disconnect());
  const { profile, write } = reserveFor(context, identity.name, force);
  const tm = write({ server, identity, token });
  await context.output.result(
    { ...identity, profile },
    () => `You are ${named(identity)} in the profile "${profile}". Next: ${tm} contacts list`,
  );
}
