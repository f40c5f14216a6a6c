// An attempt's private folders. None is made before it is asked for, so a job with no files pays nothing.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { lstat, readdir, rm, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toDiskName } from '../../shared/contract/file-names.js';
import type { Attachment } from '../../shared/contract/schemas/attachments.js';
import type { JobFile, JobFolders } from './handler.js';

const prefix = 'tm-attempt-';
const touchEveryMs = 3_600_000;
const abandonedAfterMs = 24 * touchEveryMs;
let swept: Promise<unknown> | undefined;

export class AttemptFolders implements JobFolders {
  #root?: string;
  #touching?: NodeJS.Timeout;
  readonly #fetched = new Map<string, Promise<JobFile>>();

  constructor(private readonly save: (file: Attachment, path: string) => Promise<void>) {}

  get attachments(): string {
    return this.#folder('attachments');
  }

  get outbox(): string {
    return this.#folder('outbox');
  }

  get scratch(): string {
    return this.#folder('scratch');
  }

  get isMade(): boolean {
    return this.#root !== undefined;
  }

  readonly fetch = (file: Attachment): Promise<JobFile> => {
    const { id, name, type } = file;
    let fetching = this.#fetched.get(id);
    if (!fetching) {
      const path = reservePath(this.attachments, name);
      fetching = this.save(file, path).then(() => ({ name, type, path }));
      this.#fetched.set(id, fetching);
      fetching.catch(() => this.#fetched.delete(id));
    }
    return fetching;
  };

  async remove(): Promise<void> {
    clearInterval(this.#touching);
    if (this.#root) await removeAll(this.#root);
  }

  #folder(name: string): string {
    if (!this.#root) {
      this.#root = realpathSync(mkdtempSync(join(tmpdir(), prefix)));
      for (const each of ['attachments', 'outbox', 'scratch']) mkdirSync(join(this.#root, each));
      this.#touching = setInterval(touch, touchEveryMs, this.#root).unref();
      swept ??= removeAbandoned().catch(() => undefined);
    }
    return join(this.#root, name);
  }
}

/** The file system says which names are the same, since some ignore case. */
function reservePath(folder: string, label: string): string {
  for (let copy = 1; ; copy++) {
    const path = join(folder, toDiskName(label, copy));
    if (existsSync(path)) continue;
    writeFileSync(path, '', { flag: 'wx' });
    return path;
  }
}

function touch(path: string): void {
  utimes(path, new Date(), new Date()).catch(() => undefined);
}

/** What cannot be removed must not cost the job its answer. */
const removeAll = (path: string) => rm(path, { recursive: true, force: true }).catch(() => undefined);

/** Those of workers that were killed. A living attempt may wait for days, and touches its own. */
async function removeAbandoned(): Promise<void> {
  const before = Date.now() - abandonedAfterMs;
  for (const name of (await readdir(tmpdir())).filter((each) => each.startsWith(prefix))) {
    const path = join(tmpdir(), name);
    const stats = await lstat(path).catch(() => undefined);
    if (stats && stats.uid === process.getuid?.() && stats.mtimeMs < before) await removeAll(path);
  }
}
