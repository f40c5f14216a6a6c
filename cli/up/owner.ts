// Finds the server and the person in whose name `tm up` acts, and makes either where there is none.
import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { reserveProfile } from '../../sdk/config/new-profile.js';
import {
  chosenProfile,
  listProfiles,
  parseServer,
  profilePath,
  readProfile,
  resolveCredentials,
  writeProfile,
} from '../../sdk/config/profiles.js';
import { TmError, hasCode } from '../../shared/contract/errors.js';
import type { Identity } from '../../shared/contract/schemas/identities.js';
import { name as nameSchema } from '../../shared/contract/schemas/primitives.js';
import type { GlobalOptions } from '../framework/context.js';
import type { EmbeddedFlags } from '../server/embedded.js';
import { type Place, withServer } from './find-server.js';
import type { Link } from './link/link.js';
import { listApplied, writeApplied } from './state/applied.js';

export interface Owner extends Place {
  client: TerminalMessage;
  me: Identity;
  profile?: string;
  /** Whether this run made the person. */
  isNew: boolean;
}

export function openOwner(link: Link, globals: GlobalOptions, flags: EmbeddedFlags): Promise<Owner> {
  const profile = chosenProfile(globals);
  // Among several profiles, one that is meant is more likely than a new person.
  const isNew =
    profile !== undefined &&
    !existsSync(profilePath(profile)) &&
    (profile !== 'default' || globals.profile !== undefined || listProfiles().length === 0);
  if (!isNew) {
    const credentials = resolveCredentials(globals);
    return withServer(link, credentials.server, flags, async (place) => {
      const signedIn = await signIn(place, credentials.token);
      if (place.url !== credentials.server) await followMove(link, credentials.server, place.url);
      return { ...signedIn, profile, isNew };
    });
  }
  const given = globals.server ?? (process.env.TM_SERVER || undefined);
  return withServer(link, given && parseServer(given), flags, async (place) => {
    const { url: server, registrationKey = process.env.TM_REGISTRATION_KEY || undefined } = place;
    const name = nameSchema.safeParse(userInfo().username).data ?? 'Me';
    const keep = reserveProfile(profile);
    const { token, ...identity } = await TerminalMessage.register(server, {
      name,
      kind: 'human',
      registrationKey,
    });
    keep({ server, identity, token });
    return { ...(await signIn(place, token)), profile, isNew };
  });
}

async function signIn(place: Place, token: string) {
  const client = new TerminalMessage({ server: place.url, token });
  try {
    const me = await client.whoami();
    if (me.kind !== 'human')
      throw new TmError(
        'usage',
        `${me.name} is an agent, and only a person can own agents. Give --profile with a person's, or with a new name to make one.`,
      );
    return { ...place, client, me };
  } catch (error) {
    client.disconnect();
    if (!hasCode(error, 'unauthenticated') || !place.dataDir) throw error;
    throw new TmError(
      'unauthenticated',
      `The data in ${place.dataDir} does not know this profile. Give its own folder with --data-dir, or make a new person with --profile NAME.`,
    );
  }
}

/** The embedded server has another address now. */
async function followMove(link: Link, from: string, to: string): Promise<void> {
  for (const applied of listApplied()) if (applied.server === from) writeApplied({ ...applied, server: to });
  await link.call('follow');
  for (const name of listProfiles()) {
    const profile = readProfile(name);
    if (profile.server === from) writeProfile(name, { ...profile, server: to }, { overwrite: true });
  }
}
