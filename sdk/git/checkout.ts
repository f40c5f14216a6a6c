// Between a folder's files and a tree. `brought` are the paths that `copy` and `setup` made: they are
// never committed and never cleared away, whatever a .gitignore has come to say.
import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Git, entries, oneLine } from './git.js';
import { type Checkout, withOwnGit } from './own-git.js';
import type { Repository } from './repository.js';

const excluding = (paths: string[]) => paths.map((path) => `--exclude=/${path.replace(/[\\*?[ ]/g, '\\$&')}`);

/** Makes the files those of the tree. Ignored ones stay. */
export function restoreFiles(repository: Repository, checkout: Checkout, tree: string, brought: string[]) {
  // Left by a git that was killed. The caller holds the folder's lock.
  rmSync(`${checkout.index}.lock`, { force: true });
  return withOwnGit(repository, checkout, async (git) => {
    await git(['read-tree', '--reset', '-u', tree]);
    await git(['clean', '-ffdq', ...excluding(brought)]);
  });
}

/** The files that the index lacks. A folder that holds nothing else stands for all in it, unless it is `opened`. */
export async function untrackedPaths(
  repository: Repository,
  checkout: Checkout,
  { withIgnored, opened }: { withIgnored: boolean; opened: Set<string> },
): Promise<string[]> {
  const listing = ['ls-files', '-z', '--others', '--directory', '--no-empty-directory'];
  const paths = await withOwnGit(repository, checkout, (git) =>
    entries(git(withIgnored ? listing : [...listing, '--exclude-standard'])),
  );
  function open(path: string): string[] {
    const full = join(checkout.root, path);
    if (!opened.has(path) || !lstatSync(full).isDirectory()) return [path];
    return readdirSync(full).flatMap((name) => open(`${path}/${name}`));
  }
  return paths.flatMap((path) => open(path.replace(/\/$/, '')));
}

/** Removes what the index lacks, ignored or not, but for what is at or below a kept path. */
export async function removeStrays(
  repository: Repository,
  checkout: Checkout,
  kept: string[],
): Promise<string[]> {
  const [exact, opened] = [new Set(kept), new Set(kept.flatMap(foldersAbove))];
  const strays = (await untrackedPaths(repository, checkout, { withIgnored: true, opened })).filter(
    (path) => ![path, ...foldersAbove(path)].some((each) => exact.has(each)),
  );
  for (const path of strays) await rm(join(checkout.root, path), { recursive: true, force: true });
  return strays;
}

export function foldersAbove(path: string): string[] {
  return dirname(path) === '.' ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}

/** Commits the files as they are, and resolves to `parent` if they are that commit's. */
export function commitFiles(
  repository: Repository,
  checkout: Checkout,
  { parent, message, brought }: { parent: string; message: string; brought: string[] },
): Promise<string> {
  rmSync(`${checkout.index}.lock`, { force: true });
  return withOwnGit(repository, checkout, async (git) => {
    const [paths, before] = await Promise.all([
      changedPaths(git, checkout, brought),
      oneLine(git(['rev-parse', `${parent}^{tree}`])),
    ]);
    // Not `git add`, which starts a git of its own in each submodule, under that one's config.
    for (const [options, names] of [
      [['--force-remove'], paths.gone],
      [['--add', '--remove', '--replace'], paths.present],
    ] as const) {
      const input = names.map((name) => `${name}\0`).join('');
      if (input) await git(['update-index', ...options, '-z', '--stdin'], { input, encoding: 'latin1' });
    }
    const tree = await oneLine(git(['write-tree']));
    return tree === before ? parent : oneLine(git(['commit-tree', tree, '-p', parent], { input: message }));
  });
}

export async function hasChanges(repository: Repository, checkout: Checkout): Promise<boolean> {
  const { gone, present } = await withOwnGit(repository, checkout, (git) => changedPaths(git, checkout, []));
  return gone.length + present.length > 0;
}

async function changedPaths(
  git: Git,
  checkout: Checkout,
  brought: string[],
): Promise<{ gone: string[]; present: string[] }> {
  const list = (...args: string[]) => entries(git(args, { encoding: 'latin1' }));
  const [tracked, added] = await Promise.all([
    list('diff-files', '-z', '--name-status', '--ignore-submodules=dirty'),
    list('ls-files', '-z', '--others', '--exclude-standard', ...excluding(brought)),
  ]);
  // A repository that the agent made inside would be committed as a link that leads nowhere.
  const nested = added.filter((path) => path.endsWith('/'));
  for (const path of nested) {
    const inner = Buffer.concat([Buffer.from(`${checkout.root}/`), Buffer.from(`${path}.git`, 'latin1')]);
    rmSync(inner, { recursive: true });
  }
  if (nested.length > 0) return changedPaths(git, checkout, brought);
  const named = (isGone: boolean) =>
    tracked.filter((_, index) => index % 2 === 1 && (tracked[index - 1] === 'D') === isGone);
  return { gone: named(true), present: [...named(false), ...added] };
}
