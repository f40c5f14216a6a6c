// Where a thread's or a project's worktree lives on this machine, and who holds it. Its path stays the
// same from job to job, since a coding agent's session is tied to its folder.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, readdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { defaultDataDirectory } from '../../shared/installation/data-directory.js';
import { type Lock, acquireLock } from '../lock/lock.js';
import type { Checkout } from './own-git.js';
import type { Repository } from './repository.js';

const placeState = z.object({
  runtimeId: z.string(),
  id: z.string(),
  /** The user's checkout. */
  top: z.string(),
  branch: z.string(),
  /** Grows when the folder is taken from a worker that still lives, whose agent may go on writing there. */
  generation: z.int(),
  /** Git's name for the worktree, while there is one. */
  name: z.string().optional(),
  /** Once `copy` and `setup` are done: the paths of the one, and those of the other that git does not ignore. */
  brought: z.array(z.string()).optional(),
  /** All the paths that `setup` made. */
  built: z.array(z.string()).optional(),
  /** In a project: the digest of both kinds, as `copy` and `setup` left them. */
  seal: z.string().optional(),
  /** The commit on which the last attempt built. */
  floor: z.string().optional(),
  /** An attempt has begun, and has not put the branch in order. */
  busy: z.boolean(),
  usedAt: z.number(),
});
export type PlaceState = z.output<typeof placeState>;
export type Owner = Pick<PlaceState, 'runtimeId' | 'id'>;

export const digestOf = (...parts: string[]) =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 8);

const home = () => join(defaultDataDirectory(), 'worktrees');

function makeHome(): string {
  // The private database's own user must be able to pass through the data folder.
  mkdirSync(dirname(home()), { recursive: true });
  mkdirSync(home(), { recursive: true, mode: 0o700 });
  return realpathSync(home());
}

function readState(folder: string): PlaceState | undefined {
  return ifThere(() => placeState.parse(JSON.parse(readFileSync(join(folder, 'state.json'), 'utf8'))));
}

export function listPlaces(): PlaceState[] {
  return readdirSync(makeHome()).flatMap((name) => readState(join(home(), name)) ?? []);
}

/** One at a time may change a repository's list of worktrees: git reads another's half-made entry as a fault. */
export async function inTurn<Result>({ gitDir }: Repository, work: () => Promise<Result>): Promise<Result> {
  const lock = await acquireLock(join(makeHome(), `${digestOf(gitDir)}.lock`), new AbortController().signal);
  return work().finally(lock.release);
}

export class Place {
  private constructor(
    readonly repository: Repository,
    readonly folder: string,
    readonly lock: Lock,
    readonly state: PlaceState,
  ) {}

  /** Waits for whoever works there. `branch` is for a place that is new. */
  static async hold(repository: Repository, owner: Owner & { branch: string }, signal: AbortSignal) {
    const { runtimeId, id, branch } = owner;
    const { top } = repository;
    const folder = join(makeHome(), `${id.slice(-8)}-${digestOf(top, runtimeId, id)}`);
    const lock = await acquireLock(`${folder}.lock`, signal);
    try {
      const fresh = { runtimeId, id, top, branch, generation: 1, busy: false, usedAt: Date.now() };
      const place = new Place(repository, folder, lock, readState(folder) ?? fresh);
      if (lock.takenFromLiving) await place.#moveOn();
      return place;
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  get checkout(): Checkout {
    const { generation } = this.state;
    const own = join(this.folder, String(generation));
    return { root: join(own, basename(this.repository.top) || 'root'), index: join(own, '.tm-index') };
  }

  /** There while the files hold work that could not be committed. */
  get unsavedMark(): string {
    return join(this.folder, 'unsaved');
  }

  /** Git's own folder for the worktree. */
  get adminDir(): string | undefined {
    const { name } = this.state;
    return name && join(this.repository.gitDir, 'worktrees', name);
  }

  save(change: Partial<PlaceState>): void {
    Object.assign(this.state, change);
    if (!this.lock.isHeld()) return;
    const path = join(this.folder, 'state.json');
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(`${path}.draft`, JSON.stringify(this.state));
    renameSync(`${path}.draft`, path);
  }

  /** Whether git's entry for the worktree is there. It may have given the name to another since. */
  get isListed(): boolean {
    return this.adminDir !== undefined && this.#generationIn(this.adminDir) === this.state.generation;
  }

  /** Not `git worktree remove`, which refuses a worktree that has been damaged. The branch stays. */
  async removeWorktree(): Promise<void> {
    await this.#unlist();
    const { generation } = this.state;
    const folderOf = (number: number) => join(this.folder, String(number));
    await rm(folderOf(generation), { recursive: true, force: true });
    // A stale agent may be filling one of these as fast as it is emptied.
    for (let older = 1; older < generation; older++)
      await rm(folderOf(older), { recursive: true, force: true }).catch(() => undefined);
    this.save({ name: undefined, brought: undefined, built: undefined });
  }

  async remove(): Promise<void> {
    await this.#unlist();
    if (this.lock.isHeld()) await rm(this.folder, { recursive: true, force: true });
  }

  async #moveOn(): Promise<void> {
    await this.#unlist();
    this.save({
      generation: this.state.generation + 1,
      name: undefined,
      brought: undefined,
      built: undefined,
    });
  }

  /** Never a later generation, which belongs to whoever took the place while this worker was frozen. */
  async #unlist(): Promise<void> {
    const list = join(this.repository.gitDir, 'worktrees');
    const own = () =>
      (ifThere(() => readdirSync(list)) ?? [])
        .map((name) => join(list, name))
        .filter((entry) => this.#generationIn(entry) <= this.state.generation);
    if (own().length === 0) return;
    await inTurn(this.repository, async () => {
      for (const entry of own()) await rm(entry, { recursive: true, force: true });
    });
  }

  /** NaN for an entry that leads elsewhere. */
  #generationIn(adminDir: string): number {
    const target = ifThere(() => readFileSync(join(adminDir, 'gitdir'), 'utf8'));
    return parseInt(target?.split(`/${basename(this.folder)}/`)[1] ?? '');
  }
}

/** Undefined if there is nothing to read. */
export function ifThere<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
