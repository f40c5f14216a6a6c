// Which files one program of an attempt is shown.
import { dirname } from 'node:path';
import type { Program } from '../children/child.js';
import { holdsHome, readOnlyIn } from './folder.js';
import { installationsOf, leadsThrough } from './installations.js';
import { type View, existing, isInside, shows } from '../bubblewrap/mounts.js';
import { holdingKeys, systemPaths } from './system.js';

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
  /** Files that hold a key, and the repositories' own folders. */
  withheld: string[];
  attachments?: string;
  outbox?: string;
}

/** The attempt's own files. */
export function viewOfPlace({ secrets, settings }: Ground, place: Place): View {
  const { folder, isWritable, attachments, outbox } = place;
  return {
    writable: existing([isWritable ? folder : undefined, outbox]),
    readable: [...existing([isWritable ? undefined : folder, attachments]), ...readOnlyIn(folder, settings)],
    hidden: existing([...secrets, ...place.withheld]),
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
  const view = {
    ...own,
    readable: [...own.readable, ...existing(named)],
    // An argument may name such a file, as in `--env-file`.
    hidden: [...own.hidden, ...holdingKeys(existing(named), ground.keys)],
  };

  const links = new Map<string, string>();
  const isThere = (path: string) =>
    shows(view, dirname(path)) || [...links.keys()].some((link) => isInside(path, link));
  for (const path of [...named, program.cwd ?? place.folder].sort((a, b) => a.length - b.length)) {
    const [real = path] = existing([path]);
    if (real !== path && !isThere(path)) links.set(path, real);
  }
  return { view, links };
}
