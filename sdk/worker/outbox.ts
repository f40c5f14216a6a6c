import { lstat, opendir } from 'node:fs/promises';
import { join } from 'node:path';
import { limits } from '../../shared/contract/limits.js';

/** A whole `node_modules` in there must not hold the answer up. */
const mostEntries = 10 * limits.mostFilesPerMessage;

export interface Outgoing {
  name: string;
  path: string;
}

export interface LeftOut {
  name: string;
  why: string;
}

/**
 * The plain files in the outbox, by their paths within it. The worker can read more than the agent may,
 * so no link is followed, be it symbolic or hard.
 */
export async function readOutbox(outbox: string): Promise<{ files: Outgoing[]; leftOut: LeftOut[] }> {
  const [files, leftOut]: [Outgoing[], LeftOut[]] = [[], []];
  const names = [''];
  for (const name of names) {
    const path = join(outbox, name);
    const leave = (why: string) => void leftOut.push({ name: name || 'The outbox', why });
    try {
      const stats = await lstat(path);
      if (stats.isDirectory()) {
        for await (const entry of await opendir(path)) {
          if (names.length > mostEntries) break;
          names.push(join(name, entry.name));
        }
      } else if (stats.isSymbolicLink() || stats.nlink > 1) leave('It is a link.');
      else if (stats.isFile() && name !== '') files.push({ name, path });
      else leave('It is not a plain file.');
    } catch (error) {
      leave(`It cannot be read (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
  return { files: files.sort((one, other) => (one.name < other.name ? -1 : 1)), leftOut };
}
