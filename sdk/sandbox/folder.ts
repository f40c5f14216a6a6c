// What, in and around the agent's own folder, is not the agent's to change.
import { lstatSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { withoutCredentials } from '../children/environment.js';
import { shortOutput } from '../children/short-output.js';
import { existing, isInside } from '../bubblewrap/mounts.js';

const gitWithinMs = 10_000;

function firstLine(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch {
    return '';
  }
}

/** Git's own folder for a linked worktree. It must name the folder too, since the folder alone could name any. */
export function linkedGitDir(folder: string): string | undefined {
  const link = /^gitdir: (.+)$/.exec(firstLine(join(folder, '.git')))?.[1];
  const [own] = existing([link && resolve(folder, link)]);
  if (!own || isInside(own, folder)) return undefined;
  const [named] = existing([dirname(resolve(own, firstLine(join(own, 'gitdir'))))]);
  return named === folder && basename(dirname(own)) === 'worktrees' ? own : undefined;
}

/** What all the worktrees of the folder's repository share, if it is the top of one. */
export function ownGitDir(folder: string, linked?: string): string[] {
  if (linked) return [dirname(dirname(linked))];
  const path = join(folder, '.git');
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ? [path] : [];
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

export function holdsHome(path: string): boolean {
  return existing([homedir()]).some((home) => isInside(home, path));
}
