// What, in and around the agent's own folder, is not the agent's to change.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { withoutCredentials } from '../children/environment.js';
import { shortOutput } from '../children/short-output.js';
import { existing, isInside } from '../bubblewrap/mounts.js';
import { entriesOf, holdingKeys } from './system.js';

const gitWithinMs = 10_000;

function firstLine(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch {
    return '';
  }
}

/** The repository of a linked worktree. It must name the folder too, since the folder alone could name any. */
export function linkedRepository(folder: string): string[] {
  const link = /^gitdir: (.+)$/.exec(firstLine(join(folder, '.git')))?.[1];
  const [own] = existing([link && resolve(folder, link)]);
  if (!own || isInside(own, folder)) return [];
  const [named] = existing([dirname(resolve(own, firstLine(join(own, 'gitdir'))))]);
  return named === folder && basename(dirname(own)) === 'worktrees' ? [dirname(dirname(own))] : [];
}

/** Where the repository's config has its hooks, if that is not in .git. Husky's own lead to the folder above. */
export function hooksOf(folder: string): string[] {
  const args = ['config', '--type=path', '--get', 'core.hooksPath'];
  const path = shortOutput({ command: 'git', args, cwd: folder, env: withoutCredentials() }, gitWithinMs);
  return path ? [resolve(folder, basename(path) === '_' ? dirname(path) : path)] : [];
}

/** `settings` are the files from which the worker takes its limits. */
export function readOnlyIn(folder: string, settings: string[]): string[] {
  const usual = ['.git', 'tm.yaml'].map((name) => join(folder, name));
  return existing([...usual, ...settings]).filter((path) => path !== folder && isInside(path, folder));
}

/** A key is often exported from such a file. */
export function keyFilesIn(folder: string, keys: string[]): string[] {
  return holdingKeys(
    entriesOf(folder).filter((path) => /^\.env|\.env$/.test(basename(path))),
    keys,
  );
}

export function holdsHome(path: string): boolean {
  return existing([homedir()]).some((home) => isInside(home, path));
}
