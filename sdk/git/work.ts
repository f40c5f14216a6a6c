// One attempt's work in its worktree: from the commit that the server recorded to the one that it reports.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ChangeReport, Changes } from '../../shared/contract/schemas/changes.js';
import { shortCommit } from '../../shared/words/changes.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { retryPassingFaults } from '../connection/retry.js';
import { commitFiles, foldersAbove, removeStrays, restoreFiles, untrackedPaths } from './checkout.js';
import { alteredFiles, mergeTrees } from './commits.js';
import { keptUnder } from './names.js';
import { type Place, ifThere } from './place.js';
import { fetchCommits, readRecord } from './record.js';
import { changeRefs, contains, findCommits, headOf } from './repository.js';
import { restoreSubmodules } from './submodules.js';
import {
  bringFiles,
  ensureWorktree,
  leaveNoBranch,
  makeWayTo,
  shareIndex,
  standOnBranch,
} from './worktree.js';

export interface Assignment {
  client: TerminalMessage;
  /** A task's position, or a job's message: whose draft this is. Absent if nothing is to be kept. */
  step?: string;
  /** The name of the ref that keeps its commit, and that commit's message. */
  label: string;
  message: string;
  /** Paths from the repository's top. */
  copy: string[];
  warn: (message: string) => void;
}

type Start = Pick<ChangeReport, 'version' | 'base' | 'parent'> & { draft?: string; wasDiscarded: boolean };

export class Work {
  /** The submodules in which the agent changed files, which no commit of this repository can hold. */
  editedSubmodules: string[] = [];
  /** It goes on from files that could not be committed. */
  isRescued = false;
  #commit?: Promise<string>;

  private constructor(
    readonly place: Place,
    readonly assignment: Assignment,
    readonly start: Start,
    /** The files that the attempt begins with. */
    private readonly tree: string,
  ) {}

  /** Whatever an earlier attempt left in the files or on the branch is undone, unless the server kept it. */
  static async begin(place: Place, assignment: Assignment, signal: AbortSignal): Promise<Work> {
    const { client, step = '' } = assignment;
    const { repository } = place;
    const record = await retryPassingFaults(() => readRecord(client, place.state, signal), { signal });
    const wasBusy = place.state.busy;
    place.save({ branch: record?.branch ?? place.state.branch, busy: true, usedAt: Date.now() });
    const names = ['HEAD', `refs/heads/${place.state.branch}`, record?.commit, record?.steps[step]?.commit];
    const [head = await headOf(repository), tip, recorded, draft] = await findCommits(
      repository,
      names.map((name) => name ?? 'refs/tm/none'),
    );
    const goesOn = record && !(await startsAfresh(place, record, { head, draft }));
    if (goesOn && !recorded) await fetchCommits(repository, client, record);
    const { base, commit: parent } = goesOn ? record : { base: head, commit: head };
    if (tip && tip !== parent && tip !== record?.commit && !wasBusy)
      await keepHandMade(place, assignment, { tip, parent });

    const merged = draft && (await mergeTrees(repository, parent, draft));
    const tree = merged && !merged.conflicts ? merged.tree : parent;
    const wasDiscarded = record?.state === 'discarded';
    const start = { version: record?.version ?? 0, base, parent, draft, wasDiscarded };
    const work = new Work(place, assignment, start, tree);
    await ensureWorktree(place, parent);
    await standOnBranch(place, parent, tip);
    await work.#prepareFiles();
    return work;
  }

  get root(): string {
    return this.place.checkout.root;
  }

  get isSetUp(): boolean {
    return this.place.state.brought !== undefined;
  }

  /** What `setup` has made is from now on neither committed nor cleared away. What it changed is put back. */
  async markSetUp({ ran }: { ran: boolean }): Promise<void> {
    const { repository, checkout } = this.place;
    const { copy } = this.assignment;
    // The agent's own new files may come to lie in these.
    const shared = new Set([...copy, `${repository.prefix}.`].flatMap(foldersAbove));
    const made = async (withIgnored: boolean) =>
      (ran ? await untrackedPaths(repository, checkout, { withIgnored }) : []).filter(
        (path) => !shared.has(path),
      );
    const [brought, built] = [[...copy, ...(await made(false))], await made(true)];
    if (ran) await restoreFiles(repository, checkout, this.tree, brought);
    await restoreSubmodules(repository, checkout);
    this.place.save({ brought, built });
  }

  /** The first call decides, so what a check then writes is in no commit. */
  commit(): Promise<string> {
    const { place, assignment, start } = this;
    const { repository, checkout, state } = place;
    return (this.#commit ??= (async () => {
      const [{ message }, { parent }, { brought = [] }] = [assignment, start, state];
      const commit = await commitFiles(repository, checkout, { parent, message, brought });
      this.editedSubmodules = await restoreSubmodules(repository, checkout);
      return commit;
    })());
  }

  /** Leaves the commit's files, and what `copy` and `setup` brought. Resolves to the ignored paths that it removed. */
  async clearForCheck(): Promise<string[]> {
    const { repository, checkout, state } = this.place;
    await this.commit();
    return removeStrays(repository, checkout, [...(state.brought ?? []), ...(state.built ?? [])]);
  }

  /** From the repository's top. */
  async alteredSinceBase(): Promise<string[]> {
    return alteredFiles(this.place.repository, { base: this.start.base, commit: await this.commit() });
  }

  /** Commits, and keeps the commit under a ref until the server has taken it or not. */
  async report(): Promise<ChangeReport> {
    const { place, start, assignment } = this;
    const { branch } = place.state;
    const [commit, ref] = [await this.commit(), keptUnder(branch) + assignment.label];
    if (commit !== start.parent && place.lock.isHeld())
      await changeRefs(place.repository, [`update ${ref} ${commit}`]);
    return { version: start.version, branch, base: start.base, parent: start.parent, commit, ref };
  }

  /** Before the finish, so that whoever reads the reply finds the branch as it says. */
  async showOnBranch(commit: string): Promise<void> {
    const { place, start } = this;
    const [tip] = await findCommits(place.repository, [`refs/heads/${place.state.branch}`]);
    if (!place.lock.isHeld()) return;
    await (commit === start.base ? leaveNoBranch : standOnBranch)(place, commit, tip);
    shareIndex(place);
  }

  /** After the finish, whatever came of it: the branch and the kept commit are made to match the record. */
  async settle(): Promise<void> {
    const { place, start, assignment } = this;
    const record = await readRecord(assignment.client, place.state);
    if (!place.lock.isHeld()) return;
    const hasMoved = record && record.version !== start.version && record.base === start.base;
    const [commit = start.parent] = hasMoved ? await findCommits(place.repository, [record.commit]) : [];
    await this.showOnBranch(record?.state === 'discarded' && hasMoved ? start.base : commit);
    const { step, label } = assignment;
    const [ref, kept] = [keptUnder(place.state.branch) + label, record?.steps[step ?? '']];
    const [now, draft] = await findCommits(place.repository, [ref, kept?.ref ? kept.commit : 'refs/tm/none']);
    if (step !== undefined && now !== draft)
      await changeRefs(place.repository, [draft ? `update ${ref} ${draft}` : `delete ${ref}`]);
    place.save({ busy: false, usedAt: Date.now() });
  }

  /** For files that could not be committed: the job's next attempt finds them as they are. It needs no free space. */
  leaveUnsaved(): void {
    renameSync(join(this.place.folder, 'begun'), this.place.unsavedMark);
  }

  async #prepareFiles(): Promise<void> {
    const { place, assignment, start, tree } = this;
    const { repository, checkout, state } = place;
    const begun = `${assignment.step} ${start.parent}`;
    this.isRescued = this.isSetUp && ifThere(() => readFileSync(place.unsavedMark, 'utf8')) === begun;
    writeFileSync(join(place.folder, 'begun'), begun);
    if (!this.isRescued) await restoreFiles(repository, checkout, tree, state.brought ?? []);
    shareIndex(place);
    // The folder that the worker was started in may hold no file that is committed.
    mkdirSync(makeWayTo(checkout.root, `${repository.prefix}.`), { recursive: true });
    if (this.isSetUp) await restoreSubmodules(repository, checkout);
    else await bringFiles(place, assignment.copy);
    rmSync(place.unsavedMark, { force: true });
  }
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

async function keepHandMade(
  { repository, state: { branch } }: Place,
  { warn }: Assignment,
  { tip, parent }: { tip: string; parent: string },
): Promise<void> {
  if (await contains(repository, parent, tip)) return;
  const ref = `${keptUnder(branch)}by-hand-${shortCommit(tip)}`;
  await changeRefs(repository, [`update ${ref} ${tip}`]);
  warn(
    `${branch} held commits that no job made. It is reset to the last job's, and they are kept as ${ref}.`,
  );
}
