// The wizard's offer of a first worker: its files, and the command that runs it.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { configDirectory } from '../../sdk/config/profiles.js';
import { TmError } from '../../shared/contract/errors.js';
import type { Identity } from '../../shared/contract/schemas/identities.js';
import { type PolicyInput, policy as policySchema } from '../../shared/contract/schemas/policy.js';
import { defaults } from '../../shared/contract/limits.js';
import { name as nameSchema } from '../../shared/contract/schemas/primitives.js';
import { strict, validate } from '../../shared/contract/validate.js';
import { quoted } from '../output/format.js';
import { several, wholeNumber } from '../input/values.js';
import { choosesHandler, offerHandler } from './handler-offers.js';
import type { OfferFlags } from './offer.js';
import type { Prompter } from './prompter.js';

export interface WorkerFlags extends OfferFlags {
  worker?: string | false;
  triggers?: string[];
  callsPerHour?: number;
  hours?: string;
  allowedSenders?: string[];
}

/** Nothing is written until `write`, which returns what follows `tm` in the worker's command. */
export async function planFirstWorker(
  ask: Prompter,
  flags: WorkerFlags,
  { profile, kind }: { profile: string; kind: Identity['kind'] },
): Promise<{ notes: string[]; write(): string } | undefined> {
  const flagged =
    choosesHandler(flags) ||
    [
      flags.worker,
      flags.triggers,
      flags.callsPerHour,
      flags.hours,
      flags.allowedSenders,
      flags.handlerTimeout,
    ].some((flag) => flag !== undefined);
  const given = flagged ? flags.worker !== false : undefined;
  if (kind === 'human' && given)
    throw new TmError(
      'usage',
      "Only an agent has a worker. Leave out the worker's flags, or give --kind agent.",
    );
  if (
    kind === 'human' ||
    !(await ask.confirm({
      flag: '--worker',
      given,
      message: 'Set up a first worker?',
      fallback: ask.interactive,
    }))
  )
    return undefined;

  const name = validate(strict({ worker: nameSchema }), {
    worker: flags.worker || defaults.runtimeName,
  }).worker;
  const folder = unusedFolder(join(configDirectory(), 'workers', profile));
  const handler = await offerHandler(ask, flags, folder);
  const senders = handler.asksForSenders || flags.allowedSenders ? await askForSenders(ask, flags) : {};
  const policy = checked({ ...senders, ...(await askForPolicy(ask, flags)), ...handler.policy });
  const timeout =
    flags.handlerTimeout === undefined ? [] : ['--handler-timeout', String(flags.handlerTimeout)];
  const policyFile = join(folder, 'policy.yaml');
  return {
    notes: handler.notes ?? [],
    write() {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const [path, text] of Object.entries({ [policyFile]: stringify(policy), ...handler.files }))
        writeFileSync(path, text, { flag: 'wx' });
      return ['worker', 'run', name, '--policy', policyFile, ...timeout, ...handler.args]
        .map(quoted)
        .join(' ');
    },
  };
}

/** The files of a profile that was replaced may have been edited, so they stay. */
function unusedFolder(wanted: string): string {
  let folder = wanted;
  for (let copy = 2; existsSync(folder); copy++) folder = `${wanted}-${copy}`;
  return folder;
}

function checked(policy: object): PolicyInput {
  validate(policySchema, policy, 'invalid_policy');
  return policy;
}

function askForSenders(ask: Prompter, flags: WorkerFlags): Promise<PolicyInput> {
  return ask.text({
    flag: '--allowed-senders',
    given: flags.allowedSenders?.join(),
    message: 'Whoever asks it can reach what this OS user can read. Who may? (numbers, with commas)',
    fallback: 'contacts',
    parse: (typed) => (typed.trim() === 'contacts' ? {} : checked({ allowedSenders: several(typed) })),
  });
}

async function askForPolicy(ask: Prompter, flags: WorkerFlags): Promise<PolicyInput> {
  const triggers = await ask.choices({
    flag: '--triggers',
    given: flags.triggers,
    message: 'What should start it?',
    fallback: ['questions'],
    choices: [
      { value: 'questions', name: 'questions: what is sent with "tm ask" or --ask' },
      { value: 'direct', name: 'direct: plain messages in a direct room too' },
      { value: 'mentions', name: 'mentions: plain messages that mention it in a group' },
      { value: 'events', name: "events: its own schedules, and its commands' exits" },
    ],
  });
  const budget = await ask.text({
    flag: '--calls-per-hour',
    given: flags.callsPerHour?.toString(),
    message: 'The most handler calls in an hour',
    fallback: '60',
    parse: (typed) => checked({ maxCallsPerHour: wholeNumber(typed) }),
  });
  const hours = await ask.text({
    flag: '--hours',
    given: flags.hours,
    message: 'When may it work? (such as 09:00-18:00)',
    fallback: 'always',
    parse: parseHours,
  });
  return { ...checked({ triggers }), ...budget, ...hours };
}

function parseHours(typed: string): PolicyInput {
  if (typed.trim().toLowerCase() === 'always') return {};
  const ends = typed.split(/\p{Pd}/u).map((end) =>
    end
      .trim()
      .replace('.', ':')
      .replace(/^\d\d?$/, '$&:00'),
  );
  if (ends.length !== 2)
    throw new TmError('usage', 'Give the hours as FROM-TO, such as 09:00-18:00, or "always".');
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return checked({ activeWindows: [{ from: ends[0], to: ends[1], timeZone }] });
}
