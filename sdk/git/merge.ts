// Brings an agent's commit into the user's branch, whole or not at all.
import { TmError, messageOf } from '../../shared/contract/errors.js';
import { counted, quote } from '../../shared/text/text.js';
import { shortCommit } from '../../shared/words/changes.js';
import { type Range, mergeTrees } from './commits.js';
import { entries, oneLine } from './git.js';
import { type Repository, contains, headOf, identityOf } from './repository.js';

export interface Merged {
  /** Where the branch now stands. */
  head: string;
  how: 'fast_forward' | 'merge' | 'squash' | 'already';
}

const filesNamed = 20;

export async function mergeCommit(
  repository: Repository,
  { base, commit, branch, title, squash }: Range & { branch: string; title: string; squash: boolean },
): Promise<Merged> {
  const { git } = repository;
  const head = await headOf(repository);
  if (await contains(repository, head, commit)) return { head, how: 'already' };
  const unseen = Number(await oneLine(git(['rev-list', '--count', `${head}..${base}`])));
  if (unseen > 0 && !squash)
    throw new TmError(
      'merge_conflict',
      `Nothing was changed: ${branch} begins after ${counted(unseen, 'commit')} that your branch lacks and the diff does not show. To take only what the diff shows, add --squash. To take those too, first run: git merge ${shortCommit(base)}`,
    );
  const { tree, conflicts } = await mergeTrees(repository, head, commit, unseen > 0 ? base : undefined);
  const byHand = unseen > 0 ? `git cherry-pick ${base}..${commit}` : `git merge ${commit}`;
  if (conflicts)
    throw new TmError(
      'merge_conflict',
      `Nothing was changed: ${branch} conflicts with your branch in ${named(conflicts)}. To resolve it by hand: ${byHand}`,
    );
  if (squash && tree === (await oneLine(git(['rev-parse', `${head}^{tree}`]))))
    return { head, how: 'already' };

  const isAhead = !squash && (await contains(repository, commit, head));
  const [parents, message] = squash ? [[head], title] : [[head, commit], `Merge ${branch}\n\n${title}`];
  const result = isAhead ? commit : await makeCommit(repository, tree, parents, message);
  await moveTo(repository, head, result);
  return { head: result, how: isAhead ? 'fast_forward' : squash ? 'squash' : 'merge' };
}

async function makeCommit(repository: Repository, tree: string, parents: string[], message: string) {
  const { git } = repository;
  const signs = await oneLine(git(['config', '--type=bool', '--default=false', 'commit.gpgSign']));
  const args = [...parents.flatMap((parent) => ['-p', parent]), ...(signs === 'true' ? ['-S'] : [])];
  return oneLine(git(['commit-tree', tree, ...args], { input: `${message}\n`, env: identityOf(repository) }));
}

/** A fast-forward looks at every file before it writes one, and leaves no merge half done. */
async function moveTo(repository: Repository, head: string, result: string): Promise<void> {
  const { git } = repository;
  const options = ['--quiet', '--ff-only', '--no-autostash', '--no-overwrite-ignore'];
  // The options of `branch.NAME.mergeOptions` could ask for a squash.
  try {
    await git(['merge', ...options, '--no-squash', result], { env: identityOf(repository) });
  } catch (error) {
    const [touched, status] = await Promise.all([
      entries(git(['diff-tree', '-r', '-z', '--name-only', head, result])),
      entries(git(['--no-optional-locks', 'status', '-z', '--no-renames', '--ignored=matching', '-unormal'])),
    ]);
    const dirty = status.map((entry) => entry.slice(3).replace(/\/$/, ''));
    const overlaps = (a: string, b: string) => a === b || a.startsWith(`${b}/`) || b.startsWith(`${a}/`);
    const inTheWay = touched.filter((path) => dirty.some((other) => overlaps(path, other)));
    if (
      inTheWay.length === 0 ||
      !/overwritten|would be removed|would lose|not uptodate/.test(messageOf(error))
    )
      throw error;
    throw new TmError(
      'merge_conflict',
      `Nothing was changed: the merge would overwrite your uncommitted work in ${named(inTheWay)}. Commit it or move it away, then merge again.`,
    );
  }
}

function named(paths: string[]): string {
  const more = paths.length > filesNamed ? ` and ${paths.length - filesNamed} more` : '';
  return quote(paths.slice(0, filesNamed).join(', ')) + more;
}
