// What lies between two commits.
import { limits } from '../../shared/contract/limits.js';
import type { ChangedFiles } from '../../shared/contract/schemas/changes.js';
import { cutToBytes } from '../../shared/text/text.js';
import { entries, oneLine } from './git.js';
import { withOwnGit } from './own-git.js';
import type { Repository } from './repository.js';

export interface Range {
  base: string;
  commit: string;
}

export async function countChanges(repository: Repository, { base, commit }: Range): Promise<ChangedFiles> {
  const counts = await withOwnGit(repository, undefined, (git) =>
    entries(git(['diff-tree', '-r', '-z', '--numstat', '--no-renames', base, commit])),
  );
  const files = counts.map((entry) => {
    const [, added = '', removed = '', path = ''] = /^(\S+)\t(\S+)\t(.*)$/s.exec(entry) ?? [];
    const lines = { added: Number(added) || 0, removed: Number(removed) || 0 };
    return { path: cutToBytes(path, limits.pathBytes), ...lines, ...(added === '-' && { binary: true }) };
  });
  const sum = (field: 'added' | 'removed') => files.reduce((total, file) => total + file[field], 0);
  return {
    files: files.slice(0, limits.changedFiles),
    total: { files: files.length, added: sum('added'), removed: sum('removed') },
  };
}

/** The files of the base that the commit has changed or lacks. */
export function alteredFiles(repository: Repository, { base, commit }: Range): Promise<string[]> {
  return withOwnGit(repository, undefined, (git) =>
    entries(git(['diff-tree', '-r', '-z', '--name-only', '--no-renames', '--diff-filter=a', base, commit])),
  );
}

export async function writeDiff(
  repository: Repository,
  { base, commit }: Range,
  path: string,
): Promise<void> {
  await withOwnGit(repository, undefined, (git) =>
    git(['diff-tree', '-p', '--find-renames', `--output=${path}`, base, commit]),
  );
}

export function writeBundle(repository: Repository, range: Range & { branch: string }, path: string) {
  const ref = `refs/heads/${range.branch}`;
  return withOwnGit(repository, undefined, async (git) => {
    await git(['update-ref', ref, range.commit]);
    await git(['bundle', 'create', '--quiet', path, `${range.base}..${ref}`]);
  });
}

/** Adds a bundle's commits to the repository, and moves no ref. */
export async function readBundle(repository: Repository, path: string): Promise<void> {
  await withOwnGit(repository, undefined, async (git) => {
    await git(['bundle', 'unbundle', path]);
  });
}

/**
 * The tree of the two commits merged, and the files in which they conflict. It changes no file and no ref.
 * With `since`, only what `theirs` changed after that commit is taken.
 */
export function mergeTrees(
  repository: Repository,
  ours: string,
  theirs: string,
  since?: string,
): Promise<{ tree: string; conflicts?: string[] }> {
  return withOwnGit(repository, undefined, async (git) => {
    // Git takes --merge-base only from 2.40 on.
    const side = since ? await oneLine(git(['commit-tree', `${ours}^{tree}`, '-p', since])) : ours;
    const merging = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', side, theirs];
    const { text, code } = await git(merging, { answers: [1] });
    const [tree = '', ...conflicts] = text.split('\0').filter(Boolean);
    return code === 0 ? { tree } : { tree, conflicts };
  });
}

/** The tree, with those files as the commit has them. Undefined if the commit lacks one. */
export function withFilesOf(repository: Repository, tree: string, commit: string, paths: string[]) {
  return withOwnGit(repository, undefined, async (git) => {
    const wanted = new Set(paths);
    const all = await entries(git(['ls-tree', '-r', '-z', commit]));
    const found = all.filter((entry) => wanted.has(entry.slice(entry.indexOf('\t') + 1)));
    if (found.length < wanted.size) return undefined;
    await git(['read-tree', tree]);
    await git(['update-index', '-z', '--index-info'], { input: found.map((entry) => `${entry}\0`).join('') });
    return oneLine(git(['write-tree']));
  });
}
