// A worktree's submodules are filled from the user's own copies, with no network. They are there to be read.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { hasChanges, restoreFiles } from './checkout.js';
import { entries } from './git.js';
import { type Checkout, withOwnGit } from './own-git.js';
import { type Repository, findCommits, openRepository } from './repository.js';

/** Gives each submodule the files that the index names, and resolves to the paths of those that had others. */
export async function restoreSubmodules(repository: Repository, checkout: Checkout): Promise<string[]> {
  if (!existsSync(join(checkout.root, '.gitmodules'))) return [];
  const staged = await withOwnGit(repository, checkout, (git) => entries(git(['ls-files', '-z', '--stage'])));
  const edited: string[] = [];
  for (const entry of staged) {
    const [, commit, path] = /^160000 (\w+) 0\t(.*)$/s.exec(entry) ?? [];
    if (!commit || !path) continue;
    const digest = createHash('sha256').update(path).digest('hex').slice(0, 8);
    const inner = { root: join(checkout.root, path), index: `${checkout.index}-${digest}` };
    // One that `setup` has cloned is left to it, and one that the user lacks stays empty.
    if (existsSync(join(inner.root, '.git')) || !existsSync(join(repository.top, path, '.git'))) continue;
    const source = await openRepository(join(repository.top, path));
    if (!(await findCommits(source, [commit]))[0]) continue;
    if (readdirSync(inner.root).length > 0 && (await hasChanges(source, inner))) edited.push(path);
    await restoreFiles(source, inner, commit, []);
    edited.push(...(await restoreSubmodules(source, inner)).map((below) => `${path}/${below}`));
  }
  return edited;
}
