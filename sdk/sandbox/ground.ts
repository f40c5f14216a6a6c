// What a worker's sandbox rests on. All of it is checked once, before the first job.
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { TmError } from '../../shared/contract/errors.js';
import type { LocalOptions } from '../config/local-config.js';
import { guardingPath } from '../config/guarding-path.js';
import { findBubblewrap, noBubblewrap, ownFolders } from '../bubblewrap/bubblewrap.js';
import { holdsHome, hooksOf } from './folder.js';
import { leadsThrough } from './installations.js';
import { existing, isInside } from '../bubblewrap/mounts.js';
import { systemSecrets } from './system.js';
import type { Ground } from './view.js';

export function unavailable(why: string): TmError {
  return new TmError('sandbox_unavailable', `The sandbox cannot start: ${why}`);
}

export const namespaceMend =
  'If that is a matter of permission, this system or container must allow user namespaces.';

export function requireBubblewrap(folder: string): string {
  if (process.platform !== 'linux') throw unavailable('it needs Linux. Run the worker in a Linux container.');
  if (holdsHome(folder))
    throw unavailable(`the agent's folder, ${folder}, holds your home folder. Give it a project's folder.`);
  const bwrap = findBubblewrap(folder);
  if (!bwrap) throw unavailable(noBubblewrap(folder));
  return bwrap;
}

export interface GroundOptions extends LocalOptions {
  folder: string;
  allowPaths: string[];
  /** More files from which the worker takes its limits. */
  settings: string[];
  keys: string[];
}

export function prepareGround({ folder, allowPaths, settings, keys, ...local }: GroundOptions): Ground {
  // One that is made later, in a folder that is shown, would be there for all to see.
  const shown = [folder, ...existing(allowPaths.map((typed) => guardingPath('--allow-path', typed, '.')))];
  for (const own of ownFolders(local))
    if (shown.some((path) => leadsThrough(resolve(own), path)))
      mkdirSync(own, { recursive: true, mode: 0o700 });
  const own = existing(ownFolders(local));
  const holder = (path: string) => own.find((secret) => isInside(path, secret));
  if (holder(folder))
    throw unavailable(`it hides ${holder(folder)}, and the agent's folder is in there. Choose another.`);

  const allowedPaths = allowPaths.map((typed) => {
    const path = guardingPath('--allow-path', typed, '.');
    const [real] = existing([path]);
    const refuse = (fault: string) =>
      new TmError('invalid_config', `--allow-path ${JSON.stringify(typed)} ${fault}.`);
    if (!real) throw refuse(`does not exist: there is no ${path}`);
    if (holder(real)) throw refuse("holds this product's tokens and data, which no sandbox shows");
    if (real === '/' || /^\/(proc|dev|run|tm)(\/|$)/.test(real) || real === '/tmp')
      throw refuse(
        'would show the sockets or the processes of this machine. Name the folders that are needed',
      );
    return path;
  });
  return {
    secrets: [...own, ...systemSecrets(keys)],
    allowedPaths,
    settings: [
      ...hooksOf(folder),
      ...[local.config, ...settings].flatMap((path) => (path ? resolve(path) : [])),
    ],
    keys,
  };
}
