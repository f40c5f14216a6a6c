// Where an attempt begins: at the recorded commit, with the user's own commits and the job's draft on it.
import type { ChangeReport, Changes } from '../../shared/contract/schemas/changes.js';
import { shortCommit } from '../../shared/words/changes.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { mergeTrees, withFilesOf } from './commits.js';
import { keepHandMade } from './hand-made.js';
import { keptUnder } from './names.js';
import type { Place } from './place.js';
import { fetchCommits } from './record.js';
import { changeRefs, contains, findCommits, headOf } from './repository.js';

export interface Assignment {
  client: TerminalMessage;
  /** A task's position, or a job's message: whose draft this is. Absent if nothing is to be kept. */
  step?: string;
  /** The name of the ref that keeps its commit, and that commit's message. */
  label: string;
  message: string;
  isProject: boolean;
  /** Paths from the repository's top. */
  copy: string[];
  warn: (message: string) => void;
}

export interface Start extends Pick<ChangeReport, 'version' | 'base' | 'parent'> {
  /** Where the branch stood, if there was one. */
  tip?: string;
  /** What the attempt builds on: `parent`, or the user's own commits on top of it. */
  floor: string;
  /** The files that it begins with. */
  tree: string;
  hadDraft: boolean;
  hasWholeDraft: boolean;
  /** The ref that keeps a draft which conflicts with later work. */
  setAside?: { ref: string; conflicts: string[] };
  wasDiscarded: boolean;
}

export async function findStart(place: Place, assignment: Assignment, record?: Changes): Promise<Start> {
  const { client, step, label, warn } = assignment;
  const { repository, state } = place;
  const { branch } = state;
  const kept = record?.steps[step ?? ''];
  const names = ['HEAD', `refs/heads/${branch}`, record?.commit, kept?.commit, keptUnder(branch) + label];
  const [head = await headOf(repository), tip, recorded, draft, reported] = await findCommits(
    repository,
    names.map((name) => name ?? 'refs/tm/none'),
  );
  const goesOn = record && !(await startsAfresh(place, record, { head, draft }));
  if (goesOn && !recorded) await fetchCommits(repository, client, record);
  const { base, commit: parent } = goesOn ? record : { base: head, commit: head };
  const wasDiscarded = record?.state === 'discarded';

  // What came to the branch during an attempt that never ended may be half of the agent's work.
  const last = state.busy ? state.floor : tip;
  const isNew = last !== undefined && last !== parent && last !== record?.commit && !wasDiscarded;
  const floor =
    isNew && (goesOn || !state.busy) && (await contains(repository, last, parent)) ? last : parent;
  await keepHandMade(repository, { branch, tip, known: [floor, recorded, reported, head] }, warn);

  // A step that keeps nothing, such as the last run of the checks, speaks of the recorded commit.
  const files = draft ? await layDraft(place, floor, draft) : { tree: step === undefined ? parent : floor };
  if (files.setAside)
    warn(`A draft conflicts with later work on ${branch}. It is kept as ${files.setAside.ref}.`);
  const drafts = { hadDraft: kept !== undefined, hasWholeDraft: draft !== undefined && !files.setAside };
  return { version: record?.version ?? 0, base, parent, tip, floor, ...files, ...drafts, wasDiscarded };
}

/** A file in conflict stays as the branch has it. If the conflict is about where files lie, all do. */
async function layDraft(
  { repository, state }: Place,
  floor: string,
  draft: string,
): Promise<Pick<Start, 'tree' | 'setAside'>> {
  const { tree, conflicts } = await mergeTrees(repository, floor, draft, `${draft}^`);
  if (!conflicts) return { tree };
  const ref = `${keptUnder(state.branch)}conflict-${shortCommit(draft)}`;
  await changeRefs(repository, [`update ${ref} ${draft}`]);
  const rest = conflicts.length > 0 ? await withFilesOf(repository, tree, floor, conflicts) : undefined;
  // Git names a file that is in a folder's way `PATH~COMMIT`.
  const paths = conflicts.map((path) => path.replace(/~[0-9a-f]{40,}$/, ''));
  return { tree: rest ?? floor, setAside: { ref, conflicts: paths } };
}

/** A thread with no work that is still its own follows the user's `HEAD`. A project keeps its base. */
async function startsAfresh(
  { repository }: Place,
  { state, kind, base, commit, mergedAs }: Changes,
  { head, draft }: { head: string; draft?: string },
): Promise<boolean> {
  if (state === 'discarded') return true;
  if (kind === 'project' || draft) return false;
  return commit === base || contains(repository, head, mergedAs ?? commit);
}
