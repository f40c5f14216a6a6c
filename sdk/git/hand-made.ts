// Commits on a thread's branch that no job made. They may be the user's, so none is ever lost.
import { shortCommit } from '../../shared/words/changes.js';
import { oneLine } from './git.js';
import { keptUnder } from './names.js';
import { type Repository, changeRefs, findCommits } from './repository.js';

/** To be called before the branch leaves `tip`. `known` are commits that need no keeping, nor do those below them. */
export async function keepHandMade(
  repository: Repository,
  { branch, tip, known }: { branch: string; tip?: string; known: (string | undefined)[] },
  warn: (message: string) => void,
): Promise<void> {
  if (tip === undefined || known.includes(tip)) return;
  const others = known.flatMap((commit) => (commit ? `^${commit}` : []));
  if (!(await oneLine(repository.git(['rev-list', '-1', '--ignore-missing', tip, ...others])))) return;
  const ref = `${keptUnder(branch)}by-hand-${shortCommit(tip)}`;
  await changeRefs(repository, [`update ${ref} ${tip}`]);
  warn(`${branch} held commits that no finished job made. They are kept as ${ref}.`);
}

/** The branch, and the refs that keep such commits, if they hold what neither `commit` nor `HEAD` does. */
export async function listHandMade(
  repository: Repository,
  { branch, commit }: { branch: string; commit: string },
): Promise<string[]> {
  const known = (await findCommits(repository, ['HEAD', commit])).flatMap((each) => each ?? []);
  const patterns = [`refs/heads/${branch}`, `${keptUnder(branch)}by-hand-*`];
  const unmerged = known.map((each) => `--no-merged=${each}`);
  const { text } = await repository.git(['for-each-ref', '--format=%(refname)', ...unmerged, ...patterns]);
  return text.split('\n').flatMap((ref) => ref.replace(/^refs\/heads\//, '') || []);
}
