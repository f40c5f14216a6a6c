// One attempt's work in its worktree: from the commit that the server recorded to the one that it reports.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TmError } from '../../shared/contract/errors.js';
import type { ChangeReport } from '../../shared/contract/schemas/changes.js';
import { retryPassingFaults } from '../connection/retry.js';
import { commitFiles, foldersAbove, removeStrays, restoreFiles, untrackedPaths } from './checkout.js';
import { alteredFiles } from './commits.js';
import { keepHandMade } from './hand-made.js';
import { keptUnder } from './names.js';
import { type Place, ifThere } from './place.js';
import { readRecord } from './record.js';
import { changeRefs, findCommits } from './repository.js';
import { sealOf } from './seal.js';
import { type Assignment, type Start, findStart } from './start.js';
import { restoreSubmodules } from './submodules.js';
import {
  bringFiles,
  ensureWorktree,
  leaveNoBranch,
  makeWayTo,
  shareIndex,
  standOnBranch,
} from './worktree.js';

export class Work {
  /** The submodules in which the agent changed files, which no commit of this repository can hold. */
  editedSubmodules: string[] = [];
  /** It goes on from files that could not be committed. */
  isRescued = false;
  #commit?: Promise<string>;
  /** Where the agent's own git had left the branch when its files were committed. */
  #agentsTip?: string;
  /** The commits that the report speaks for. */
  #reported: (string | undefined)[] = [];

  private constructor(
    readonly place: Place,
    readonly assignment: Assignment,
    readonly start: Start,
  ) {}

  /** Whatever an earlier attempt left in the files or on the branch is undone, unless the server kept it. */
  static async begin(place: Place, assignment: Assignment, signal: AbortSignal): Promise<Work> {
    const record = await retryPassingFaults(() => readRecord(assignment.client, place.state, signal), {
      signal,
    });
    place.save({ branch: record?.branch ?? place.state.branch, usedAt: Date.now() });
    const start = await findStart(place, assignment, record);
    const work = new Work(place, assignment, start);
    await ensureWorktree(place, start.floor, assignment.warn);
    place.save({ busy: true, floor: start.floor });
    await standOnBranch(place, start.floor, start.tip);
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
  async markSetUp(setup?: { exitCode: number | null }): Promise<void> {
    const { repository, checkout } = this.place;
    const { copy, isProject } = this.assignment;
    // The agent's own new files may come to lie in these.
    const opened = new Set([...copy, `${repository.prefix}.`].flatMap(foldersAbove));
    const made = async (withIgnored: boolean) =>
      setup ? untrackedPaths(repository, checkout, { withIgnored, opened }) : [];
    const [brought, built] = [[...copy, ...(await made(false))], await made(true)];
    if (setup) await restoreFiles(repository, checkout, (await this.#commit) ?? this.start.tree, brought);
    this.#makeOwnFolder();
    await restoreSubmodules(repository, checkout);
    const isSealed = isProject && (!setup || setup.exitCode === 0);
    const seal = isSealed ? await sealOf(checkout.root, [...brought, ...built]) : undefined;
    this.place.save({ brought, built, seal });
  }

  /** The first call decides, so what a check then writes is in no commit. */
  commit(): Promise<string> {
    const { place, assignment, start } = this;
    const { repository, checkout, state } = place;
    return (this.#commit ??= (async () => {
      const [{ message }, { floor: parent }, { brought = [] }] = [assignment, start, state];
      if (!existsSync(checkout.root))
        throw new TmError(
          'git_failed',
          'It was deleted while the job ran. The next attempt makes it again; to end a job, cancel it.',
        );
      const [commit, [tip]] = await Promise.all([
        commitFiles(repository, checkout, { parent, message, brought }),
        findCommits(repository, [`refs/heads/${state.branch}`]),
      ]);
      this.#agentsTip = tip;
      this.editedSubmodules = await restoreSubmodules(repository, checkout);
      return commit;
    })());
  }

  /**
   * Leaves the commit's files, and what `copy` and `setup` brought. If that has been changed it goes too, and
   * the worktree is no longer set up. Resolves to the ignored paths that it removed.
   */
  async clearForCheck(): Promise<string[]> {
    const { place } = this;
    const { repository, checkout } = place;
    const commit = await this.commit();
    const { brought = [], built = [], seal } = place.state;
    // An earlier check may have written to them.
    await restoreFiles(repository, checkout, commit, brought);
    await restoreSubmodules(repository, checkout);
    const isIntact = seal === (await sealOf(checkout.root, [...brought, ...built]));
    if (!isIntact) place.save({ brought: undefined, built: undefined });
    const removed = await removeStrays(repository, checkout, isIntact ? [...brought, ...built] : []);
    if (!isIntact) await bringFiles(place, this.assignment.copy);
    this.#makeOwnFolder();
    return removed;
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
    this.#reported = [commit, this.#agentsTip];
    return { version: start.version, branch, base: start.base, parent: start.parent, commit, ref };
  }

  /** Before the finish, so that whoever reads the reply finds the branch as it says. */
  async showOnBranch(commit: string): Promise<void> {
    const { place, start } = this;
    const [tip] = await findCommits(place.repository, [`refs/heads/${place.state.branch}`]);
    if (!place.lock.isHeld()) return;
    await this.#keep(tip, [commit, start.parent, ...this.#reported]);
    await (commit === start.base ? leaveNoBranch : standOnBranch)(place, commit, tip);
    shareIndex(place);
  }

  /** After the finish, whatever came of it: the branch and the kept commit are made to match the record. */
  async settle(): Promise<void> {
    const { place, start, assignment } = this;
    const record = await readRecord(assignment.client, place.state);
    if (!place.lock.isHeld()) return;
    const hasMoved = record && record.version !== start.version && record.base === start.base;
    const isAhead = hasMoved && record.commit !== start.parent;
    const [commit = start.floor] = isAhead ? await findCommits(place.repository, [record.commit]) : [];
    const target = record?.state === 'discarded' && hasMoved ? start.base : commit;
    await this.#keep(start.floor, [target, start.parent]);
    await this.showOnBranch(target);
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

  #keep(tip: string | undefined, known: (string | undefined)[]): Promise<void> {
    const { repository, state } = this.place;
    return keepHandMade(repository, { branch: state.branch, tip, known }, this.assignment.warn);
  }

  /** The folder that the worker was started in may hold no file that is committed. */
  #makeOwnFolder(): void {
    mkdirSync(makeWayTo(this.root, `${this.place.repository.prefix}.`), { recursive: true });
  }

  async #prepareFiles(): Promise<void> {
    const { place, assignment, start } = this;
    const { repository, checkout, state } = place;
    const begun = `${assignment.step} ${start.floor}`;
    this.isRescued = this.isSetUp && ifThere(() => readFileSync(place.unsavedMark, 'utf8')) === begun;
    writeFileSync(join(place.folder, 'begun'), begun);
    if (!this.isRescued) await restoreFiles(repository, checkout, start.tree, state.brought ?? []);
    shareIndex(place);
    this.#makeOwnFolder();
    if (this.isSetUp) await restoreSubmodules(repository, checkout);
    else await bringFiles(place, assignment.copy);
    rmSync(place.unsavedMark, { force: true });
  }
}
