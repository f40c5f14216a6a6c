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

/** Where the path leads once links are followed: from the folder if that is inside it, and else from the root. */
export function nameIn(folder: string, path: string): string {
  if (path.startsWith('~') || path.length > longestPath) return path;
  const place = placeIn(folder, path);
  if (place) return place.join('/') || '.';
  const whole = isAbsolute(path) ? path : `${folder}/${path}`;
  return realPath(whole) ?? `${whole} (through a link that leads to no file yet)`;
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
