import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';

const longestPath = 4096;

/**
 * The names that lead from the folder to the path, once links are followed. Undefined if it lies outside.
 * The path need not exist yet.
 */
export function placeIn(folder: string, path: string, from = folder): string[] | undefined {
  if (path.length > longestPath) return undefined;
  // Joined by hand, since `link/..` is not where it seems to be.
  const [root, real] = [realPath(folder), realPath(isAbsolute(path) ? path : `${from}/${path}`)];
  if (root === undefined || real === undefined) return undefined;
  const names = relative(root, real).split(sep);
  return names[0] === '..' ? undefined : names;
}

function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    // A write to a dangling link lands wherever it points.
    if (isLink(path) || basename(path) === '..' || dirname(path) === path) return undefined;
    const parent = realPath(dirname(path));
    return parent && join(parent, basename(path));
  }
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}
