// `tm init`: every question comes before the registration, so that leaving half way creates nothing.
import { existsSync } from 'node:fs';
import { isatty } from 'node:tty';
import { TerminalMessage } from '../../sdk/client/terminal-message.js';
import {
  defaultServer,
  listProfiles,
  parseServer,
  prepareProfileFolder,
  profileExists,
  profilePath,
  readProfile,
  writeProfile,
} from '../../sdk/config/profiles.js';
import type { Identity } from '../../shared/contract/schemas/identities.js';
import { name as nameSchema } from '../../shared/contract/schemas/primitives.js';
import { strict, validate } from '../../shared/contract/validate.js';
import type { Context } from '../framework/context.js';
import { lines, quoted } from '../output/format.js';
import { type WorkerFlags, planFirstWorker } from './first-worker.js';
import { Prompter } from './prompter.js';

export interface InitOptions extends WorkerFlags {
  name?: string;
  kind?: Identity['kind'];
  registrationKey?: string;
  force?: boolean;
  yes?: boolean;
}

/** Asked only of a bare `tm init` on a terminal: each of its flags is about an identity. */
export async function wantsAgentHere(
  { globals }: Context,
  { program, ...flags }: InitOptions,
): Promise<boolean> {
  const isBare = program.length === 0 && Object.keys({ ...globals, ...flags }).length === 0;
  if (!isBare || !isatty(0) || !isatty(2)) return false;
  const path = await new Prompter(true).choice({
    flag: '--name',
    given: undefined,
    message: 'What do you want to set up?',
    choices: [
      { value: 'up', name: 'An agent of mine in this folder, with all that it needs (tm up)' },
      { value: 'identity', name: 'An identity on a server that already runs' },
    ],
  });
  return path === 'up';
}

export async function init({ globals, output }: Context, options: InitOptions): Promise<void> {
  const ask = new Prompter(isatty(0) && isatty(2) && output.mode === 'text' && !options.yes);
  const { server, registration } = await chooseServer(ask, globals.server);
  const registrationKey =
    registration === 'key'
      ? await ask.text({
          flag: '--registration-key',
          given: options.registrationKey ?? (process.env.TM_REGISTRATION_KEY || undefined),
          message: "The server's registration key",
          secret: true,
          parse: (key) => key.trim(),
        })
      : undefined;
  const name = await ask.text({
    flag: '--name',
    given: options.name,
    message: 'Name, as others will see it',
    parse: (typed) => validate(strict({ name: nameSchema }), { name: typed }).name,
  });
  const kind = await ask.choice({
    flag: '--kind',
    given: options.kind,
    message: 'Who is this?',
    fallback: 'agent',
    choices: [
      { value: 'agent', name: 'agent: a program that answers' },
      { value: 'human', name: 'human: a person' },
    ],
  });
  const { profile, overwrite } = await chooseProfile(ask, globals.profile, name, options.force);
  const worker = await planFirstWorker(ask, options, { profile, kind });

  prepareProfileFolder();
  const { token, ...identity } = await TerminalMessage.register(server, { name, kind, registrationKey });
  writeProfile(profile, { server, identity, token }, { overwrite });
  const tm = `tm --profile ${quoted(profile)}`;
  const workerCommand = worker && `${tm} ${worker.write()}`;
  await output.result({ ...identity, workerCommand }, () =>
    lines(
      `${identity.name} has the number ${identity.number}, in the profile "${profile}".`,
      '',
      `To add a contact:      ${tm} contacts request NUMBER`,
      `Others add this one:   tm contacts request ${identity.number}`,
      kind === 'agent' &&
        `To start answering:    ${workerCommand ?? `${tm} worker run assistant --builtin echo`}`,
      ...(worker?.notes ?? []),
    ),
  );
}

function chooseServer(ask: Prompter, given: string | undefined) {
  const [known] = ask.interactive ? listProfiles() : [];
  return ask.text({
    flag: '--server',
    given: given ?? (process.env.TM_SERVER || undefined),
    message: "The server's address",
    fallback: known === undefined ? defaultServer : readProfile(known).server,
    async parse(address) {
      const server = parseServer(address);
      return { server, registration: (await TerminalMessage.serverInfo(server)).registration };
    },
  });
}

async function chooseProfile(ask: Prompter, flagged: string | undefined, name: string, force = false) {
  const suggestion = name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  for (let given = flagged ?? (process.env.TM_PROFILE || undefined); ; given = undefined) {
    const { profile, exists } = await ask.text({
      flag: '--profile',
      given,
      message: 'Keep it in the profile',
      fallback: (ask.interactive && suggestion) || 'default',
      parse: (typed) => ({ profile: typed.trim(), exists: existsSync(profilePath(typed.trim())) }),
    });
    if (!exists) return { profile, overwrite: false };
    const message = `The profile "${profile}" exists. Replace it, and lose its token?`;
    if (await ask.confirm({ flag: '--force', given: force || undefined, message, fallback: false }))
      return { profile, overwrite: true };
    if (!ask.interactive) throw profileExists(profile);
  }
}
