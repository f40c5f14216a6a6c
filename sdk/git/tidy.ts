// Removes the worktrees that nobody works in, and the branches whose work is merged or discarded.
import { existsSync } from 'node:fs';
import type { TerminalMessage } from '../client/terminal-message.js';
import { entries } from './git.js';
import { keepHandMade } from './hand-made.js';
import { keptUnder } from './names.js';
import { Place, type PlaceState, listPlaces } from './place.js';
import { readRecord } from './record.js';
import { type Repository, changeRefs, contains, findCommits, whereCheckedOut } from './repository.js';

/** With its drafts, but not what was set aside. Resolves to whether it could, which a checkout of it prevents. */
export async function deleteBranch(
  repository: Repository,
  { branch, commit }: { branch: string; commit?: string },
  warn: (message: string) => void = () => undefined,
): Promise<boolean> {
  if (await whereCheckedOut(repository, branch)) return false;
  const [head, tip] = await findCommits(repository, ['HEAD', `refs/heads/${branch}`]);
  await keepHandMade(repository, { branch, tip, known: [commit, head] }, warn);
  const patterns = [`refs/heads/${branch}`, keptUnder(branch)];
  const refs = await entries(repository.git(['for-each-ref', '--format=%(refname)%00', ...patterns]));
  const ours = refs
    .map((ref) => ref.trim())
    .filter((ref) => !/\/(by-hand|conflict)-\w+$/.test(ref) || ref.startsWith('refs/heads/'));
  await changeRefs(
    repository,
    ours.map((ref) => `delete ${ref}`),
  );
  return true;
}

/** Undefined while a job works there. */
export function holdIfFree(repository: Repository, state: PlaceState): Promise<Place | undefined> {
  return Place.hold(repository, state, AbortSignal.abort()).catch((error: Error) => {
    if (error.name === 'AbortError') return undefined;
    throw error;
  });
}

interface TidyRules {
  runtimeId: string;
  idleMs: number;
  /** Beyond so many, the least recently used count as idle. */
  mostKept: number;
  signal: AbortSignal;
}

export async function tidyUp(
  repository: Repository,
  client: TerminalMessage,
  { runtimeId, idleMs, mostKept, signal }: TidyRules,
): Promise<void> {
  const states = listPlaces()
    .filter((state) => state.top === repository.top && state.runtimeId === runtimeId)
    .sort((a, b) => b.usedAt - a.usedAt);
  for (const [rank, state] of states.entries()) {
    if (signal.aborted) return;
    const place = await holdIfFree(repository, state);
    try {
      const isIdle = rank >= mostKept || Date.now() - (place?.state ?? state).usedAt > idleMs;
      if (place && !existsSync(place.unsavedMark)) await tidyPlace(place, client, isIdle);
    } finally {
      place?.lock.release();
    }
  }
}

async function tidyPlace(place: Place, client: TerminalMessage, isIdle: boolean): Promise<void> {
  const { repository, state } = place;
  const record = await readRecord(client, state);
  if (!isIdle && record?.state !== 'discarded') return;
  await place.removeWorktree();
  const [head = '', tip] = await findCommits(repository, ['HEAD', `refs/heads/${state.branch}`]);
  const hasDrafts = Object.values(record?.steps ?? {}).some(({ ref }) => ref);
  const isMerged = record && (await contains(repository, head, record.mergedAs ?? record.commit));
  // With no record, as when the room has been closed, a branch may be all that is left of the work.
  const isSpent = record
    ? record.state === 'discarded' ||
      (!hasDrafts && (tip === undefined || (isMerged && tip === record.commit)))
    : tip === undefined;
  if (isSpent && (await deleteBranch(repository, { ...state, commit: record?.commit }))) await place.remove();
}
