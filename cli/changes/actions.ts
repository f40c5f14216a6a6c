import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TerminalMessage } from '../../sdk/client/terminal-message.js';
import { writeDiff } from '../../sdk/git/commits.js';
import { listHandMade } from '../../sdk/git/hand-made.js';
import { mergeCommit } from '../../sdk/git/merge.js';
import { listPlaces } from '../../sdk/git/place.js';
import { fetchCommits } from '../../sdk/git/record.js';
import { type Repository, contains, openRepository } from '../../sdk/git/repository.js';
import { deleteBranch, holdIfFree } from '../../sdk/git/tidy.js';
import { TmError, hasCode } from '../../shared/contract/errors.js';
import type { Changes } from '../../shared/contract/schemas/changes.js';
import { shortId } from '../../shared/plans/standing.js';
import { describeTotal, shortCommit } from '../../shared/words/changes.js';
import type { Context } from '../framework/context.js';
import { describeChangeList, describeMerge, printDiff } from '../output/changes.js';
import { forgetShown, noteShown, shownRange } from './shown.js';

export interface ChangesFlags {
  agent?: string;
  squash?: boolean;
}

const repositoryAt = (folder: string) => openRepository(folder).catch(() => undefined);

export async function listChanges({ client, output, tm }: Context): Promise<void> {
  const [open, here] = await Promise.all([client.changes.list(), repositoryAt(process.cwd())]);
  const unmerged: Changes[] = [];
  // The server does not hear of a plain `git merge`.
  for (const changes of open)
    if (!here || !(await contains(here, 'HEAD', changes.commit))) unmerged.push(changes);
  await output.result(unmerged, () => describeChangeList(unmerged, tm));
}

export async function showDiff(
  { client, output, tm }: Context,
  id: string,
  flags: ChangesFlags,
): Promise<void> {
  const changes = await findWork(client, id, flags);
  const diff = await readDiff(client, changes);
  noteShown(changes);
  if (output.mode === 'text') await printDiff(diff);
  else await output.result({ ...changes, diff: diff.toString() }, () => '');
  const shown = `${changes.branch} at ${shortCommit(changes.commit)}: ${describeTotal(changes)}.`;
  output.hint(`${shown} To merge it: ${tm} changes merge ${id}`);
  await warnOfHandMade(output, await repositoryAt(process.cwd()), changes);
}

export async function mergeChanges(context: Context, id: string, flags: ChangesFlags): Promise<void> {
  const { client, output, tm } = context;
  const changes = await findWork(client, id, flags);
  const { branch, title, runtimeId: agent } = changes;
  const repository = await openRepository(process.cwd());
  await fetchCommits(repository, client, changes);
  const { base, commit } = shownRange(changes) ?? changes;
  const review = `${tm} changes diff ${id}`;
  if (!(await contains(repository, changes.commit, commit)))
    throw new TmError(
      'version_conflict',
      `The work has been replaced since you saw it. Review it again: ${review}`,
    );

  const { head, how } = await mergeCommit(repository, {
    base,
    commit,
    branch,
    title,
    squash: flags.squash ?? false,
  });
  const { state } = await client.changes.markMerged(changes.id, { agent, commit, mergedAs: head });
  // Otherwise a second merge would bring in what was never shown.
  if (state === 'merged') forgetShown(changes);
  await output.result({ id: changes.id, branch, commit, head, how }, () =>
    describeMerge(branch, commit, how),
  );
  if (state === 'open')
    output.warn(`${branch} has later commits, which were not merged. To review them: ${review}`);
  await warnOfHandMade(output, repository, changes);
}

async function warnOfHandMade(
  output: Context['output'],
  repository: Repository | undefined,
  changes: Changes,
) {
  for (const name of repository ? await listHandMade(repository, changes) : [])
    output.warn(
      `${name} has commits that no finished job made, which are left out. To take them too: git merge ${name}`,
    );
}

export async function discardChanges({ client, output }: Context, id: string, flags: ChangesFlags) {
  const changes = await client.changes.discard(id, flags);
  forgetShown(changes);
  const { branch, commit } = changes;
  let removed = false;
  for (const state of listPlaces().filter((each) => each.id === changes.id && each.branch === branch)) {
    const repository = await repositoryAt(state.top);
    const place = repository && (await holdIfFree(repository, state));
    if (!place) continue;
    await place.remove().finally(place.lock.release);
    removed = await deleteBranch(repository, changes, (text) => output.warn(text));
    if (!removed)
      output.warn(`${branch} is checked out, so it stays. Switch away, then: git branch -D ${branch}`);
  }
  await output.result({ id: changes.id, branch, commit, removed }, () =>
    removed
      ? `Discarded ${branch}, which stood at ${shortCommit(commit)}.`
      : `Discarded ${branch}. Its worker removes what is left of it.`,
  );
}

async function findWork(client: TerminalMessage, id: string, { agent }: ChangesFlags): Promise<Changes> {
  const changes = await client.changes.get(id, { agent });
  if (changes.state !== 'discarded' && changes.commit !== changes.base) return changes;
  const fault = changes.state === 'discarded' ? 'were discarded' : 'hold no finished commit yet';
  throw new TmError('changes_not_found', `The changes of ${shortId(changes.id)} ${fault}.`);
}

/** One that was too large for the server, or has been erased, can still be made where the commits are. */
async function readDiff(client: TerminalMessage, changes: Changes): Promise<Buffer> {
  try {
    if (changes.diff) return await client.files.read(changes.diff);
  } catch (error) {
    if (!hasCode(error, 'file_not_found')) throw error;
  }
  const repository = await openRepository(process.cwd());
  await fetchCommits(repository, client, changes);
  const folder = await mkdtemp(join(tmpdir(), 'tm-diff-'));
  try {
    await writeDiff(repository, changes, join(folder, 'changes.diff'));
    return await readFile(join(folder, 'changes.diff'));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
