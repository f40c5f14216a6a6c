import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { defaults } from '../../shared/contract/limits.js';
import type { Identity } from '../../shared/contract/schemas/identities.js';

// An `import` of it would load `fs/promises` and all that that needs, which every command would wait for.
const {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} = process.getBuiltinModule('node:fs');

export const defaultServer = `http://127.0.0.1:${defaults.port}`;

export interface Credentials {
  server: string;
  token: string;
}

export interface Profile extends Credentials {
  identity: Identity;
}

export interface ProfileOptions {
  /** Default: `TM_TOKEN` if it is set, else `TM_PROFILE`, the one picked by `tm profiles use`, `default`, or the only one. */
  profile?: string;
  /** Default: `TM_SERVER`. With a profile it must be that profile's own server. */
  server?: string;
  /** Default: `TM_CONFIG_DIR`, or `terminal-message` in the XDG config folder. */
  configDir?: string;
}

export function configDirectory(): string {
  const { TM_CONFIG_DIR, XDG_CONFIG_HOME } = process.env;
  return resolve(TM_CONFIG_DIR || join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'terminal-message'));
}

/** A server's address with no trailing slash. `host:port` alone means http. */
export function parseServer(address: string): string {
  const typed = address.trim();
  const withScheme = typed.includes('://') ? typed : `http://${typed}`;
  const url = URL.canParse(withScheme) ? new URL(withScheme) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    throw new TmError('usage', `The server must be an http or https address, such as ${defaultServer}.`);
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

export function profilePath(name: string, configDir = configDirectory()): string {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}$/u.test(name)) {
    throw new TmError(
      'usage',
      `${JSON.stringify(name)} cannot name a profile: use up to 64 letters, digits, "_", "." and "-".`,
    );
  }
  return join(configDir, 'profiles', `${name}.json`);
}

export function listProfiles(configDir = configDirectory()): string[] {
  const folder = join(configDir, 'profiles');
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return files
    .filter((file) => file.endsWith('.json'))
    .map((file) => file.slice(0, -'.json'.length))
    .sort();
}

export function readProfile(name: string, configDir = configDirectory()): Profile {
  const path = profilePath(name, configDir);
  if (!existsSync(path)) {
    const others = listProfiles(configDir);
    const create = `create it with "tm ${name === 'default' ? '' : `--profile ${name} `}init"`;
    const mend =
      others.length > 0
        ? `Pass --profile with one of ${others.join(', ')}, or ${create}`
        : `C${create.slice(1)}, or start an agent of your own with "tm up"`;
    throw new TmError('profile_not_found', `There is no profile "${name}". ${mend}.`);
  }
  try {
    const profile = JSON.parse(new TextDecoder().decode(readFileSync(path))) as Profile;
    if (typeof profile.token === 'string' && typeof profile.server === 'string') return profile;
  } catch (error) {
    // The parser's own message may quote the token.
    if (!(error instanceof SyntaxError || error instanceof TypeError)) {
      throw new TmError('invalid_config', `${path} cannot be read: ${messageOf(error)}`);
    }
  }
  throw new TmError('invalid_config', `${path} is damaged: it must be JSON with "server" and "token".`);
}

/** Makes the profiles' folder, so that a caller can learn that it is unwritable before it registers. */
export function prepareProfileFolder(configDir = configDirectory()): void {
  const folder = join(configDir, 'profiles');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
  } catch (error) {
    throw new TmError(
      'invalid_config',
      `Profiles cannot be kept in ${folder}: ${messageOf(error)}. Set TM_CONFIG_DIR.`,
    );
  }
}

export function writeProfile(
  name: string,
  profile: Profile,
  { overwrite = false, configDir = configDirectory() } = {},
): void {
  const path = profilePath(name, configDir);
  prepareProfileFolder(configDir);
  const draft = `${path}.${crypto.randomUUID()}`;
  writeFileSync(draft, `${JSON.stringify(profile, null, 2)}\n`, { mode: 0o600, flush: true });
  try {
    // Either call is atomic, and a link fails where the profile exists.
    (overwrite ? renameSync : linkSync)(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') throw profileExists(name);
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

export function profileExists(name: string): TmError {
  return new TmError(
    'profile_exists',
    `The profile "${name}" exists. Choose another with --profile, or replace it and lose its token with --force.`,
  );
}

/** The profile that the options and the environment choose; none when `TM_TOKEN` stands in for one. */
export function chosenProfile({ profile, configDir }: ProfileOptions = {}): string | undefined {
  if (profile !== undefined) return profile;
  if (process.env.TM_TOKEN) return undefined;
  if (process.env.TM_PROFILE) return process.env.TM_PROFILE;
  return defaultProfile(configDir);
}

const pickFile = (configDir: string) => join(configDir, 'default-profile');

/** The one that was picked, while it exists; else the only one; else `default`. */
export function defaultProfile(configDir = configDirectory()): string {
  const all = listProfiles(configDir);
  const picked = existsSync(pickFile(configDir)) ? readFileSync(pickFile(configDir), 'utf8').trim() : '';
  if (all.includes(picked)) return picked;
  const [only, ...others] = all;
  return only !== undefined && others.length === 0 ? only : 'default';
}

export function setDefaultProfile(name: string, configDir = configDirectory()): void {
  readProfile(name, configDir);
  const draft = `${pickFile(configDir)}.${crypto.randomUUID()}`;
  writeFileSync(draft, `${name}\n`, { flush: true });
  renameSync(draft, pickFile(configDir));
}

export function resolveCredentials(options: ProfileOptions = {}): Credentials {
  const given = options.server ?? (process.env.TM_SERVER || undefined);
  const name = chosenProfile(options);
  if (name === undefined)
    return { server: parseServer(given ?? defaultServer), token: process.env.TM_TOKEN ?? '' };
  const { server, token } = readProfile(name, options.configDir);
  if (given !== undefined && parseServer(given) !== parseServer(server)) {
    throw new TmError(
      'usage',
      `The profile "${name}" belongs to ${server}, and its token is sent nowhere else. Leave out --server and TM_SERVER, or make a profile for ${parseServer(given)} with "tm init".`,
    );
  }
  return { server, token };
}
