// Looks through the folders that a sandbox shows for what it must not: files that hold a key, and repositories.
import { type Dirent, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { holdingKeys } from './system.js';

/** A folder is gone through once. Before each job there is time only for what is nearest to its top. */
const mostEntries = { once: 100_000, eachJob: 500 };
const entriesAtOnce = 500;

export interface Found {
  keyFiles: string[];
  gitDirs: string[];
}

function listing(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** All paths are real ones, and no link is followed. `skipped` are hidden anyway. */
export function createSurvey(keys: string[], skipped: string[], warn: (text: string) => void) {
  async function walk(root: string, most: number, changedSince = 0): Promise<Found & { isWhole: boolean }> {
    const found = { keyFiles: holdingKeys([root], keys), gitDirs: [] as string[] };
    const folders = [root];
    let seen = 0;
    for (const folder of folders) {
      if (seen >= most) return { ...found, isWhole: false };
      for (const entry of listing(folder).slice(0, mostEntries.once)) {
        const path = join(folder, entry.name);
        if (++seen % entriesAtOnce === 0) await letOthersRun();
        if (entry.isFile()) found.keyFiles.push(...holdingKeys([path], keys, changedSince));
        else if (!entry.isDirectory() || entry.name === 'node_modules' || skipped.includes(path)) continue;
        else (entry.name === '.git' ? found.gitDirs : folders).push(path);
      }
    }
    return { ...found, isWhole: true };
  }

  const surveyed = new Map<string, { at: number; found: Promise<Found> }>();

  async function throughAll(root: string): Promise<Found> {
    const found = await walk(root, mostEntries.once);
    if (!found.isWhole && keys.length > 0)
      warn(`Only the first ${mostEntries.once} files of ${root} were searched for the provider's key.`);
    return found;
  }

  return {
    /** For a folder of the user's, which stays. */
    async ofFolder(root: string): Promise<Found> {
      // A file's time is taken from a coarser clock.
      const first = surveyed.get(root) ?? { at: Date.now() - 2000, found: throughAll(root) };
      surveyed.set(root, first);
      const { keyFiles, gitDirs } = await first.found;
      const since = keys.length > 0 ? (await walk(root, mostEntries.eachJob, first.at)).keyFiles : [];
      const isThere = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
      return { keyFiles: [...keyFiles, ...since], gitDirs: gitDirs.filter(isThere) };
    },
    /** For a file or a folder in a worktree, whose files come from a folder that has been gone through. */
    ofCopy: async (root: string) => (keys.length > 0 ? (await walk(root, mostEntries.eachJob)).keyFiles : []),
  };
}
export type Survey = ReturnType<typeof createSurvey>;
