// The system's own programs and settings, less what is secret.
import { lstatSync, readFileSync, readdirSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { existing } from '../bubblewrap/mounts.js';

/** Some are links into /usr, and the resolver's file is often one into /run. */
export const systemPaths = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/nix/store'],
  '/sys/devices/system/cpu',
];

const searchedBytes = 1024 * 1024;

export function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** Those that are plain files and hold one of the keys. */
export function holdingKeys(paths: string[], keys: string[], changedSince = 0): string[] {
  if (keys.length === 0) return [];
  return paths.filter((path) => {
    try {
      const stats = lstatSync(path);
      if (!stats.isFile() || stats.ctimeMs < changedSince || stats.size > searchedBytes) return false;
      const content = readFileSync(path);
      return keys.some((key) => content.includes(key));
    } catch {
      return false;
    }
  });
}

/** Root owns these, and would read them with no privilege at all. */
function notForAll(folder: string): string[] {
  return entriesOf(folder).flatMap((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    if ((stats.mode & 0o004) === 0) return path;
    return stats.isDirectory() ? notForAll(path) : [];
  });
}

export function systemSecrets(keys: string[]): string[] {
  const setsVariables = ['/etc', '/etc/profile.d', '/etc/default', '/etc/environment.d'].flatMap(entriesOf);
  // A script of the user's own may start an agent with its key.
  const onPath = existing((process.env.PATH ?? '').split(delimiter).filter(isAbsolute))
    .filter((folder) => !/^\/(usr\/s?bin|s?bin|nix\/store\/.*)$/.test(folder))
    .flatMap(entriesOf);
  const withKeys = holdingKeys([...setsVariables, ...onPath], keys);
  return existing([...notForAll('/etc'), '/etc/systemd', ...withKeys]);
}
