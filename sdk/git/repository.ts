// The user's repository. Only its objects, its `tm` refs and its list of worktrees are ever written.
import { realpathSync } from 'node:fs';
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { type Git, entries, gitWith, oneLine, withoutNamedHooks } from './git.js';

export interface Repository {
  /** The top of the user's checkout. */
  top: string;
  /** The way from there to the folder that was named; empty, or with a `/` at its end. */
  prefix: string;
  /** What all its worktrees share. */
  gitDir: string;
  objectFormat: string;
  /** Those of its settings that name no program, by their names in lower case. */
  settings: Map<string, string>;
  git: Git;
}

/** The first with `merge-tree --write-tree`. */
const oldestGit = [2, 38] as const;

const plainSettings =
  '^(core\\.(autocrlf|eol|filemode|ignorecase|symlinks|precomposeunicode|excludesfile|sharedrepository)|user\\.(name|email))$';

export async function openRepository(folder: string): Promise<Repository> {
  const inFolder = gitWith({ cwd: folder });
  const version = await recentVersion(inFolder);
  const facts = '--show-toplevel --show-prefix --absolute-git-dir --git-common-dir --show-object-format';
  const { text } = await inFolder(['rev-parse', '--path-format=absolute', ...facts.split(' ')]).catch(
    (error: unknown) => {
      if (!/not a git repository|must be run in a work tree/.test(messageOf(error))) throw error;
      throw new TmError(
        'repository_required',
        `${folder} is in no git repository. Go to one, or make one there with: git init && git add -A && git commit -m Start`,
      );
    },
  );
  const [top = '', prefix = '', ownGitDir, gitDir = '', objectFormat = ''] = text.split('\n');
  const plain = gitWith({ cwd: top, env: { GIT_DIR: ownGitDir, GIT_WORK_TREE: top } });
  const git = version === '2.54' ? withoutNamedHooks(plain) : plain;
  const settings = (
    await entries(git(['config', '-z', '--get-regexp', plainSettings], { answers: [1] }))
  ).map((entry): [string, string] => {
    const [name = '', value = 'true'] = entry.split('\n');
    return [name, value];
  });
  const repository = {
    top,
    prefix,
    gitDir: realpathSync(gitDir),
    objectFormat,
    settings: new Map(settings),
    git,
  };
  await headOf(repository);
  return repository;
}

/** Why `--worktree` cannot be used in the folder, with the mend. Undefined if it can. */
export function worktreeObstacle(folder: string): Promise<string | undefined> {
  return openRepository(folder).then(() => undefined, messageOf);
}

async function recentVersion(git: Git): Promise<string> {
  const version = await oneLine(git(['version']));
  const [major = 0, minor = 0] = (/\d+\.\d+/.exec(version)?.[0] ?? '').split('.').map(Number);
  if ((major - oldestGit[0] || minor - oldestGit[1]) < 0)
    throw new TmError('git_failed', `This is ${version}. Install git ${oldestGit.join('.')} or later.`);
  return `${major}.${minor}`;
}

/** The commit that each name stands for, if this repository has it. */
export async function findCommits({ git }: Repository, names: string[]): Promise<(string | undefined)[]> {
  const input = names.map((name) => `${name}^{commit}\n`).join('');
  const { text } = await git(['cat-file', '--batch-check=%(objectname)'], { input });
  const found = text.split('\n');
  return names.map((_, index) => (/^[0-9a-f]+$/.test(found[index] ?? '') ? found[index] : undefined));
}

export async function headOf(repository: Repository): Promise<string> {
  const [head] = await findCommits(repository, ['HEAD']);
  if (head) return head;
  throw new TmError(
    'repository_required',
    `The repository ${repository.top} has no commit yet. Make one with: git add -A && git commit -m Start`,
  );
}

/** False also if the repository lacks the commit. */
export async function contains({ git }: Repository, tip: string, commit: string): Promise<boolean> {
  return (await git(['merge-base', '--is-ancestor', commit, tip], { answers: [1, 128] })).code === 0;
}

/** The folder of the checkout or worktree that stands on the branch, if one does. */
export async function whereCheckedOut({ git }: Repository, branch: string): Promise<string | undefined> {
  const lines = await entries(git(['worktree', 'list', '--porcelain', '-z']));
  const at = lines.indexOf(`branch refs/heads/${branch}`);
  return lines
    .findLast((line, index) => index < at && line.startsWith('worktree '))
    ?.slice('worktree '.length);
}

/** Changes refs all at once, or not at all. Each line is a command of `git update-ref --stdin`. */
export async function changeRefs(repository: Repository, lines: string[]): Promise<void> {
  if (lines.length === 0) return;
  const input = lines.map((line) => `${line}\n`).join('');
  // Others may hold the file of packed refs for a moment.
  const patience = {
    GIT_CONFIG_PARAMETERS: `'core.packedRefsTimeout=10000' 'core.filesRefLockTimeout=2000'`,
  };
  await repository.git(['update-ref', '--no-deref', '--stdin'], {
    input,
    env: { ...identityOf(repository), ...patience },
  });
}

/** The user's name and address if they have set them, so that a commit needs neither. */
export function identityOf({ settings }: Repository): NodeJS.ProcessEnv {
  const name = settings.get('user.name') || 'Terminal Message';
  const email = settings.get('user.email') || 'tm@localhost';
  const { GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL, GIT_COMMITTER_NAME, GIT_COMMITTER_EMAIL } = process.env;
  return {
    GIT_AUTHOR_NAME: GIT_AUTHOR_NAME || name,
    GIT_AUTHOR_EMAIL: GIT_AUTHOR_EMAIL || email,
    GIT_COMMITTER_NAME: GIT_COMMITTER_NAME || name,
    GIT_COMMITTER_EMAIL: GIT_COMMITTER_EMAIL || email,
  };
}
