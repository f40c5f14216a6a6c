// What a finish says of a commit, and the files in which that commit reaches other machines.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { changeFileNames } from '../../shared/contract/change-files.js';
import { messageOf } from '../../shared/contract/errors.js';
import type { ChangeReport } from '../../shared/contract/schemas/changes.js';
import type { TerminalMessage } from '../client/terminal-message.js';
import { retryPassingFaults } from '../connection/retry.js';
import { countChanges, writeBundle, writeDiff } from '../git/commits.js';
import type { Repository } from '../git/repository.js';
import type { Attempt } from './wrapper.js';

/** About a minute. */
const retries = 8;

/** A file that the server will not take never costs the work, which is on its branch all the same. */
export async function describeCommit(
  repository: Repository,
  report: ChangeReport,
  { client, warn }: Pick<Attempt, 'warn'> & { client: TerminalMessage },
): Promise<ChangeReport['ready']> {
  const folder = await mkdtemp(join(tmpdir(), 'tm-changes-'));
  async function send(name: string, write: typeof writeBundle): Promise<string | undefined> {
    const [path, key] = [join(folder, name), crypto.randomUUID()];
    await write(repository, report, path);
    try {
      return (await retryPassingFaults(() => client.files.upload(path, { key }), { retries })).id;
    } catch (error) {
      return void warn?.(
        `${name} of ${report.branch} is not attached, so that branch can be reviewed and merged only in this repository: ${messageOf(error)}`,
      );
    }
  }
  const parts = [
    countChanges(repository, report),
    send(changeFileNames.diff, writeDiff),
    send(changeFileNames.bundle, writeBundle),
  ] as const;
  await Promise.allSettled(parts);
  await rm(folder, { recursive: true, force: true });
  const [counts, diff, bundle] = await Promise.all(parts);
  return { ...counts, diff, bundle };
}
