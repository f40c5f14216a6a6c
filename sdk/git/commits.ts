// What lies between two commits.
import { limits } from '../../shared/contract/limits.js';
import type { ChangedFiles } from '../../shared/contract/schemas/changes.js';
import { cutToBytes } from '../../shared/text/text.js';
import { entries } from './git.js';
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

/** The tree of the two commits merged, and the files in which they conflict. It changes no file and no ref. */
export async function mergeTrees(
  repository: Repository,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts?: string[] }> {
  const { text, code } = await withOwnGit(repository, undefined, (git) =>
    git(['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', ours, theirs], { answers: [1] }),
  );
  const [tree = '', ...conflicts] = text.split('\0').filter(Boolean);
  return code === 0 ? { tree } : { tree, conflicts };
}
