// What an agent may do at every level: read what was sent to it, and write what it sends back.
import type { Action } from '../stream/events.js';
import { placeIn } from './paths.js';
import { onlyReads } from './reading-commands.js';

export interface OwnFolders {
  attachments: string;
  outbox: string;
}

/** Whether it only reads in these and in `folder`, and reaches into these; or only edits in the outbox. */
export function keepsToOwnFiles(action: Action, own: OwnFolders | undefined, folder: string): boolean {
  if (!own || action.kind === 'other') return false;
  const both = [own.attachments, own.outbox];
  const isIn = (roots: string[]) => (path: string) =>
    !path.startsWith('~') && roots.some((root) => placeIn(root, path, folder));
  if (action.kind !== 'run')
    return action.paths.length > 0 && action.paths.every(isIn(action.kind === 'read' ? both : [own.outbox]));

  const { command, cwd = folder, reaches = folder } = action;
  const place = placeIn(folder, cwd);
  if (!place || !isIn([folder, ...both])(reaches) || !both.some((root) => command.includes(root)))
    return false;
  return onlyReads(command, folder, [folder, ...place].join('/'), both);
}
