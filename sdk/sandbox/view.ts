// Which files one program of an attempt is shown.
import { dirname } from 'node:path';
import type { Program } from '../children/child.js';
import { holdsHome, keyFilesIn, linkedRepository, readOnlyIn } from './folder.js';
import { installationsOf, leadsThrough } from './installations.js';
import { type View, existing, isInside, shows } from '../bubblewrap/mounts.js';
import { systemPaths } from './system.js';

/** What holds for all of a worker's attempts. */
export interface Ground {
  /** Real paths that are hidden wherever they lie. */
  secrets: string[];
  allowedPaths: string[];
  /** Read-only where they lie in the folder. */
  settings: string[];
  /** Those that the program must not find. */
  keys: string[];
}

export interface Place {
  /** A real path: the handler's folder, or the attempt's worktree. */
  folder: string;
  isWritable: boolean;
  repository?: string;
  attachments?: string;
  outbox?: string;
}

/** The attempt's own files. */
export function viewOfPlace({ secrets, settings, keys }: Ground, place: Place): View {
  const { folder, isWritable, attachments, outbox } = place;
  const repository = place.repository ? [place.repository] : linkedRepository(folder);
  return {
    writable: existing([isWritable ? folder : undefined, outbox]),
    readable: [
      ...existing([isWritable ? undefined : folder, attachments, ...repository]),
      ...readOnlyIn(folder, settings),
    ],
    hidden: [...existing(secrets), ...keyFilesIn(folder, keys)],
  };
}

/** Those, and all that the program needs to run. `links` lets it find a path by the name that it was given. */
export function viewOfProgram(ground: Ground, place: Place, program: Program) {
  const own = viewOfPlace(ground, place);
  const isTrusted = (path: string) =>
    !leadsThrough(path, place.folder) &&
    existing([path]).every(
      (real) => !holdsHome(real) && !own.hidden.some((secret) => isInside(real, secret)),
    );
  const named = [
    ...systemPaths,
    ...installationsOf(program, isTrusted),
    ...ground.allowedPaths.filter((path) => !leadsThrough(path, place.folder)),
  ];
  const view = { ...own, readable: [...own.readable, ...existing(named)] };

  const links = new Map<string, string>();
  const isThere = (path: string) =>
    shows(view, dirname(path)) || [...links.keys()].some((link) => isInside(path, link));
  for (const path of [...named, program.cwd ?? place.folder].sort((a, b) => a.length - b.length)) {
    const [real = path] = existing([path]);
    if (real !== path && !isThere(path)) links.set(path, real);
  }
  return { view, links };
}
