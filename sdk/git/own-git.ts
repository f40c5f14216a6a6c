// A filter or a diff driver can have any name, so no option turns them all off. Whatever reads or writes
// files therefore runs in a git folder that is made for the moment: it shares the repository's objects,
// and nothing that an agent could have written.
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Git, gitWith } from './git.js';
import { type Repository, identityOf } from './repository.js';

/** Files, and the worker's own index of them. The agent's index can be told to overlook a change. */
export interface Checkout {
  root: string;
  index: string;
}

/** With no checkout git reads no `.gitattributes` either, which could hide a file from a diff. */
export async function withOwnGit<Result>(
  repository: Repository,
  checkout: Checkout | undefined,
  work: (git: Git) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'tm-git-'));
  try {
    for (const name of ['refs', 'info']) mkdirSync(join(folder, name));
    writeFileSync(join(folder, 'HEAD'), 'ref: refs/heads/none\n');
    writeFileSync(join(folder, 'config'), configOf(repository, checkout === undefined));
    for (const name of ['shallow', 'info/exclude'])
      if (existsSync(join(repository.gitDir, name)))
        copyFileSync(join(repository.gitDir, name), join(folder, name));
    const env = {
      ...identityOf(repository),
      GIT_DIR: folder,
      GIT_OBJECT_DIRECTORY: join(repository.gitDir, 'objects'),
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_NOSYSTEM: '1',
      ...(checkout && { GIT_WORK_TREE: checkout.root, GIT_INDEX_FILE: checkout.index }),
    };
    return await work(gitWith({ cwd: checkout?.root ?? folder, env }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function configOf({ objectFormat, settings }: Repository, bare: boolean): string {
  const core = [...settings]
    .filter(([name]) => name.startsWith('core.'))
    .map(([name, value]) => `${name.slice('core.'.length)} = "${value.replace(/["\\]/g, '\\$&')}"`);
  return [
    `[extensions]\nobjectformat = ${objectFormat}`,
    `[core]\nrepositoryformatversion = 1\nbare = ${bare}\nsafecrlf = false`,
    ...core,
    '',
  ].join('\n');
}
