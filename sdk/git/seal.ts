import { createHash } from 'node:crypto';
import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** A digest that changes when a file at or below one of the paths is written, added or removed. It reads no file. */
export async function sealOf(root: string, paths: string[]): Promise<string> {
  const digest = createHash('sha256');
  async function add(folder: string, names: string[]): Promise<void> {
    const full = names.toSorted().map((name) => join(folder, name));
    const found = await Promise.all(full.map((path) => lstat(path).catch(() => undefined)));
    for (const [index, path] of full.entries()) {
      const stats = found[index];
      // Not the time of the last change of status, which a hard link from another worktree moves.
      const facts = stats?.isDirectory() || [stats?.mode, stats?.size, stats?.mtimeMs, stats?.ino];
      digest.update(JSON.stringify([path, facts]));
      if (stats?.isDirectory()) await add(path, await readdir(path).catch(() => []));
    }
  }
  await add(root, [...new Set(paths)]);
  return digest.digest('hex');
}
