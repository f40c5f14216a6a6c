import { dirname } from 'node:path';

/** Real paths, all of which exist. */
export interface SandboxView {
  workdir: string;
  /** Folders that are replaced by empty ones. */
  hidden: string[];
  /** What can be read and not changed, even inside a hidden folder or the workdir. */
  readable: string[];
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`);
}

/** The arguments that make bwrap show this view. A later mount covers an earlier one, so outer ones come first. */
export function mountArguments({ workdir, hidden, readable }: SandboxView): string[] {
  const mounts = new Map<string, string[]>();
  const bind = (option: string, path: string) => mounts.set(path, [option, path, path]);
  // A mount point cannot be renamed but the folders above it can, and the next command would find it unguarded.
  for (const guarded of [...hidden, ...readable]) {
    for (
      let above = dirname(guarded);
      above !== workdir && isInside(above, workdir);
      above = dirname(above)
    ) {
      if (!hidden.some((folder) => isInside(above, folder) && isInside(folder, workdir)))
        bind('--bind', above);
    }
  }
  for (const path of ['/', ...readable]) bind('--ro-bind', path);
  bind('--bind', workdir);
  for (const folder of hidden) mounts.set(folder, ['--tmpfs', folder]);
  mounts.set('/dev', ['--dev', '/dev']).set('/proc', ['--proc', '/proc']);
  return [...mounts].sort(([a], [b]) => a.length - b.length).flatMap(([, mount]) => mount);
}
