// What a confined program sees of the file system, for the exec tool and for handlers alike.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

/** Real paths, all of which exist. The innermost one that holds a path decides, and nothing else is there. */
export interface View {
  writable: string[];
  readable: string[];
  /** A folder is replaced by an empty one, and a file cannot be opened. */
  hidden: string[];
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`);
}

/** The real paths of those that exist. */
export function existing(paths: (string | undefined)[]): string[] {
  return paths.flatMap((path) => (path !== undefined && existsSync(path) ? realpathSync.native(path) : []));
}

type Mode = keyof View;

/** Outermost first. Of two modes for one path, the stricter stands. */
function layersOf(view: View): [string, Mode][] {
  const modes = new Map<string, Mode>();
  for (const mode of ['writable', 'readable', 'hidden'] as const)
    for (const path of view[mode]) modes.set(path, mode);
  return [...modes].sort(([a], [b]) => a.length - b.length);
}

const modeAt = (layers: [string, Mode][], path: string): Mode =>
  layers.findLast(([folder]) => isInside(path, folder))?.[1] ?? 'hidden';

/** Whether that real path is the same file for the program as it is here. */
export function shows(view: View, path: string): boolean {
  return modeAt(layersOf(view), path) !== 'hidden';
}

/** The arguments that make bwrap show this view. A later mount covers an earlier one. */
export function mountArguments(view: View): string[] {
  const layers = layersOf(view);
  const around = (path: string) => (path === '/' ? 'hidden' : modeAt(layers, dirname(path)));
  const mounts = new Map<string, string[]>();
  for (const [path, mode] of layers) {
    const isOutermost = !layers.some(([outer]) => outer !== path && isInside(path, outer));
    if (mode === 'hidden' ? isOutermost : mode === around(path)) continue;
    if (mode !== 'hidden') mounts.set(path, [mode === 'writable' ? '--bind' : '--ro-bind', path, path]);
    else
      mounts.set(path, statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path]);
    // A mount point cannot be renamed but the folders above it can, and the next program would find it unguarded.
    for (let above = path; around(above) === 'writable';)
      mounts.set((above = dirname(above)), ['--bind', above, above]);
  }
  if (!mounts.has('/tmp')) mounts.set('/tmp', ['--tmpfs', '/tmp']);
  mounts.set('/dev', ['--dev', '/dev']).set('/proc', ['--proc', '/proc']);
  return [...mounts].sort(([a], [b]) => a.length - b.length).flatMap(([, mount]) => mount);
}
