// Makes a place's worktree, and keeps its branch. What the agent's own git did to either is undone.
import { copyFileSync, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { TmError } from '../../shared/contract/errors.js';
import { type Place, ifThere, inTurn } from './place.js';
import { changeRefs, identityOf, whereCheckedOut } from './repository.js';

const textOf = (path: string) => ifThere(() => readFileSync(path, 'utf8'));

/** Makes it, with no files yet, if it was never made, was removed as idle or was deleted by hand. */
export async function ensureWorktree(
  place: Place,
  commit: string,
  warn: (message: string) => void,
): Promise<void> {
  const { repository, checkout, adminDir } = place;
  const link = join(checkout.root, '.git');
  if (place.isListed && ifThere(() => lstatSync(checkout.root).isDirectory()) && existsSync(link)) {
    rmSync(link, { recursive: true });
    return writeFileSync(link, `gitdir: ${adminDir}\n`);
  }
  if (adminDir)
    warn(
      `The worktree of ${place.state.branch} was deleted, and is made again with its committed work. To be rid of one, use "tm changes discard".`,
    );
  await place.removeWorktree();
  await inTurn(repository, async () => {
    const elsewhere = await whereCheckedOut(repository, place.state.branch);
    if (elsewhere)
      throw new TmError(
        'git_failed',
        `The branch ${place.state.branch} is checked out in ${elsewhere}. Switch to another branch there.`,
      );
    await repository.git(['worktree', 'add', '--quiet', '--no-checkout', '--detach', checkout.root, commit], {
      env: identityOf(repository),
    });
  });
  place.save({ name: basename(readFileSync(link, 'utf8').trimEnd()) });
}

/** Puts the worktree on its branch, and that at the commit. */
export async function standOnBranch(place: Place, commit: string, tip: string | undefined): Promise<void> {
  const { repository, state, adminDir = '' } = place;
  const ref = `refs/heads/${state.branch}`;
  if (!place.lock.isHeld()) return;
  // A git that was killed leaves these, and only the holder of the place writes the two.
  for (const path of [join(repository.gitDir, ref), join(adminDir, 'HEAD'), join(adminDir, 'index')])
    if (existsSync(`${path}.lock`)) rmSync(`${path}.lock`, { force: true });
  // With the old value, so that a worker which was frozen here cannot undo its retry's work.
  if (tip !== commit)
    await changeRefs(repository, [`update ${ref} ${commit} ${tip ?? '0'.repeat(commit.length)}`]);
  if (textOf(join(adminDir, 'HEAD')) === `ref: ${ref}\n`) return;
  await inWorktree(place, ['symbolic-ref', 'HEAD', ref]);
}

export async function leaveNoBranch(place: Place, commit: string, tip: string | undefined): Promise<void> {
  const { repository, state } = place;
  if (tip === undefined) return;
  await inWorktree(place, ['update-ref', '--no-deref', 'HEAD', commit]);
  await changeRefs(repository, [`delete refs/heads/${state.branch} ${tip}`]);
}

/** Its folders are named here, since the files that name them are within the agent's reach. */
function inWorktree({ repository, adminDir }: Place, args: string[]) {
  const folders = { GIT_DIR: adminDir, GIT_COMMON_DIR: repository.gitDir };
  return repository.git(args, { env: { ...identityOf(repository), ...folders } });
}

/** So that the agent's own `git status` is right, and quick. */
export function shareIndex({ checkout, adminDir = '' }: Place): void {
  const draft = join(adminDir, 'index.draft');
  rmSync(draft, { force: true });
  copyFileSync(checkout.index, draft);
  // By this time git knows which files it must read again.
  const { atime, mtime } = statSync(checkout.index);
  utimesSync(draft, atime, mtime);
  renameSync(draft, join(adminDir, 'index'));
}

/** Paths are from the repository's top. One that the user has removed since is passed over. */
export async function bringFiles({ repository, checkout }: Place, paths: string[]): Promise<void> {
  for (const path of paths) {
    const source = ifThere(() => realpathSync(join(repository.top, path)));
    if (source === undefined) continue;
    const target = makeWayTo(checkout.root, path);
    rmSync(target, { recursive: true, force: true });
    await cp(source, target, { recursive: true, verbatimSymlinks: true });
  }
}

/** Makes the folders above a path. A link among them, which the branch may hold, could lead anywhere. */
export function makeWayTo(root: string, path: string): string {
  if (dirname(path) !== '.') {
    const folder = makeWayTo(root, dirname(path));
    const found = lstatSync(folder, { throwIfNoEntry: false });
    if (!found) mkdirSync(folder);
    else if (!found.isDirectory())
      throw new TmError('git_failed', `${dirname(path)} is no folder on this branch. Discard its changes.`);
  }
  return join(root, path);
}
