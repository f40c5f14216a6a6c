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
import { findWork, listUnmerged, repositoryAt } from './find.js';
import { forgetShown, noteShown, shownRange } from './shown.js';

export interface ChangesFlags {
  agent?: string;
  squash?: boolean;
}

export async function listChanges({ client, output, tm }: Context): Promise<void> {
  const unmerged = await listUnmerged(client);
  await output.result(unmerged, () => describeChangeList(unmerged, tm));
}

export async function showDiff(context: Context, id: string | undefined, flags: ChangesFlags): Promise<void> {
  const { client, output, tm } = context;
  const { changes, others } = await findWork(context, id, flags.agent);
  const diff = await readDiff(client, changes);
  noteShown(changes);
  if (output.mode === 'text') await printDiff(diff);
  else await output.result({ ...changes, diff: diff.toString() }, () => '');
  const shown = `${changes.branch} at ${shortCommit(changes.commit)}: ${describeTotal(changes)}.`;
  output.hint(
    `${shown} To merge it: ${tm} changes merge${others > 0 || id ? ` ${id ?? shortId(changes.id)}` : ''}`,
  );
  if (others > 0) output.hint(`More work waits: ${tm} changes list`);
  await warnOfHandMade(output, await repositoryAt(process.cwd()), changes);
}

export async function mergeChanges(
  context: Context,
  id: string | undefined,
  flags: ChangesFlags,
): Promise<void> {
  const { client, output, tm } = context;
  const { changes, others } = await findWork(context, id, flags.agent);
  if (others > 0 && !shownRange(changes))
    throw new TmError(
      'ambiguous_changes',
      `Several branches wait, and you have not seen the latest. Review it with "${tm} changes diff", or name one from "${tm} changes list".`,
    );
  const { branch, title, runtimeId: agent } = changes;
  const repository = await openRepository(process.cwd());
  await fetchCommits(repository, client, changes);
  const { base, commit } = shownRange(changes) ?? changes;
  const review = `${tm} changes diff ${id ?? shortId(changes.id)}`;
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
