// The one way in which a program is confined.
import { delimiter } from 'node:path';
import { text } from 'node:stream/consumers';
import { messageOf } from '../../shared/contract/errors.js';
import { defaultDataDirectory } from '../../shared/installation/data-directory.js';
import { type Program, describeExit, startChild } from '../children/child.js';
import { findProgram } from '../children/find-program.js';
import type { LocalOptions } from '../config/local-config.js';
import { configDirectory } from '../config/profiles.js';
import { socketFolder } from '../config/socket-folder.js';
import { type View, existing, isInside, mountArguments } from './mounts.js';

/** No network, no other processes, no privileges, and only these files. */
export function confinement(view: View): string[] {
  return ['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL', ...mountArguments(view)];
}

/** Where tokens and messages are kept. No sandbox shows these. */
export function ownFolders({ configDir }: LocalOptions): string[] {
  const folders = [configDir, configDirectory(), process.env.TM_DATA_DIR, defaultDataDirectory()];
  return [...folders.filter((folder) => folder !== undefined && folder !== ''), socketFolder()] as string[];
}

/** Never one from the folder (npx puts node_modules/.bin on PATH), where a program could have left its own. */
export function findBubblewrap(writableFolder: string): string | undefined {
  const folders = existing((process.env.PATH ?? '').split(delimiter));
  return findProgram('bwrap', folders.filter((folder) => !isInside(folder, writableFolder)).join(delimiter));
}

export const noBubblewrap = (folder: string) =>
  `there is no bwrap on PATH outside ${folder}. Install it (apt install bubblewrap).`;

/** Runs a confined program that does nothing, to tell bwrap's faults from a real one's. Resolves to the fault. */
export async function faultOfTrial(trial: Program): Promise<string | undefined> {
  try {
    const child = await startChild(trial);
    child.stdout.resume();
    const [complaint, exit] = await Promise.all([text(child.stderr), child.ended]);
    return exit.code === 0 ? undefined : complaint.trim().split('\n')[0] || `bwrap ${describeExit(exit)}.`;
  } catch (error) {
    return messageOf(error);
  }
}
