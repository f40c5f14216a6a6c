// The server's record of a thread's or a project's commits, and how those commits come to another machine.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TmError, hasCode } from '../../shared/contract/errors.js';
import type { Changes } from '../../shared/contract/schemas/changes.js';
import { shortCommit } from '../../shared/words/changes.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { readBundle } from './commits.js';
import type { Owner } from './place.js';
import { type Repository, findCommits } from './repository.js';

export async function readRecord(
  client: TerminalMessage,
  { id, runtimeId }: Owner,
  signal?: AbortSignal,
): Promise<Changes | undefined> {
  try {
    const found = await client.changes.get(id, { agent: runtimeId, signal });
    // A thread with no work of its own names a project that was asked for in it.
    return found.id === id ? found : undefined;
  } catch (error) {
    if (hasCode(error, 'changes_not_found', 'ambiguous_changes')) return undefined;
    throw error;
  }
}

/** Gets the recorded commit from the server, unless the repository has it. */
export async function fetchCommits(
  repository: Repository,
  client: TerminalMessage,
  { base, commit, bundle, branch }: Changes,
): Promise<void> {
  const [hasBase, hasCommit] = await findCommits(repository, [base, commit]);
  if (hasCommit) return;
  if (!hasBase)
    throw new TmError(
      'commit_not_found',
      `${repository.top} lacks the commit ${shortCommit(base)}, where ${branch} begins. If this is a clone of the agent's repository, push that commit from there and fetch it here.`,
    );
  if (!bundle)
    throw new TmError(
      'commit_not_found',
      `The commits of ${branch} could not be stored on the server. Fetch that branch from the agent's repository.`,
    );
  const folder = await mkdtemp(join(tmpdir(), 'tm-bundle-'));
  try {
    const path = join(folder, 'changes.bundle');
    await client.files.save(bundle, path);
    await readBundle(repository, path);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
